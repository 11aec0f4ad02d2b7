"""The shortest route, breadth first, with ties decided in the classic order.

A flood from the granary marks each road with its distance, and the route then runs downhill.
Neighbours are one step nearer or one further, so three marks in turn tell them apart.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle

from ratmaze_tk.model.maze import ROAD, Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.search.padded_grid import PaddedGrid

_MARKS = (2, 3, 4)  # for distances 0, 1, 2, then 3, 4, 5, and so on
_NEARER = {2: 4, 3: 2, 4: 3}


def shortest_route(maze: Maze) -> Route | None:
    """The shortest route from start to granary, or None if there is no route."""
    ground = PaddedGrid.of(maze)
    moves = _fastest_flood(bytearray(ground.cells), ground.width, ground.start, ground.goal)
    return None if moves is None else Route(maze.start, moves)


def count_shortest(maze: Maze) -> int:
    """How many routes are as short as the shortest."""
    return sum(arrivals(maze))


def arrivals(maze: Maze) -> Iterator[int]:
    """How many routes take 1 step, 2 steps and so on: all 0 but the last. It can be cut short."""
    ground = PaddedGrid.of(maze)
    cells, offsets = bytearray(ground.cells), ground.moves
    moves = _fastest_flood(cells, ground.width, ground.start, ground.goal)
    ways, mark = {ground.start: 1}, cells[ground.start]  # the ways to each cell this far down
    for _ in moves or ():
        mark = _NEARER[mark]
        nearer: dict[int, int] = {}
        for cell, count in ways.items():
            for offset in offsets:
                if cells[near := cell + offset] == mark:
                    nearer[near] = nearer[near] + count if near in nearer else count
        ways = nearer
        yield ways.get(ground.goal, 0)


def flood(cells: bytearray, width: int, start: int, goal: int, /) -> str | None:
    """Mark the roads from the goal as far as the start, and give the shortest route's moves."""
    marks = cycle(_MARKS)
    cells[goal] = next(marks)
    ring = [goal]
    while cells[start] == ROAD:
        if not ring:
            return None
        further, mark = [], next(marks)
        for cell in ring:  # the four moves are spelt out: a loop over them is much slower
            if cells[near := cell + width] == ROAD:
                cells[near] = mark
                further.append(near)
            if cells[near := cell + 1] == ROAD:
                cells[near] = mark
                further.append(near)
            if cells[near := cell - 1] == ROAD:
                cells[near] = mark
                further.append(near)
            if cells[near := cell - width] == ROAD:
                cells[near] = mark
                further.append(near)
        ring = further
    return _downhill(cells, width, start, goal)


def _downhill(cells: bytearray, width: int, cell: int, goal: int) -> str:
    """At each cell, the first move in the classic order that leads nearer."""
    ways = tuple(zip(b"DRLU", (width, 1, -1, -width), strict=True))
    moves = bytearray()
    while cell != goal:
        mark = _NEARER[cells[cell]]
        for move, offset in ways:
            if cells[cell + offset] == mark:
                moves.append(move)
                cell += offset
                break
    return moves.decode()


_fastest_flood = flood
if os.environ.get("RATMAZE_PURE") != "1":
    with suppress(ImportError):  # installed without a compiler
        from ratmaze_tk.search import _flood

        _fastest_flood = _flood.flood
