"""Even sizes. A lattice has odd sides, so one line of rooms, the seam, is made two cells deep.

#.###.###.#        #.###.###.#       Doubling a line of wall would leave a thick scar.
#.....#...#   ->   #.#...#.#.#       Here walls and roads all stay one cell wide, because
###.#####.#        #...#.#...#       each door along the seam opens in only one of its
                   ###.#####.#       two cells.
"""

from collections.abc import Callable
from dataclasses import dataclass

from ratmaze_tk.generators.board import Board
from ratmaze_tk.generators.lattice import Lattice
from ratmaze_tk.model.maze import ROAD, WALL


@dataclass(frozen=True)
class _Axis:
    """The rows, or the columns, of a lattice: how many, and which one is doubled."""

    lines: int
    seam: int | None

    def copies(self) -> list[tuple[int, ...]]:
        """For each line of the lattice, the one or two lines that it becomes on the board."""
        seam = self.seam or self.lines
        return [(n, n + 1) if n == seam else (n + (n > seam),) for n in range(self.lines)]


def stretched(lattice: Lattice, rows: int, cols: int) -> Board:
    """The same maze, made in the same order, on a board with one more row, column or both."""
    cells, width = lattice.cells, lattice.cols
    start_row, start_col = divmod(lattice.start, width)
    down = _axis(rows, start_row, lambda row: cells[row * width : (row + 1) * width].count(ROAD))
    across = _axis(cols, start_col, lambda col: cells[col::width].count(ROAD))
    spare = _spare_cells(Board(rows, cols, _doubled(cells, down, across)), down, across)

    board = Board(rows, cols, _doubled(lattice.first, down, across))
    row_copies, col_copies = down.copies(), across.copies()
    for cell in lattice.flips:
        for row in row_copies[cell // width]:
            for col in col_copies[cell % width]:
                if (copy := row * cols + col) not in spare:
                    board.flip(copy)
    for cell in sorted(spare):
        board.put(cell, WALL)
    return board


def _axis(side: int, start: int, roads_along: Callable[[int], int]) -> _Axis:
    """Choose the seam that shows least: away from the edges, with the fewest doors along it."""
    if side % 2:
        return _Axis(side, None)
    if start < side // 2:  # a seam before the start pushes it on, into the centre
        choice = range(3, start, 2) or [1]
    else:
        choice = range(start + 2, side - 3, 2) or [side - 3]
    return _Axis(side - 1, min(choice, key=roads_along))


def _doubled(cells: bytes | bytearray, down: _Axis, across: _Axis) -> bytes:
    lines = [cells[at : at + across.lines] for at in range(0, len(cells), across.lines)]
    if down.seam:
        lines.insert(down.seam, lines[down.seam])
    if across.seam:
        lines = [line[: across.seam + 1] + line[across.seam :] for line in lines]
    return b"".join(lines)


def _spare_cells(draft: Board, down: _Axis, across: _Axis) -> set[int]:
    """The cells to wall up: half of each double door, and a corner where two seams cross."""
    cols = draft.cols
    if down.seam and across.seam:
        corner = down.seam * cols + across.seam + 1
        for cell in (corner, corner + 1, corner - cols):
            draft.put(cell, WALL)
    if down.seam:
        for col, *_ in across.copies()[2:-1:2]:
            _narrow(draft, down.seam * cols + col, beside=cols, through=1)
    if across.seam:
        for row, *_ in down.copies()[2:-1:2]:
            _narrow(draft, row * cols + across.seam, beside=1, through=cols)
    return set(draft.flips)


def _narrow(draft: Board, door: int, beside: int, through: int) -> None:
    """Shut the half of a double door whose loss leaves no stub of a dead end, if there is one."""

    def need(half: int) -> tuple[bool, ...]:
        sides = (half - through, half + through)
        return half == draft.start, *(draft.roads_beside(side) == 2 for side in sides)

    if draft.cells[door] and draft.cells[door + beside]:
        draft.flip(min(door, door + beside, key=need))
