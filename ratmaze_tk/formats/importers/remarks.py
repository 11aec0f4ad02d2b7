"""What a file says about its grid: its size, its ends, and which symbol is the wall."""

import re
from dataclasses import dataclass, replace

from ratmaze_tk.formats.importers.symbol_grid import StatedEnds, SymbolGrid
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import Cell

Pair = tuple[int, int]

_START_WORD = r"(?:\b(?:start|entrance|entry|begin|rat|source|src)|起点|起始|入口|老鼠|^ ?S\b)"
_GOAL_WORD = (
    r"(?:\b(?:goal|end|exit|finish|target|granary|destination|dest)|终点|目标|出口|粮仓|^ ?[EGT]\b)"
)
_SUFFIX = r"(?:\[2\]|[_.]?(?:[xyijrc]|row|col|pos|point|cell)\b)?"
_NOISE = r"""[\s:=,;"'(\[{]|\b(?:is|at|x|y|row|col|column|point|position|int|new)\b"""
_FILLER = rf"(?:{_NOISE}|[的点坐标位置为是在和行列第号]){{0,40}}"
_NUMBER = rf"{_FILLER}(-?\d{{1,9}})(?!\d)"
_START, _GOAL = (
    re.compile(rf"(?im){word}{_SUFFIX}{_NUMBER}(?:{_FILLER}{word}{_SUFFIX})?{_NUMBER}")
    for word in (_START_WORD, _GOAL_WORD)
)
_IS_START, _IS_GOAL = (
    re.compile(rf"(?i)\( ?(\d{{1,9}}) ?, ?(\d{{1,9}}) ?\) ?(?:处?[为是]|is the ){word}")
    for word in (_START_WORD, _GOAL_WORD)
)
_BOTH = re.compile(rf"(?im){_START_WORD}{_FILLER}{_GOAL_WORD}{_NUMBER * 2}[)\]]?{_NUMBER * 2}")
_MEANS = r"""["']? {0,3}(?:is|are|means|marks|for|represents|[=:-]|表示|代表|为|是) {0,3}["']?"""
_WALL = r"(?:\b(?:an? |the )?(?:wall|obstacle)s?\b|围?墙壁?|障碍物?)"
_WALL_DIGIT = re.compile(rf"(?i)(?<![\d和])(\d)s?{_MEANS}{_WALL}|{_WALL}{_MEANS}(\d)(?!\d)")


@dataclass(frozen=True)
class Remarks:
    """What the words and numbers round a grid state. Pairs are in the file's own order."""

    size: Pair | None = None
    start: Pair | None = None
    goal: Pair | None = None
    wall: str | None = None


def find_remarks(prose: str) -> Remarks:
    """Find such words as `start: (1, 1)` and `1 is a wall`."""
    start, goal = (
        (int(found[1]), int(found[2])) if (found := label.search(prose)) else None
        for label in (_START, _GOAL)
    )
    before = [label.search(prose) for label in (_IS_START, _IS_GOAL)]
    if all(before):
        start, goal = ((int(found[1]), int(found[2])) for found in before if found)
    if both := _BOTH.search(prose):
        start, goal = (int(both[1]), int(both[2])), (int(both[3]), int(both[4]))
    walls = {before or after for before, after in _WALL_DIGIT.findall(prose)}
    return Remarks(None, start, goal, walls.pop() if len(walls) == 1 else None)


def apply_remarks(grid: SymbolGrid, remarks: Remarks) -> SymbolGrid:
    """The grid, with its stated wall and the ways to take its stated ends."""
    return replace(grid, stated_wall=remarks.wall, stated_ends=_ways_to_take(remarks, grid))


def _ways_to_take(remarks: Remarks, grid: SymbolGrid) -> tuple[StatedEnds, ...]:
    """Coordinates are ordered like the size line, and count from 1 only if 0 cannot be."""
    if remarks.start is None and remarks.goal is None:
        return ()
    if remarks.size and grid.rows != grid.cols:
        orders = [remarks.size == (grid.rows, grid.cols)]
    else:
        orders = [True, False]
    ways = [_convert(remarks, row_first, origin) for origin in (0, 1) for row_first in orders]
    from_zero, from_one = (
        tuple(ends for ends in group if _is_inside(ends, grid.rows, grid.cols))
        for group in (ways[: len(orders)], ways[len(orders) :])
    )
    if any(_is_inside(ends, grid.rows - 1, grid.cols - 1) for ends in from_zero):
        return from_zero
    return from_zero + from_one or (ways[0],)  # the last row or column may be the outer wall


def _convert(remarks: Remarks, row_first: bool, origin: int) -> StatedEnds:
    def cell(pair: Pair | None) -> Cell | None:
        if pair is None:
            return None
        row, col = pair if row_first else reversed(pair)
        return row - origin, col - origin

    if row_first:
        note = Phrase("Coordinates were read as (row, column), counted from {n}.", n=origin)
    else:
        note = Phrase("Coordinates were read as (column, row), counted from {n}.", n=origin)
    return StatedEnds(cell(remarks.start), cell(remarks.goal), (note,))


def _is_inside(ends: StatedEnds, rows: int, cols: int) -> bool:
    cells = filter(None, (ends.start, ends.goal))
    return all(0 <= row < rows and 0 <= col < cols for row, col in cells)
