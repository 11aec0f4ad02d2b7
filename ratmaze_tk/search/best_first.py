"""Searches that keep a heap: the most promising cell goes first, and of equals the newest."""

from heapq import heappop, heappush
from itertools import count

from ratmaze_tk.model.maze import Cell, Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.search.cell_tables import CameFrom
from ratmaze_tk.search.events import (
    NO_ROUTE,
    PopBest,
    PopStale,
    PushGuess,
    PushTotal,
    Search,
    found,
)


def guess(cell: Cell, goal: Cell) -> int:
    """The steps left if there were no walls. It is never too high."""
    return abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])


def greedy_best_first(maze: Maze) -> Search:
    """Go on from the cell that looks nearest the granary. Quick, but the route may be long."""
    came_from = CameFrom(maze, maze.start)
    newest_first = count(step=-1)
    h = guess(maze.start, maze.goal)
    heap = [(h, next(newest_first), maze.start)]
    yield PushGuess(maze.start, number=h)
    while heap:
        h, _, cell = heappop(heap)
        yield PopBest(cell, number=h)
        if cell == maze.goal:
            yield found(Route.through(came_from.way_to(cell)))
            return
        for neighbour in maze.neighbours(cell):
            if neighbour not in came_from:
                came_from[neighbour] = cell
                h = guess(neighbour, maze.goal)
                heappush(heap, (h, next(newest_first), neighbour))
                yield PushGuess(neighbour, at=cell, number=h)
    yield NO_ROUTE


def a_star(maze: Maze) -> Search:
    """Go on from the cell with the least steps so far plus guess. The route is a shortest one."""
    came_from = CameFrom(maze, maze.start)
    newest_first = count(step=-1)
    f = guess(maze.start, maze.goal)
    heap = [(f, next(newest_first), maze.start)]
    yield PushTotal(maze.start, number=f)
    while heap:
        f, _, cell = heappop(heap)
        steps = came_from.steps_to(cell)
        if f > steps + guess(cell, maze.goal):
            yield PopStale(cell)
            continue
        yield PopBest(cell, number=f)
        if cell == maze.goal:
            yield found(Route.through(came_from.way_to(cell)))
            return
        for neighbour in maze.neighbours(cell):
            if neighbour not in came_from or steps + 1 < came_from.steps_to(neighbour):
                came_from[neighbour] = cell
                f = steps + 1 + guess(neighbour, maze.goal)
                heappush(heap, (f, next(newest_first), neighbour))
                yield PushTotal(neighbour, at=cell, number=f)
    yield NO_ROUTE
