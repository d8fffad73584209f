"""What each built-in rule means on a grid, stated without any of mswp's forms."""

from functools import cache
from itertools import combinations, permutations, product
from math import dist, prod
from typing import NamedTuple

LETTERS = "ABCDEFGHI"
COMPASS = {
    "north": (0, -1),
    "north-east": (1, -1),
    "east": (1, 0),
    "south-east": (1, 1),
    "south": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (-1, -1),
}
# Neighbourhoods, as the squares of their distances.
SIDE, RING, KNIGHT, CROSS = {1}, {1, 2}, {5}, {1, 4}


def square_distance(one, other):
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def near(cells, cell, distances):
    return {other for other in cells if square_distance(cell, other) in distances}


def groups(cells, distances):
    found = []
    for cell in cells:
        joined = [group for group in found if near(group, cell, distances)]
        found = [group for group in found if group not in joined] + [{cell}.union(*joined)]
    return found


def is_rectangle(cells):
    return cells == set(product({x for x, _ in cells}, {y for _, y in cells}))


def lines_of_three(cells, distances=RING):
    return [
        {(x, y), middle, far}
        for middle in cells
        for x, y in near(cells, middle, distances)
        if (far := (2 * middle[0] - x, 2 * middle[1] - y)) in cells
    ]


def is_coloured(cell):
    return cell[0] % 2 != cell[1] % 2


class Layout(NamedTuple):
    cells: frozenset
    mines: frozenset

    @property
    def safe(self):
        return self.cells - self.mines

    def lines(self, axis):
        """The places of the mines in each column (0) or each row (1)."""
        size = 1 + max(cell[axis] for cell in self.cells)
        return [sorted(m[1 - axis] for m in self.mines if m[axis] == i) for i in range(size)]

    def count(self, cell, distances=RING, coloured=1, plain=1):
        mines = near(self.mines, cell, distances)
        return sum(coloured if is_coloured(mine) else plain for mine in mines)

    def walls(self, cell):
        return sorted(map(len, groups(near(self.mines, cell, RING), SIDE)))

    def sight(self, cell, axis):
        line = {other for other in self.safe if other[axis] == cell[axis]}
        return next(len(run) - 1 for run in groups(line, SIDE) if cell in run)

    def letters(self):
        return LETTERS[: min(len(self.lines(0)), len(self.lines(1)))]


def sizes(layout):
    return set(map(len, groups(layout.mines, SIDE)))


def quad(layout):
    blocks = (set(product((x, x + 1), (y, y + 1))) for x, y in layout.cells)
    return not any(block <= layout.safe for block in blocks)


def outside(layout):
    edge = {cell for cell in layout.cells if len(near(layout.cells, cell, SIDE)) < 4}
    is_open = all(group & edge for group in groups(layout.mines, SIDE))
    return is_open and len(groups(layout.safe, SIDE)) <= 1


def snake(layout):
    """An empty board counts as a snake."""
    degrees = sorted(layout.count(mine, SIDE) for mine in layout.mines)
    is_path = degrees == [1, 1] + [2] * (len(degrees) - 2) and len(groups(layout.mines, SIDE)) == 1
    return is_path or not layout.mines


def battleship(layout, longest=4):
    return all(
        len(ship) <= longest and 1 in (len({x for x, _ in ship}), len({y for _, y in ship}))
        for ship in groups(layout.mines, RING)
    )


def bridge(layout):
    columns = layout.lines(0)
    if len(set(map(len, columns))) > 1:
        return False
    paths = zip(*columns, strict=True)
    return all(abs(path[i] - path[i - 1]) < 2 for path in paths for i in range(1, len(path)))


def paired_in_row(layout):
    return {(x, y) for x, y in layout.mines if layout.mines & {(x - 1, y), (x + 1, y)}}


LAWS = {
    "1Q": quad,
    "1C": lambda it: len(groups(it.mines, RING)) <= 1,
    "1T": lambda it: not lines_of_three(it.mines),
    "1T'": lambda it: it.mines <= set().union(*lines_of_three(it.mines)),
    "1D": lambda it: sizes(it) <= {2},
    "1O": outside,
    "1S": snake,
    "1B": lambda it: len(set(map(len, it.lines(0) + it.lines(1)))) == 1,
    "1D'": battleship,
    "1A": lambda it: all(square_distance(*two) != 5 for two in combinations(it.mines, 2)),
    "1H": lambda it: not paired_in_row(it),
    "1U": lambda it: sizes(it) <= {1},
    "2H": lambda it: paired_in_row(it) == it.mines,
    "2C": lambda it: (
        all(map(is_rectangle, groups(it.mines, SIDE))) and len(groups(it.mines, RING)) <= 1
    ),
    "2S": lambda it: all(row and row[-1] - row[0] == len(row) - 1 for row in it.lines(1)),
    "2G": lambda it: sizes(it) <= {4},
    "2G'": lambda it: sizes(it) <= {3},
    "2F": lambda it: {it.count(mine, SIDE) for mine in filter(is_coloured, it.mines)} <= {1},
    "2B": bridge,
    "2T": lambda it: not (lines_of_three(it.mines, SIDE) or lines_of_three(it.safe, SIDE)),
    "2Z": lambda it: all(2 * sum(x % 2 for x in row) == len(row) for row in it.lines(1)),
    "groups(size=2)": lambda it: sizes(it) <= {2},
    "battleship(longest=2)": lambda it: battleship(it, longest=2),
}


def lies(number):
    return {lie for lie in (number - 1, number + 1) if lie >= 0}


def listed(numbers):
    return ",".join(map(str, numbers)) if len(numbers) > 1 else sum(numbers)


def by_colour(layout, cell):
    return sorted([layout.count(cell, RING, 1, 0), layout.count(cell, RING, 0, 1)])


def product_of_distances(layout, cell):
    nearest = sorted(dist(cell, mine) for mine in layout.mines)[:2]
    return {round(prod(nearest) ** 2)} if len(nearest) == 2 else set()


def self_reference(layout, cell):
    return {LETTERS[x] for x, y in layout.mines if y == layout.count(cell)}


def region_area(layout, cell):
    return {sum(len(one) for one in groups(layout.mines, SIDE) if near(one, cell, SIDE))}


CLUES = {  # the values that a safe cell may show
    "number": lambda it, c: {it.count(c)},
    "1M": lambda it, c: {it.count(c, RING, 2, 1)},
    "1L": lambda it, c: lies(it.count(c)),
    "1W": lambda it, c: {listed(it.walls(c))},
    "1N": lambda it, c: {abs(it.count(c, RING, 1, -1))},
    "1X": lambda it, c: {it.count(c, CROSS)},
    "1P": lambda it, c: {len(it.walls(c))},
    "1E": lambda it, c: {1 + it.sight(c, 0) + it.sight(c, 1)},
    "1X'": lambda it, c: {it.count(c, SIDE)},
    "1K": lambda it, c: {it.count(c, KNIGHT)},
    "1W'": lambda it, c: {sum(it.walls(c)[-1:])},
    "1E'": lambda it, c: {it.sight(c, 0) - it.sight(c, 1)},
    "1L1M": lambda it, c: lies(it.count(c, RING, 2, 1)),
    "1M1X": lambda it, c: {it.count(c, CROSS, 2, 1)},
    "1M1N": lambda it, c: {abs(it.count(c, RING, 2, -1))},
    "1N1X": lambda it, c: {abs(it.count(c, CROSS, 1, -1))},
    "2X": lambda it, c: {listed(by_colour(it, c))},
    "2X'": lambda it, c: set(by_colour(it, c)),
    "2D": lambda it, c: {it.count((c[0], c[1] - 1), {0, 1, 2})},
    "2P": product_of_distances,
    "2M": lambda it, c: {it.count(c) % 3},
    "2A": region_area,
    "2E'": self_reference,
    "modulo(clue=1E,by=4)": lambda it, c: {(1 + it.sight(c, 0) + it.sight(c, 1)) % 4},
    "liar(2A)": lambda it, c: lies(*region_area(it, c)),
}


def named(prefix, cell):
    return f"{prefix} {cell[0]} {cell[1]}"


def ciphers(layout):
    letters = layout.letters()
    return [dict(zip(letters, key, strict=True)) for key in permutations(range(len(letters)))]


@cache
def double_ciphers(letters):
    counts = range(len(letters))
    return [
        {f"{x}{n}": int(n in pair) for x, pair in zip(letters, key, strict=True) for n in counts}
        for key in product(combinations(counts, 2), repeat=len(letters))
        if sorted(sum(key, ())) == sorted([*counts, *counts])
    ]


def one_in_each_line(prefix):
    def choices(layout):
        places = (set(enumerate(rows)) for rows in permutations(range(len(layout.lines(1)))))
        return [
            {named(prefix, cell): int(cell in chosen) for cell in layout.cells}
            for chosen in places
            if chosen <= layout.safe
        ]

    return choices


def on_each_mine(prefix, values):
    def choices(layout):
        usual = {named(prefix, cell): 0 for cell in layout.cells}
        names = [named(prefix, mine) for mine in layout.mines]
        return [
            usual | dict(zip(names, own, strict=True)) for own in product(values, repeat=len(names))
        ]

    return choices


def weighted(prefix, weight):
    return lambda it, c, key: {sum(weight(key[named(prefix, m)]) for m in near(it.mines, c, RING))}


def incomplete(layout, cell, key):
    x, y = COMPASS[key["left out"]]
    return {layout.count(cell) - ((cell[0] + x, cell[1] + y) in layout.mines)}


SECRET_CLUES = {  # each choice of the secrets for a layout, and the values under one choice
    "2E": (ciphers, lambda it, c, key: {x for x in key if key[x] == it.count(c)}),
    "2E^": (
        lambda it: double_ciphers(it.letters()),
        lambda it, c, key: {x for x in LETTERS if key.get(f"{x}{it.count(c)}")},
    ),
    "2L": (
        one_in_each_line("liar"),
        lambda it, c, key: lies(it.count(c)) if key[named("liar", c)] else {it.count(c)},
    ),
    "2L'": (
        one_in_each_line("true"),
        lambda it, c, key: {it.count(c)} if key[named("true", c)] else lies(it.count(c)),
    ),
    "2I": (lambda it: [{"left out": way} for way in COMPASS], incomplete),
    "several": (on_each_mine("extra", [0, 1]), weighted("extra", lambda n: 1 + n)),
    "several(most=3)": (on_each_mine("extra", [0, 1, 2]), weighted("extra", lambda n: 1 + n)),
    "negative": (on_each_mine("negative", [0, 1]), weighted("negative", lambda n: (-1) ** n)),
}


def choices_of_secrets(clue, layout):
    return SECRET_CLUES[clue][0](layout) if clue in SECRET_CLUES else [{}]


def values(clue, layout, cell, key):
    return SECRET_CLUES[clue][1](layout, cell, key) if key else CLUES[clue](layout, cell)
