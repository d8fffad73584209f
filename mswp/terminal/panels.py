"""The words around the board. They are Rich `Text`, in which a cell's name is never markup."""

from rich.text import Text

from mswp.cells import cell_name, cells_of
from mswp.display.results import secret_notes
from mswp.errors import printable
from mswp.explain.text.words import counted, mention, percent
from mswp.forms import Sum
from mswp.play.coach import Message, cause_of_loss, deal_guarantee
from mswp.play.session import GameSession
from mswp.plugin.topologies import DEFAULT_TOPOLOGY, lattice
from mswp.rules import NONE
from mswp.terminal.cell_styles import Appearance
from mswp.terminal.geometry import fit_geometry, has_tiles

_MOST_NEIGHBOURS = 200
_SIDE = 24
_NO_TILES = "A terminal cannot draw these tiles, so they are listed: `mswp convert` can, as SVG."


def welcome(session: GameSession) -> Message:
    if session.outcome:
        return ending(session, session.seconds or 0)
    keys = (
        "Move with the arrows or the mouse; Tab visits a cell's neighbours. Click to reveal and "
        "right-click to flag. Reveal a number that has all its flags to clear around it. "
        "R retries, and Ctrl-S saves."
    )
    if has_tiles(session.graph) and fit_geometry(session.graph, 0).labels:
        keys = f"{_NO_TILES} {keys}"
    return Message(f"{deal_guarantee(session)} {keys}".lstrip())


def ending(session: GameSession, seconds: float) -> Message:
    if session.outcome == "won":
        return Message(f"Won in {seconds:.1f} s. Press n to play again.")
    return Message("" if session.hit is None else cause_of_loss(session.hit, session.mines))


def status(appearance: Appearance, seconds: float) -> Text:
    session, shape = appearance.session, lattice(appearance.session.graph)
    board = counted(len(session.graph), "cell")
    if shape:
        board = f"{shape.topology} {shape.width}×{shape.height}"
    parts = [
        f"{int(seconds)} s",
        board.removeprefix(f"{DEFAULT_TOPOLOGY} "),
        "no-guess" if session.deal and session.deal.no_guess else "",
        f"difficulty {session.deal.difficulty}" if session.deal and session.deal.difficulty else "",
        f"at {mention(appearance.cursor)}",
    ]
    total, marks = session.position.total, len(session.position.marks)
    left = f"Flags: {marks}" if total is None else f"Mines left: {total - marks}"
    lead = (session.outcome or left).capitalize()
    return Text.assemble((lead, "bold"), *(f"   {part}" for part in parts if part), no_wrap=True)


def message(appearance: Appearance) -> Text:
    """What was last said, or else the key to the overlay."""
    if appearance.message.text or (overlay := appearance.overlay) is None:
        return Text(appearance.message.text)
    about = "" if overlay.exact else "estimated "
    key = f"ok safe   * mine   figures: the {about}percent chance of a mine"
    if overlay.rest is not None:
        key += f"\nEach other hidden cell: {about}{percent(overlay.rest)}"
    if overlay.stopped:
        key += f"\nThe other cells are undecided: {overlay.stopped}."
    return Text("\n".join([key, *secret_notes(overlay.secret_facts)]))


def side(appearance: Appearance) -> Text:
    """The level's text, and the groups, rules and neighbours of the selected cell."""
    graph = appearance.session.graph
    text = Text("\n".join(appearance.view.text), "italic")
    parts = [text, _groups(appearance), _rules(appearance)]
    if not lattice(graph):
        parts.append(_neighbours(appearance))
    return Text("\n\n").join(part for part in parts if part)


def _groups(appearance: Appearance) -> Text:
    position = appearance.session.position
    own = [group for group in position.groups if appearance.cursor in group.cells]
    lines = [Text(f"In {len(own)} of {counted(len(position.groups), 'group')}", "bold")]
    for group in own:
        left = (group.mines or 0) - len(position.marks.intersection(group.cells))
        line = f"{printable(group.name)}: {group}, {left} left"
        lines.append(Text(line, "reverse" if group == appearance.group else ""))
    return Text("\n").join(lines if position.groups else ())


def _rules(appearance: Appearance) -> Text:
    view, cursor, lines = appearance.view, appearance.cursor, []
    if clue := view.position.clues.get(cursor):
        name = "?" if clue.rule == NONE else f"{clue.kind} {appearance.clue(cursor)}"
        lines.append(Text.assemble((printable(name), "bold"), f": {printable(clue.rule.help)}"))
        if isinstance(form := clue.rule.form(view.position.graph, cursor), Sum):
            for weight in sorted({form.weights[cell] for cell in form.cells} - {1}):
                cells = (mention(cell) for cell in form.cells if form.weights[cell] == weight)
                lines.append(Text(f"Counting {weight}: {' '.join(cells)}"))
    for description in view.descriptions:
        if not (clue and description.startswith(f"{clue.kind}:")):  # that one is shown above
            lines.append(Text(description))
    lines += [Text(f"Underlined: {name}") for name in view.shadings.values()]
    return Text("\n").join(lines)


def _neighbours(appearance: Appearance) -> Text:
    near = cells_of(appearance.session.graph).near(appearance.cursor)
    text = Text.assemble(
        (mention(appearance.cursor), "bold"), f" has {counted(len(near), 'neighbour')}"
    )
    names = [cell_name(cell, quoted=True) for cell in near[:_MOST_NEIGHBOURS]]
    longest = max(map(len, names), default=0) + 1
    across = max(1, _SIDE // (longest + 5))
    for i, (cell, name) in enumerate(zip(near, names, strict=False)):
        sign, style = appearance.sign(cell)
        if i % across == 0:
            text.append("\n")
        text.append(sign.center(3), style)
        text.append(f" {name.ljust(longest) if across > 1 else name}")
    if len(near) > len(names):
        text.append(f"\nand {len(near) - len(names):,} more")
    return text
