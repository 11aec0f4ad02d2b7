"""Searches whose stack is the path itself: go on while you can, and step back when you cannot."""

from ratmaze_tk.i18n import Plural
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.search.cell_tables import CellSet
from ratmaze_tk.search.events import (
    NO_ROUTE,
    Advance,
    CountRoute,
    Outcome,
    Retreat,
    Search,
    found,
)

STEP_LIMIT = 2_000_000


def depth_first(maze: Maze) -> Search:
    """Never enter a cell twice, and stop at the first route. It may be a long one."""
    seen = CellSet(maze)
    seen.add(maze.start)
    stack = [maze.start]
    yield Advance(maze.start)
    while stack and stack[-1] != maze.goal:
        for neighbour in maze.neighbours(stack[-1]):
            if neighbour not in seen:
                seen.add(neighbour)
                stack.append(neighbour)
                yield Advance(neighbour)
                break
        else:
            cell = stack.pop()
            yield Retreat(cell, at=stack[-1] if stack else None)
    yield found(Route.through(stack)) if stack else NO_ROUTE


def every_route(maze: Maze) -> Search:
    """The classic count: a cell is freed on the way back, so that other routes can use it."""
    on_path = CellSet(maze)
    on_path.add(maze.start)
    stack = [(maze.start, maze.neighbours(maze.start))]
    routes = 0
    yield Advance(maze.start)
    for _ in range(STEP_LIMIT):  # in an open room it would outlast the sun
        cell, untried = stack[-1]
        ahead = next((near for near in untried if near not in on_path), None)
        if ahead is None or cell == maze.goal:
            stack.pop()
            on_path.remove(cell)
            yield Retreat(cell, at=stack[-1][0] if stack else None)
            if not stack:
                yield _counted(routes) if routes else NO_ROUTE
                return
        else:
            on_path.add(ahead)
            stack.append((ahead, maze.neighbours(ahead)))
            yield Advance(ahead)
            if ahead == maze.goal:
                routes += 1
                yield CountRoute(ahead, number=routes)
    yield _cut_short(routes)


def _counted(routes: int) -> Outcome:
    return Outcome(
        Plural(
            "Every way has been tried: there is {n} route.",
            "Every way has been tried: there are {n} routes.",
            routes,
        )
    )


def _cut_short(routes: int) -> Outcome:
    return Outcome(
        Plural(
            "Stopped at the limit of {limit:,} moves, with {n:,} route found so far.",
            "Stopped at the limit of {limit:,} moves, with {n:,} routes found so far.",
            routes,
            limit=STEP_LIMIT,
        )
    )
