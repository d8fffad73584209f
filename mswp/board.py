"""A board: what a file holds, mines included."""

from collections.abc import Iterable, Mapping
from dataclasses import FrozenInstanceError, replace
from functools import cached_property
from itertools import compress
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Self

from mswp.arrays import from_mask, to_rows
from mswp.cells import Cell, Graph, cell_name, cells_of, frozen, same_graph
from mswp.clue_dealing import ClueDealer
from mswp.clues import Clue, Group, as_groups, in_one_run, same_groups
from mswp.errors import Error
from mswp.forms import Value
from mswp.forms.secrets import facts_about
from mswp.notebook import SvgRepr
from mswp.position import cell_set, first_name
from mswp.rules import CLASSIC, NUMBER, RuleNames, Variant, as_variant

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Board(SvgRepr):
    """An immutable graph with its mines, and the cells that are revealed before the first move.

    The arguments are available as attributes. A mapping to truth values can be given in place of a
    set of cells.

    Args:
        graph: The cells and their neighbours. The board keeps a frozen, undirected copy without
            self-loops, which all values made from it share.
        mines: The cells that hold a mine.
        revealed: The cells that are open at the start.
        clues: For some cells, the name of their kind of clue, a `Clue`, or None for no number. The
            other cells are dealt clues of the `variant`, always the same for one layout.
        known: The mines that are marked at the start.
        groups: Groups whose counts the player is told. The board computes the counts.
        variant: The laws and kinds of clue, such as `"liar quad"`.
        total_hidden: Whether to keep the number of mines from the player.
        secrets: The values of the rules' secrets, or a `Random` to deal them with. By default they
            are dealt the same way for one layout.

    Raises:
        Error: If a cell is not in the graph, a mine is revealed, or the mines break a law.
    """

    graph: Graph
    revealed: frozenset[Cell]
    # A classic board stores none of these.
    known: frozenset[Cell] = frozenset()
    groups: tuple[Group, ...] = ()
    variant: Variant = CLASSIC
    total_hidden: bool = False
    _clues: Mapping[Cell, Clue] = MappingProxyType({})
    _secrets: Mapping[str, Value] = MappingProxyType({})

    def __init__(
        self,
        graph: Graph,
        mines: Iterable[Cell] = (),
        revealed: Iterable[Cell] = (),
        *,
        clues: Mapping[Any, object] | None = None,
        known: Iterable[Cell] = (),
        groups: Iterable[Group] = (),
        variant: RuleNames = None,
        total_hidden: bool = False,
        secrets: Mapping[str, Value] | Random | None = None,
    ) -> None:
        graph = frozen(graph)
        mines, revealed = cell_set(graph, mines, "mines"), cell_set(graph, revealed, "revealed")
        if both := mines & revealed:
            raise _revealed_mine(min(both, key=cells_of(graph).index.__getitem__))
        self._set(graph=graph, mines=mines, revealed=revealed)
        if known := cell_set(graph, known, "known"):
            if safe := known - mines:
                raise Error(f"the cell {first_name(graph, safe)} is a known mine, but is safe")
            self._set(known=known)
        if groups := as_groups(graph, groups):
            self._set(groups=tuple(map(self._counted, groups)))
        if total_hidden:
            self._set(total_hidden=True)
        if rules := as_variant(variant):
            self._set(variant=rules)
        if clues or rules or (secrets and not isinstance(secrets, Random)):
            self._deal(clues, secrets)

    def _deal(self, given_clues: object, given_secrets: object) -> None:
        dealer = ClueDealer(self.graph, self.mines, self.variant, given_clues, self.bits)
        if secrets := dealer.secrets(given_secrets):
            self._set(_secrets=secrets)
        dealer.check_laws(secrets)
        if clues := dealer.clues(secrets):
            self._set(_clues=clues)
        if not self.variant.checks_marks and (unseen := clues.keys() & self.mines - self.known):
            raise Error(
                f"the mine {first_name(self.graph, unseen)} has a clue, which needs a law under "
                f"which marks are checked, such as 'checked'"
            )

    def _set(self, **attributes: object) -> None:
        for name, value in attributes.items():
            object.__setattr__(self, name, value)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._set(**state)
        if "variant" in state:  # it may be stored as a plain tuple of rules
            self._set(variant=as_variant(state["variant"]))

    @property
    def clues(self) -> Mapping[Cell, Clue]:
        """The clue of each cell that does not show its ordinary number. Players cannot see this."""
        return MappingProxyType(self._clues)

    @property
    def secrets(self) -> Mapping[str, Value]:
        """The value of each secret, by name. Players cannot see this."""
        return MappingProxyType(self._secrets)

    @property
    def secret_facts(self) -> tuple[str, ...]:
        """The secrets in words, for an answer key."""
        named = self.variant.secrets(self.graph, self.total) if self._secrets else {}
        return facts_about(named, self._secrets)

    @property
    def classic(self) -> bool:
        """Whether the player's only information is ordinary numbers and the total."""
        return not (self._clues or self.known or self.groups or self.variant or self.total_hidden)

    def _counted(self, group: Group) -> Group:
        mines = len(self.mines.intersection(group.cells))
        if group.mines not in (None, mines):
            raise Error(f"the group {group.name!r} says {group.mines}, but its cells hold {mines}")
        if group.one_run not in (None, in_one_run(group.cells, self.mines)):
            runs = "one run, but has several" if group.one_run else "several runs, but has not"
            raise Error(f"the group {group.name!r} says that its mines are in {runs}")
        return group if group.mines == mines else replace(group, mines=mines)

    def __replace__(self, **changes: Any) -> Self:
        """A copy with some arguments changed. It is quick if only `revealed` is."""
        if changes.keys() == {"revealed"}:
            board = self.from_bits(self.graph, self.bits, changes["revealed"])
            board._set(**vars(self) | vars(board))
            return board
        numbers = (
            NUMBER in self.variant.rules
        )  # a cell that shows its number must not be dealt again
        plain = dict.fromkeys(self.graph.nodes - self.mines if numbers else (), NUMBER)
        names = (
            "graph",
            "mines",
            "revealed",
            "known",
            "groups",
            "variant",
            "total_hidden",
            "secrets",
        )
        kept: dict[str, Any] = {name: getattr(self, name) for name in names} | {
            "clues": plain | {**self._clues}
        }
        return type(self)(**kept | changes)

    @classmethod
    def from_bits(cls, graph: Graph, bits: bytes, revealed: Iterable[Cell] = ()) -> Self:
        """Return a board from a `graph`, its mines packed as `bits`, and its `revealed` cells.

        This is the fastest way to build many boards. Raises `Error` if `bits` has the wrong size.
        """
        graph = frozen(graph)
        cells = cells_of(graph)
        size = len(cells.nodes)
        if not isinstance(bits, bytes | bytearray | memoryview):
            raise Error(f"bits must be bytes, not {type(bits).__name__}")
        if len(bits) != (size + 7) // 8 or (size % 8 and bits[-1] & (0xFF >> size % 8)):
            raise Error(f"the layout does not hold exactly {size} cells")
        revealed = cell_set(graph, revealed, "revealed")
        for cell in revealed:
            i = cells.index[cell]
            if bits[i // 8] & (0x80 >> i % 8):
                raise _revealed_mine(cell)
        board = cls.__new__(cls)
        board._set(graph=graph, bits=bytes(bits), revealed=revealed)
        return board

    @classmethod
    def from_array(cls, mines: Any, revealed: Any = None, topology: str = "grid") -> Self:
        """Return a board on `topology` from two Boolean arrays, `mines` and `revealed`.

        They are indexed by row and then column. Raises `Error` if their shapes differ.
        """
        graph, mined = from_mask(mines, topology, "mines")
        other, shown = (
            (graph, []) if revealed is None else from_mask(revealed, topology, "revealed")
        )
        if other.graph != graph.graph:
            raise Error("mines and revealed must have the same shape")
        return cls(graph, mined, shown)

    def to_array(self) -> "NDArray[np.bool_]":
        """Return the mines of a lattice as a Boolean array, indexed by row and then column."""
        return to_rows(self.graph, [cell in self.mines for cell in self.graph], False)

    # Each constructor sets one of `mines` and `bits`, and the other follows from it.

    @cached_property
    def mines(self) -> frozenset[Cell]:
        """The cells that hold a mine."""
        digits = f"{int.from_bytes(self.bits):0{8 * len(self.bits)}b}".encode()
        return frozenset(compress(self.graph, digits.translate(_DIGITS)))

    @cached_property
    def bits(self) -> bytes:
        """The mines as one bit per cell in node order, high bit first, padded with zeros."""
        cells = cells_of(self.graph)
        return cells.pack(map(cells.index.__getitem__, self.mines))

    @property
    def total(self) -> int:
        """The number of mines."""
        return int.from_bytes(self.bits).bit_count()

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to {name!r}: a Board is frozen")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"cannot delete {name!r}: a Board is frozen")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        same_cells = (self.mines, self.revealed) == (other.mines, other.revealed)
        same_rules = (self.variant, self.total_hidden) == (other.variant, other.total_hidden)
        same_clues = (self.known, self.clues) == (other.known, other.clues)
        return (
            same_cells
            and same_rules
            and same_clues
            and self.secrets == other.secrets
            and same_groups(self.groups, other.groups)
            and same_graph(self.graph, other.graph)
        )

    def __hash__(self) -> int:
        return hash((self.mines, self.revealed))

    def __repr__(self) -> str:
        sizes = f"{len(self.graph)} cells, {self.total} mines, {len(self.revealed)} revealed"
        return f"<Board: {', '.join([sizes, *self.variant])}>"


def _revealed_mine(cell: Cell) -> Error:
    return Error(f"the cell {cell_name(cell, quoted=True)} is both revealed and a mine")
