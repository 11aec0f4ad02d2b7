"""Every route, one at a time. Only the routes that are asked for are ever made."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum
from itertools import islice

from ratmaze_tk.counting.roads import Roads
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import WALL, Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.search.shortest import shortest_route

_NEVER = 1 << 30  # more steps than any route has
_HELD_BYTES = 16 << 20  # for routes that are found before their turn
_STRING_OVERHEAD = 64


class Order(Enum):
    """Routes of one length come in depth-first order: down, right, left, up."""

    SHORTEST = "shortest"
    DEPTH_FIRST = "depth-first"


def all_routes(maze: Maze, order: Order | str = Order.SHORTEST) -> Iterator[Route]:
    """Every route once, made lazily: "shortest" first, or in the classic "depth-first" order."""
    try:
        return _routes(maze, Order(order))
    except ValueError:
        text = Phrase("There is no order “{order}”. Use shortest or depth-first.", order=order)
        raise MazeError(text) from None


def _routes(maze: Maze, order: Order) -> Iterator[Route]:
    if (shortest := shortest_route(maze)) is None:
        return
    if order is Order.SHORTEST:
        yield shortest  # before the slower preparations for the rest
        found: Iterable[str] = islice(_by_length(Roads(maze), shortest.steps), 1, None)
    else:
        roads = Roads(maze)
        found = _Walk(roads, array("i", [0]) * len(roads.cells))
    for moves in found:
        yield Route(maze.start, moves)


class _Walk:
    """Backtracking that learns from its failures, and so keeps out of pockets that it has tried.

    `least[junction]` is a number of steps that no way on from there can beat, while it keeps off
    the path. The walk finds the routes of at most `limit` steps, which may be lowered on the way.
    With no limit, steps cost nothing: `least` is then 0, or _NEVER where the path cuts all ways.
    """

    def __init__(self, roads: Roads, least: "array[int]", limit: int | None = None) -> None:
        self._roads = roads
        self._least = least
        self._on_path = bytearray(len(roads.cells))
        self._step_cost = 0 if limit is None else 1
        self.limit = limit or 0

    def __iter__(self) -> Iterator[str]:
        roads, least, on_path = self._roads, self._least, self._on_path
        on_path[roads.start] = True
        stack = [(roads.start, iter(roads.corridors(roads.start)), 0)]
        path: list[str] = []
        while stack:
            junction, untried, steps = stack[-1]
            for end, moves in untried:
                arrival = steps + self._step_cost * len(moves)
                if on_path[end] or arrival + least[end] > self.limit:
                    continue
                if end == roads.goal:
                    yield "".join(path) + moves
                    continue
                on_path[end] = True
                stack.append((end, iter(roads.corridors(end)), arrival))
                path.append(moves)
                break
            else:
                stack.pop()
                if stack:
                    path.pop()
                    self._leave(junction)

    def _leave(self, junction: int) -> None:
        """Note what was learned here, and tell those whose way this junction was blocking."""
        corridors, cost = self._roads.corridors, self._step_cost
        least, on_path = self._least, self._on_path
        least[junction] = _NEVER
        for end, moves in corridors(junction):
            if not on_path[end]:
                least[junction] = min(least[junction], least[end] + cost * len(moves))
        on_path[junction] = False
        news = [junction]
        for source in news:
            for end, moves in corridors(source):
                if not on_path[end] and (steps := least[source] + cost * len(moves)) < least[end]:
                    least[end] = steps
                    news.append(end)


def _by_length(roads: Roads, shortest: int) -> Iterator[str]:
    """Iterative deepening: each walk gives the routes in the next band of lengths.

    Those at the band's low end go out at once; the others are held until the walk ends. The band
    widens while routes are scarce, and is halved when too many are held.
    """
    steps_left = roads.steps_to_goal()
    longest = len(roads.cells) - roads.cells.count(WALL) - 1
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
                    walk.limit = low + (max(held) - low) // 4 * 2  # lengths go up in twos
                    room += sum(len(held.pop(length)) for length in [*held] if length > walk.limit)
        for length in sorted(held):
            given += len(held[length])
            yield from held.pop(length)
        width = walk.limit - low
        low = walk.limit + 2
        if given <= 2 * given_before:
            width = 2 * width + 2
