"""What a file says about its grid: its size, its ends, and which symbol is the wall."""

import re
from dataclasses import dataclass, replace

from ratmaze_tk.formats.grid import Ends, Grid
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import Cell

Pair = tuple[int, int]

_FILLER = r"""(?:[\s:=,;"'(\[{]|\b(?:is|at|x|y|row|col|column|point)\b|坐标|位置|[为是在]){0,24}"""
_PAIR = rf"(?:\[2\])?{_FILLER}(-?\d{{1,9}})(?!\d){_FILLER}(-?\d{{1,9}})"
_START = re.compile(rf"(?i)(?:\b(?:start|entrance|entry|begin|rat)|起点|入口|老鼠){_PAIR}")
_GOAL = re.compile(rf"(?i)(?:\b(?:goal|end|exit|finish|target|granary)|终点|出口|粮仓){_PAIR}")
_MEANS = r"""["']? {0,3}(?:is|are|means|marks|for|represents|[=:-]|表示|代表|为|是) {0,3}["']?"""
_WALL = r"(?:\b(?:an? |the )?(?:wall|obstacle)s?\b|围?墙壁?|障碍物?)"
_WALL_DIGIT = re.compile(rf"(?i)(?<![\d和])(\d)s?{_MEANS}{_WALL}|{_WALL}{_MEANS}(\d)(?!\d)")


@dataclass(frozen=True)
class Remarks:
    size: Pair | None = None
    start: Pair | None = None
    goal: Pair | None = None
    wall: str | None = None


def remarks_in(prose: str) -> Remarks:
    """Find such words as `start: (1, 1)` and `1 is a wall`."""
    start, goal = (
        (int(found[1]), int(found[2])) if (found := label.search(prose)) else None
        for label in (_START, _GOAL)
    )
    walls = {before or after for before, after in _WALL_DIGIT.findall(prose)}
    return Remarks(None, start, goal, walls.pop() if len(walls) == 1 else None)


def with_remarks(grid: Grid, remarks: Remarks) -> Grid:
    return replace(grid, said_wall=remarks.wall, said_ends=_ways_to_take(remarks, grid))


def _ways_to_take(remarks: Remarks, grid: Grid) -> tuple[Ends, ...]:
    """Coordinates are ordered like the size line, and count from 1 only if 0 cannot be."""
    if remarks.start is None and remarks.goal is None:
        return ()
    if remarks.size and grid.rows != grid.cols:
        orders = [remarks.size == (grid.rows, grid.cols)]
    else:
        orders = [True, False]
    ways = [_taken(remarks, row_first, origin) for origin in (0, 1) for row_first in orders]
    for group in (ways[: len(orders)], ways[len(orders) :]):
        if inside := tuple(ends for ends in group if _is_inside(ends, grid)):
            return inside
    return (ways[0],)


def _taken(remarks: Remarks, row_first: bool, origin: int) -> Ends:
    def cell(pair: Pair | None) -> Cell | None:
        if pair is None:
            return None
        row, col = pair if row_first else reversed(pair)
        return row - origin, col - origin

    if row_first:
        note = Phrase("Coordinates were read as (row, column), counted from {n}.", n=origin)
    else:
        note = Phrase("Coordinates were read as (column, row), counted from {n}.", n=origin)
    return Ends(cell(remarks.start), cell(remarks.goal), (note,))


def _is_inside(ends: Ends, grid: Grid) -> bool:
    cells = filter(None, (ends.start, ends.goal))
    return all(0 <= row < grid.rows and 0 <= col < grid.cols for row, col in cells)
