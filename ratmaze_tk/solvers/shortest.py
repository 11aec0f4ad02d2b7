"""The shortest route, breadth first, with ties decided in the classic order."""

from collections import deque

from ratmaze_tk.model.maze import Cell, Maze
from ratmaze_tk.model.route import Route


def shortest_route(maze: Maze) -> Route | None:
    """The shortest route from start to granary, or None if there is no route."""
    came_from: dict[Cell, Cell] = {maze.start: maze.start}
    queue = deque([maze.start])
    while queue and maze.goal not in came_from:
        cell = queue.popleft()
        for neighbour in maze.neighbours(cell):
            if neighbour not in came_from:
                came_from[neighbour] = cell
                queue.append(neighbour)
    if maze.goal not in came_from:
        return None
    path = [maze.goal]
    while path[-1] != maze.start:
        path.append(came_from[path[-1]])
    return Route.through(reversed(path))
