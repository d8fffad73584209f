"""The words around the board. They are Rich `Text`, in which a cell's name is never markup."""

from rich.text import Text

from mswp.cells import cell_name, cells_of
from mswp.errors import printable
from mswp.explain.text.words import counted, mention, percent
from mswp.forms import Sum
from mswp.play.coach import Remark, deal_guarantee
from mswp.play.session import GameSession
from mswp.plugin.topologies import DEFAULT_TOPOLOGY, lattice
from mswp.rules import NONE, NUMBER
from mswp.terminal.cell_styles import Appearance
from mswp.terminal.geometry import fit_geometry, has_tiles

_MOST_NEIGHBOURS = 200
_SIDE = 24
_NO_TILES = "A terminal cannot draw these tiles, so they are listed: `mswp convert` can, as SVG."


def welcome(current: GameSession) -> Remark:
    if current.outcome:
        return ending(current, current.seconds or 0)
    keys = (
        "Move with the arrows or the mouse; Tab visits a cell's neighbours. Click to reveal and "
        "right-click to flag. Reveal a number that has all its flags to clear around it. "
        "R retries, and Ctrl-S saves."
    )
    if has_tiles(current.graph) and fit_geometry(current.graph, 0).labels:
        keys = f"{_NO_TILES} {keys}"
    return Remark(f"{deal_guarantee(current)} {keys}".lstrip())


def ending(current: GameSession, seconds: float) -> Remark:
    if current.outcome == "won":
        return Remark(f"Won in {seconds:.1f} s. Press n to play again.")
    what = "a mine" if current.hit in current.mines else "safe, and marks are checked here"
    return Remark("" if current.hit is None else f"Lost: {mention(current.hit)} was {what}.")


def status(appearance: Appearance, seconds: float) -> Text:
    current, shape = appearance.round, lattice(appearance.round.graph)
    board = counted(len(current.graph), "cell")
    if shape:
        board = f"{shape.topology} {shape.width}×{shape.height}"
    parts = [
        f"{int(seconds)} s",
        board.removeprefix(f"{DEFAULT_TOPOLOGY} "),
        "no-guess" if current.deal and current.deal.no_guess else "",
        f"difficulty {current.deal.difficulty}" if current.deal and current.deal.difficulty else "",
        f"at {mention(appearance.cursor)}",
    ]
    total, marks = current.position.total, len(current.position.marks)
    left = f"Flags: {marks}" if total is None else f"Mines left: {total - marks}"
    lead = (current.outcome or left).capitalize()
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


def side(appearance: Appearance) -> Text:
    """What the board cannot show by itself, the selected cell's share first."""
    current, parts = appearance.round, [_groups(appearance), _rules(appearance)]
    parts += [] if lattice(current.graph) else [_neighbours(appearance)]
    return Text("\n\n").join(part for part in parts if part)


def _groups(appearance: Appearance) -> Text:
    position = appearance.round.position
    own = [group for group in position.groups if appearance.cursor in group.cells]
    lines = [Text(f"In {len(own)} of {counted(len(position.groups), 'group')}", "bold")]
    for group in own:
        left = (group.mines or 0) - len(position.marks.intersection(group.cells))
        line = f"{printable(group.name)}: {group}, {left} left"
        lines.append(Text(line, "reverse" if group == appearance.group else ""))
    return Text("\n").join(lines if position.groups else ())


def _rules(appearance: Appearance) -> Text:
    graph, position = appearance.round.graph, appearance.round.position
    lines, rules = [], [rule for rule in position.variant.rules if rule not in (NONE, NUMBER)]
    if clue := position.clues.get(appearance.cursor):
        lead = "?" if clue.rule == NONE else f"{clue.kind} {clue}"
        lines.append(Text.assemble((printable(lead), "bold"), f": {printable(clue.rule.help)}"))
        rules = [rule for rule in rules if rule != clue.rule]
        if isinstance(form := clue.rule.form(graph, appearance.cursor), Sum):
            for weight in sorted(set(form.weights.values()) - {1}):
                cells = (mention(cell) for cell, own in form.weights.items() if own == weight)
                lines.append(Text(f"Counting {weight}: {' '.join(cells)}"))
    lines += [Text.assemble((printable(r), "bold"), f": {printable(r.help)}") for r in rules]
    return Text("\n").join(lines)


def _neighbours(appearance: Appearance) -> Text:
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
