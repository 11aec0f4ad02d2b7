"""All that lies flat on the board: walls, shading, routes and footprints."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from math import isqrt

from ratmaze_tk.model.direction import OFFSETS
from ratmaze_tk.model.maze import Cell, Maze
from ratmaze_tk.model.route import Route

SIGHT = 4  # how many cells the rat sees in fog
HEAT_LEVELS = 16

SIDE_BITS = {"D": 1, "R": 2, "L": 4, "U": 8}
_OPPOSITE = {"D": "U", "R": "L", "L": "R", "U": "D"}


class Shade(IntEnum):
    """What a road cell is tinted with. HEAT is the first of HEAT_LEVELS rising shades."""

    NONE = 0
    FRONTIER = 1
    VISITED = 2
    ABANDONED = 3
    EVERY_ROUTE = 4
    HEAT = 5


@dataclass(frozen=True)
class Terrain:
    """A maze, and what is marked on its cells."""

    maze: Maze
    shades: bytes = b""  # a Shade for each cell, or empty
    route: Route | None = None  # drawn with arrows
    walk: Route | None = None  # drawn as a thin line over the route
    footprints: Route | None = None
    lantern: Cell | None = None  # in fog, only the cells near this one show
    hidden: bool = False
    grid: bool = False

    def lit(self, row: int) -> range:
        """The columns that can be seen in a row."""
        if self.lantern is None or self.hidden:
            return range(0 if self.hidden else self.maze.cols)
        spare = SIGHT * (SIGHT + 1) - (row - self.lantern[0]) ** 2
        if spare < 0:
            return range(0)
        centre, reach = self.lantern[1], isqrt(spare)
        return range(max(centre - reach, 0), min(centre + reach + 1, self.maze.cols))

    def track(self, route: Route | None) -> bytes:
        """A byte a cell, or empty: SIDE_BITS entered by, plus 16 times SIDE_BITS left by."""
        return _track(route, self.maze.rows, self.maze.cols) if route else b""


@lru_cache(maxsize=3)
def _track(route: Route, rows: int, cols: int) -> bytes:
    effects = {
        move: (SIDE_BITS[move] << 4, down * cols + right, SIDE_BITS[_OPPOSITE[move]])
        for move, (down, right) in OFFSETS.items()
        if move in SIDE_BITS
    }
    track = bytearray(rows * cols)
    at = route.start[0] * cols + route.start[1]
    for left_by, stride, entered_by in map(effects.__getitem__, route.moves):
        track[at] |= left_by
        at += stride
        track[at] |= entered_by
    return bytes(track)


def heat_shades(levels: bytes) -> bytes:
    """Shades for a heat map in which 0 is on no route and 255 on every route."""
    rising = (Shade.HEAT + level * HEAT_LEVELS // 255 for level in range(1, 255))
    return levels.translate(bytes([Shade.NONE, *rising, Shade.EVERY_ROUTE]))
