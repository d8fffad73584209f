"""The keys of the game, in the order of the footer."""

from textual.binding import Binding, BindingType

IN_PLAY = ("reveal", "flag", "hint", "nudge")
WHEN_OVER = ("review", "again")

BINDINGS: list[BindingType] = [
    Binding("space,enter", "reveal", "reveal"),
    Binding("f", "flag", "flag"),
    Binding("h,question_mark", "hint", "hint"),
    Binding("c", "nudge", "nudge"),
    Binding("p", "chances", "chances"),
    Binding("g", "group", "group"),
    Binding("v", "review", "review"),
    Binding("u", "undo", "undo"),
    Binding("r", "again", "retry"),  # the footer has room for it only once the game is over
    Binding("r", "retry", show=False),
    Binding("ctrl+s", "save", show=False),
    Binding("n", "new", "new"),
    Binding("q", "quit", "quit"),
    Binding("ctrl+c", "interrupt", show=False, priority=True),
    Binding("tab", "tour", show=False, priority=True),
    Binding("pagedown", "page(1)", show=False),
    Binding("pageup", "page(-1)", show=False),
    Binding("left,a", "step(-1, 0)", show=False),
    Binding("right,d", "step(1, 0)", show=False),
    Binding("up,w", "step(0, -1)", show=False),
    Binding("down,s", "step(0, 1)", show=False),
]
