"""The words around the board. They are Rich `Text`, in which a cell's name is never markup."""

from rich.text import Text

from mswp.cells import cell_name, cells_of
from mswp.explain.words import counted, mention, percent
from mswp.host.shapes import DEFAULT_TOPOLOGY, lattice
from mswp.play.coaching import Remark, promise
from mswp.play.rounds import Round
from mswp.terminal.appearance import Appearance

_MOST_NEIGHBOURS = 200
_SIDE = 24


def welcome(current: Round) -> Remark:
    if current.outcome:
        return ending(current, 0)
    keys = (
        "Move with the arrows or the mouse; Tab visits a cell's neighbours. Click to reveal and "
        "right-click to flag. Reveal a number that has all its flags to clear around it."
    )
    return Remark(f"{promise(current)} {keys}".lstrip())


def ending(current: Round, seconds: float) -> Remark:
    if current.outcome == "won":
        return Remark(f"Won in {seconds:.1f} s. Press n to play again.")
    return Remark("" if current.hit is None else f"Lost: {mention(current.hit)} was a mine.")


def status(appearance: Appearance, seconds: float) -> Text:
    current, shape = appearance.round, lattice(appearance.round.graph)
    board = counted(len(current.graph), "cell")
    if shape:
        board = f"{shape.topology} {shape.width}×{shape.height}"
    parts = [
        f"{int(seconds)} s",
        board.removeprefix(f"{DEFAULT_TOPOLOGY} "),
        "no-guess" if current.deal and current.deal.no_guess else "",
        f"at {mention(appearance.cursor)}",
    ]
    left = current.total - len(current.position.marks)
    lead = (current.outcome or f"Mines left: {left}").capitalize()
    return Text.assemble((lead, "bold"), *(f"   {part}" for part in parts if part), no_wrap=True)


def remark(appearance: Appearance) -> Text:
    """What was last said, or else the key to the overlay."""
    if appearance.remark.text or (overlay := appearance.overlay) is None:
        return Text(appearance.remark.text)
    about = "" if overlay.exact else "estimated "
    key = f"ok safe   * mine   figures: the {about}percent chance of a mine"
    if overlay.rest is not None:
        key += f"\nEach other hidden cell: {about}{percent(overlay.rest)}"
    if overlay.stopped:
        key += f"\nThe other cells are undecided: {overlay.stopped}."
    return Text(key)


def neighbours(appearance: Appearance) -> Text:
    near = cells_of(appearance.round.graph).near(appearance.cursor)
    text = Text.assemble(
        (mention(appearance.cursor), "bold"), f" has {counted(len(near), 'neighbour')}"
    )
    names = [cell_name(cell, quoted=True) for cell in near[:_MOST_NEIGHBOURS]]
    longest = max(map(len, names), default=0) + 1
    across = max(1, _SIDE // (longest + 5))
    for i, (cell, name) in enumerate(zip(near, names, strict=False)):
        sign, style = appearance.sign(cell)
        text.append("\n" * (i % across == 0)).append(sign.center(3), style)
        text.append(f" {name:{longest * (across > 1)}}")
    if len(near) > len(names):
        text.append(f"\nand {len(near) - len(names):,} more")
    return text
