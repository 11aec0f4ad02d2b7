"""Every route, one at a time. Only the routes that are asked for are ever made."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import islice

from ratmaze_tk.model.maze import ROAD, Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.solvers.roads import Roads
from ratmaze_tk.solvers.shortest import shortest_route

_OPEN = 1 << 30  # more steps than any route has
_HELD_BYTES = 16 << 20  # for routes that are found before their turn
_STRING_OVERHEAD = 64


class Order(Enum):
    """Routes of one length come in depth-first order: down, right, left, up."""

    SHORTEST = "shortest"
    DEPTH_FIRST = "depth-first"


def all_routes(maze: Maze, order: Order | str = Order.SHORTEST) -> Iterator[Route]:
    """Every route once, made lazily: "shortest" first, or in the classic "depth-first" order."""
    return _routes(maze, Order(order))


def _routes(maze: Maze, order: Order) -> Iterator[Route]:
    if (shortest := shortest_route(maze)) is None:
        return
    if order is Order.SHORTEST:
        yield shortest  # before the slower preparations for the rest
        found: Iterable[str] = islice(_by_length(Roads(maze), shortest.steps), 1, None)
    else:
        found = _Walk(Roads(maze))
    for moves in found:
        yield Route(maze.start, moves)


class _Walk:
    """Backtracking that remembers its failures, and so never searches a dead pocket twice.

    Without `steps_left` it finds every route. With it, it finds those of at most `limit` steps,
    and the limit may be lowered on the way.
    """

    def __init__(self, roads: Roads, steps_left: "array[int] | None" = None, limit: int = _OPEN):
        self._roads = roads
        self._steps_left = steps_left
        self.limit = limit

    def __iter__(self) -> Iterator[str]:
        roads, steps_left = self._roads, self._steps_left
        # A junction is barred to any visit as late as its last: it is on the path, or it failed.
        barred = array("i", [_OPEN]) * len(roads.cells)
        barred[roads.start] = 0
        bars = array("i")  # pairs of a junction and its bar before, so that bars can be lifted
        stack = [(iter(roads.corridors(roads.start)), 0, 0)]
        path: list[str] = []
        fruitful = 0  # this many junctions, from the start on, have led to a route
        while stack:
            untried, steps, bars_before = stack[-1]
            for end, moves in untried:
                arrival = steps + len(moves)
                if arrival >= barred[end] or (
                    steps_left and arrival + steps_left[end] > self.limit
                ):
                    continue
                if end == roads.goal:
                    fruitful = len(stack)
                    yield "".join(path) + moves
                    continue
                stack.append((iter(roads.corridors(end)), arrival, len(bars)))
                path.append(moves)
                bars.extend((end, barred[end]))
                barred[end] = arrival if steps_left else 0  # with no limit, sooner is no better
                break
            else:
                stack.pop()
                del path[-1:]
                if fruitful > len(stack):  # what failed beyond here may succeed once this is free
                    fruitful = len(stack)
                    while len(bars) > bars_before:
                        bar, junction = bars.pop(), bars.pop()
                        barred[junction] = bar


def _by_length(roads: Roads, shortest: int) -> Iterator[str]:
    """Iterative deepening: each walk gives the routes in the next band of lengths.

    Those at the band's low end go out at once; the others are held until the walk ends. The band
    widens while routes are scarce, and is cut back when too many are held.
    """
    steps_left = roads.steps_to_goal()
    longest = roads.cells.count(ROAD) - 1
    low, width, given = shortest, 0, 0
    while low <= longest:
        walk = _Walk(roads, steps_left, low + width)
        room = min(100 + 2 * given, _HELD_BYTES // (walk.limit + _STRING_OVERHEAD))
        held: defaultdict[int, list[str]] = defaultdict(list)
        given_before = given
        for moves in walk:
            if len(moves) == low:
                given += 1
                yield moves
            elif len(moves) > low:
                held[len(moves)].append(moves)
                if (room := room - 1) < 0:
                    walk.limit = max(held) - 2  # on a grid, lengths go up in twos
                    room += len(held.pop(walk.limit + 2))
        for length in sorted(held):
            given += len(held[length])
            yield from held.pop(length)
        width = walk.limit - low
        low = walk.limit + 2
        if given <= 2 * given_before:
            width = 2 * width + 2
