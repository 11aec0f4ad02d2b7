"""Searches that keep a queue: the oldest cell goes first, so they spread in rings."""

from collections import deque

from ratmaze_tk.model.maze import Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.search.cell_tables import CameFrom
from ratmaze_tk.search.events import (
    NO_ROUTE,
    Dequeue,
    Enqueue,
    EnqueueFromGoal,
    Search,
    found,
)


def breadth_first(maze: Maze) -> Search:
    """Visit cells in order of their distance from the start. The route is a shortest one."""
    came_from = CameFrom(maze, maze.start)
    queue = deque([maze.start])
    yield Enqueue(maze.start)
    while queue:
        cell = queue.popleft()
        yield Dequeue(cell)
        if cell == maze.goal:
            yield found(Route.through(came_from.way_to(cell)))
            return
        for neighbour in maze.neighbours(cell):
            if neighbour not in came_from:
                came_from[neighbour] = cell
                queue.append(neighbour)
                yield Enqueue(neighbour, at=cell)
    yield NO_ROUTE


def bidirectional(maze: Maze) -> Search:
    """Spread from both ends until the two searches touch.

    They share one queue, so they take turns by whole rings. That is what makes the first touch a
    shortest route: taking turns cell by cell would not.
    """
    forward, backward = CameFrom(maze, maze.start), CameFrom(maze, maze.goal)
    queue = deque([(maze.start, forward, backward), (maze.goal, backward, forward)])
    waiting = {forward: 1, backward: 1}
    yield Enqueue(maze.start)
    yield EnqueueFromGoal(maze.goal)
    while all(waiting.values()):  # if either side runs dry, it is walled in
        cell, own, other = queue.popleft()
        waiting[own] -= 1
        yield Dequeue(cell)
        for neighbour in maze.neighbours(cell):
            if neighbour in other:
                path = [*own.way_to(cell), *other.way_back(neighbour)]
                yield found(Route.through(path if own is forward else reversed(path)))
                return
            if neighbour not in own:
                own[neighbour] = cell
                queue.append((neighbour, own, other))
                waiting[own] += 1
                yield (Enqueue if own is forward else EnqueueFromGoal)(neighbour, at=cell)
    yield NO_ROUTE
