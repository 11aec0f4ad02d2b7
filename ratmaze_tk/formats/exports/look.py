"""How exported pictures look. Walls, route and ends differ in shade, to stay apart in grey."""

from typing import NamedTuple

from ratmaze_tk.model.maze import MAX_SIDE

ROAD = "#ffffff"
RULE = "#dcdfe4"
FRAME = "#b4b8c0"
START = "#0a8a32"
GOAL = "#c81e14"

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


class Style(NamedTuple):
    pixels: int
    """The side of a cell. The other lengths are in cells."""
    wall: str
    route: str
    route_width: float
    ring_radius: float
    """A ring points out an end that is too small to spot. 0 for none."""


def style_for(rows: int, cols: int) -> Style:
    """In a large maze a fine line is lost among black walls, so the shades change places."""
    side = max(rows, cols)
    pixels = min(64, MAX_SIDE // side)
    if side <= 48:
        return Style(pixels, "#23262d", "#4f9cf0", 0.3, 0)
    return Style(pixels, "#a9aeb8", "#0a2f8c", 0.8, max(2, side / 35))
