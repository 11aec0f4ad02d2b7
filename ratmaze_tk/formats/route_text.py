"""A route as text, to print or to paste into a report."""

from ratmaze_tk.model.maze import Maze
from ratmaze_tk.model.route import Route

_ARROWS = str.maketrans("DRLU", "v><^")
_CLOCKWISE_FROM_EAST = str.maketrans("RDLU", "1234")


def as_coordinates(route: Route) -> str:
    """Each cell as (row, column), the ends included."""
    return " -> ".join(f"({row}, {col})" for row, col in route)


def as_moves(route: Route) -> str:
    """One of the letters D, R, L and U a step."""
    return route.moves


def as_triples(route: Route) -> str:
    """(row, column, direction) as in textbooks: 1 right, 2 down, 3 left, 4 up, 0 at the end."""
    directions = route.moves.translate(_CLOCKWISE_FROM_EAST) + "0"
    steps = zip(route, directions, strict=True)
    return ", ".join(f"({row}, {col}, {direction})" for (row, col), direction in steps)


def drawn(maze: Maze, route: Route | None) -> str:
    """The maze's rows, with an arrow on each cell that the route leaves. No final line end."""
    rows = [bytearray(row, "ascii") for row in maze.to_rows()]
    if route is not None:
        route.check_within(maze)
        for (row, col), arrow in zip(route, route.moves.translate(_ARROWS).encode(), strict=False):
            if (row, col) != maze.start:
                rows[row][col] = arrow
    return b"\n".join(rows).decode()
