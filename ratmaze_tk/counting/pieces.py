"""Step 2: cut the maze into pieces at its gates, and shrink each to junctions and links."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from ratmaze_tk.counting.trimming import GATE
from ratmaze_tk.counting.work import TooHardError, Work
from ratmaze_tk.search.padded_grid import PaddedGrid

_MILESTONE = 4099  # one cell in so many counts as a junction, so that long corridors have pauses


@dataclass(eq=False, slots=True)
class Link:
    """All the `ways` between two junctions that touch no other junction.

    It is one corridor of `cells`, ends included, or two `parts`: side by side if it is a
    `choice`, and otherwise end to end.
    """

    ways: int
    cells: Sequence[int] = ()
    parts: tuple["Link", ...] = ()
    choice: bool = False


Graph = dict[int, dict[int, Link]]
"""For each junction, its neighbours and the link to each."""


@dataclass(frozen=True, slots=True)
class Piece:
    """What lies between one gate and the next. Every route crosses every piece, in turn."""

    graph: Graph
    entry: int
    exit: int
    width: int  # of the ground: `divmod(junction, width)` is a row and a column

    @property
    def only_link(self) -> Link | None:
        """Most pieces shrink to a single link, and leave nothing to count."""
        return self.graph[self.entry][self.exit] if len(self.graph) == 2 else None


def pieces(ground: PaddedGrid, most_junctions: int) -> Iterator[Piece | None]:
    """The pieces of trimmed ground, from start to granary. None is a pause."""
    followed = bytearray(len(ground.cells))
    entry = ground.start
    while entry != ground.goal:
        piece = yield from _explore(ground, entry, followed, most_junctions)
        yield from _shrink(piece)
        yield piece
        if not piece.only_link:
            most_junctions -= len(piece.graph)
        entry = piece.exit


def product(factors: Sequence[int]) -> int:
    """Multiplies in pairs, which is far quicker than a running product when that grows huge."""
    while len(factors) > 1:
        pairs = [a * b for a, b in zip(factors[::2], factors[1::2], strict=False)]
        factors = [*pairs, *factors[2 * len(pairs) :]]
    return factors[0] if factors else 1


def _explore(
    ground: PaddedGrid, entry: int, followed: bytearray, most_junctions: int
) -> Work[Piece]:
    """Follow every corridor between this gate and the next."""
    cells, moves = ground.cells, ground.moves
    graph: Graph = {entry: {}}
    junctions, next_gate = [entry], entry
    for junction in junctions:
        for move in moves:
            if not cells[junction + move] or followed[junction + move]:
                continue
            corridor = _follow(ground, junction, move, followed)
            if (end := corridor[-1]) not in graph:
                graph[end] = {}
                if cells[end] == GATE:
                    next_gate = end
                else:
                    junctions.append(end)
            _connect(graph, junction, end, Link(1, corridor))
        followed[junction] = True
        if len(graph) > most_junctions:
            raise TooHardError
        yield
    return Piece(graph, entry, next_gate, ground.width)


def _follow(ground: PaddedGrid, junction: int, move: int, followed: bytearray) -> Sequence[int]:
    """The cells of a corridor, as far as the next junction."""
    cells, width = ground.cells, ground.width
    behind, here = junction, junction + move
    corridor = array("i", (behind, here))
    while here != ground.goal and here % _MILESTONE:
        around = [at for at in (here + width, here + 1, here - 1, here - width) if cells[at]]
        if len(around) > 2:
            break
        followed[here] = True
        behind, here = here, sum(around) - behind
        corridor.append(here)
    return corridor


def _connect(graph: Graph, a: int, b: int, link: Link) -> None:
    """Links side by side become one, and their ways add up."""
    if beside := graph[a].get(b):
        link = Link(link.ways + beside.ways, parts=(link, beside), choice=True)
    graph[a][b] = graph[b][a] = link


def _shrink(piece: Piece) -> Work[None]:
    """Links end to end become one, and their ways multiply."""
    graph = piece.graph
    waiting = [junction for junction, links in graph.items() if len(links) == 2]
    if len(waiting) > 100:
        Random(0).shuffle(waiting)  # in order, a long chain would make a running product
    for junction in waiting:
        if len(graph.get(junction, ())) == 2 and junction not in (piece.entry, piece.exit):
            (a, first), (b, second) = graph.pop(junction).items()
            del graph[a][junction], graph[b][junction]
            if b in graph[a]:
                waiting += a, b
            _connect(graph, a, b, Link(first.ways * second.ways, parts=(first, second)))
            yield
