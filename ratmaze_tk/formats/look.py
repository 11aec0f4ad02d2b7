"""How exported pictures look. In grey, the wall is black, the route light and the ends between."""

from ratmaze_tk.model.maze import MAX_SIDE, Maze

WALL = "#23262d"
ROAD = "#ffffff"
RULE = "#dcdfe4"
FRAME = "#b4b8c0"
ROUTE = "#4f9cf0"
START = "#12963c"
GOAL = "#d42a20"

ROUTE_WIDTH = 0.3
START_RADIUS = 0.38
GOAL_SHAPE = (
    (0.5, 0.08),
    (0.95, 0.48),
    (0.82, 0.48),
    (0.82, 0.9),
    (0.18, 0.9),
    (0.18, 0.48),
    (0.05, 0.48),
)
"""A house, in a cell of side 1. The start is a disc."""

RULED_FROM = 12  # pixels a cell: on smaller cells the rules between them only blur


def cell_pixels(rows: int, cols: int) -> int:
    return min(64, MAX_SIDE // max(rows, cols))


def halo_radius(maze: Maze) -> float:
    """The radius, in cells, of a ring that shows an end too small to spot; otherwise 0."""
    side = max(maze.rows, maze.cols)
    return side / 50 if side > 80 else 0
