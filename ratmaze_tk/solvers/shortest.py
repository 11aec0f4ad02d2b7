"""The shortest route, breadth first, with ties decided in the classic order."""

import os
from collections.abc import Iterator
from contextlib import suppress

from ratmaze_tk.model.maze import ROAD, WALL, Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.solvers.flat import FlatMaze

_DOWN, _RIGHT, _LEFT, _UP = b"DRLU"


def shortest_route(maze: Maze) -> Route | None:
    """The shortest route from start to granary, or None if there is no route."""
    flat = FlatMaze(maze)
    moves = _fastest_flood(flat.cells, flat.width, flat.start, flat.goal)
    return None if moves is None else Route(maze.start, moves)


def count_shortest(maze: Maze) -> int:
    """How many routes are as short as the shortest."""
    return sum(arrivals(maze))


def arrivals(maze: Maze) -> Iterator[int]:
    """How many routes take 1 step, 2 steps and so on: all 0 but the last. It can be cut short."""
    flat = FlatMaze(maze)
    cells, offsets = flat.cells, tuple(flat.offsets.values())
    ways = {flat.start: 1}  # for each cell at this distance, the shortest ways to it
    while ways and flat.goal not in ways:
        for cell in ways:
            cells[cell] = WALL
        further: dict[int, int] = {}
        for cell, count in ways.items():
            for offset in offsets:
                if cells[near := cell + offset]:
                    further[near] = further[near] + count if near in further else count
        ways = further
        yield ways.get(flat.goal, 0)


def flood(cells: bytearray, width: int, start: int, goal: int, /) -> str | None:
    """The moves of the shortest route. Each road reached is overwritten with the move into it."""
    cells[start] = WALL
    frontier = [start]
    while frontier and cells[goal] == ROAD:
        further = []
        for cell in frontier:  # the four moves are spelt out: a loop over them is much slower
            if cells[near := cell + width] == ROAD:
                cells[near] = _DOWN
                further.append(near)
            if cells[near := cell + 1] == ROAD:
                cells[near] = _RIGHT
                further.append(near)
            if cells[near := cell - 1] == ROAD:
                cells[near] = _LEFT
                further.append(near)
            if cells[near := cell - width] == ROAD:
                cells[near] = _UP
                further.append(near)
        frontier = further
    if cells[goal] == ROAD:
        return None
    offsets = {_DOWN: width, _RIGHT: 1, _LEFT: -1, _UP: -width}
    moves, cell = bytearray(), goal
    while cell != start:
        moves.append(move := cells[cell])
        cell -= offsets[move]
    return moves[::-1].decode()


_fastest_flood = flood
if os.environ.get("RATMAZE_PURE") != "1":
    with suppress(ImportError):  # installed without a compiler
        from ratmaze_tk.solvers import _flood

        _fastest_flood = _flood.flood
