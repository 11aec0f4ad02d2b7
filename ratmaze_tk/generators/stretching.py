"""Even sizes. A lattice has odd sides, so one line of rooms is made two cells deep.

#.###.###.#        #.###.###.#       Doubling a line of wall would leave a thick scar.
#.....#...#   ->   #.#...#.#.#       Here walls and roads all stay one cell wide, because
###.#####.#        #...#.#...#       each door along the line opens in only one of its
                   ###.#####.#       two cells.
"""

from ratmaze_tk.generators.board import Board
from ratmaze_tk.generators.lattice import Lattice
from ratmaze_tk.model.maze import ROAD, WALL


def stretched(lattice: Lattice, rows: int, cols: int) -> Board:
    """The same maze, made in the same order, on a board with one more row, column or both."""
    width = lattice.cols
    start_row, start_col = divmod(lattice.start, width)
    lattice_rows = [range(row * width, (row + 1) * width) for row in range(lattice.rows)]
    lattice_cols = [range(col, len(lattice.cells), width) for col in range(width)]
    row_copies = _copies(lattice, lattice_rows, rows, start_row)
    col_copies = _copies(lattice, lattice_cols, cols, start_col)

    whole = Board(rows, cols, _doubled(lattice.cells, row_copies, col_copies))
    _narrow(whole, row_copies, col_copies)
    spare = set(whole.flips)

    board = Board(rows, cols, _doubled(lattice.first, row_copies, col_copies))
    for cell in lattice.flips:
        for row in row_copies[cell // width]:
            for col in col_copies[cell % width]:
                if (copy := row * cols + col) not in spare:
                    board.flip(copy)
    for cell in whole.flips:
        board.put(cell, WALL)
    return board


def _copies(lattice: Lattice, lines: list[range], side: int, start: int) -> list[tuple[int, ...]]:
    """For each row (or column) of the lattice, the one or two that it becomes."""
    if side == len(lines):
        return [(line,) for line in range(side)]
    # Only a line before the start pushes the start on, and it must come to lie in the centre.
    if start < side // 2:
        choice = range(3, start, 2) or range(1, 2)
    else:
        choice = range(start + 2, side - 3, 2) or range(side - 3, side - 2)

    def roads(line: int) -> int:
        cells = lines[line]
        return lattice.cells[cells.start : cells.stop : cells.step].count(ROAD)

    seam = min(choice, key=roads)  # the fewer doors along it, the less it shows
    return [
        (line, line + 1) if line == seam else (line + (line > seam),) for line in range(len(lines))
    ]


def _doubled(
    cells: bytes | bytearray, row_copies: list[tuple[int, ...]], col_copies: list[tuple[int, ...]]
) -> bytes:
    width = len(col_copies)
    result = bytearray()
    seam = _seam(col_copies)
    for row, copies in enumerate(row_copies):
        line = cells[row * width : (row + 1) * width]
        result += (line[: seam + 1] + line[seam:] if seam else line) * len(copies)
    return bytes(result)


def _seam(copies: list[tuple[int, ...]]) -> int | None:
    return next((line for line, becomes in enumerate(copies) if len(becomes) == 2), None)


def _narrow(
    board: Board, row_copies: list[tuple[int, ...]], col_copies: list[tuple[int, ...]]
) -> None:
    """Wall up one cell of each double door, and one of the four where two seams cross."""
    row, col, cols = _seam(row_copies), _seam(col_copies), board.cols
    if row and col:
        corner = row * cols + col + 1
        for cell in (corner, corner + 1, corner - cols):
            board.put(cell, WALL)
    if row:
        for door, *_ in col_copies[2:-1:2]:
            _narrow_door(board, row * cols + door, cols, 1)
    if col:
        for door, *_ in row_copies[2:-1:2]:
            _narrow_door(board, door * cols + col, 1, cols)


def _narrow_door(board: Board, door: int, beside: int, through: int) -> None:
    """Keep the half that leaves the fewest one-cell dead ends in the rooms on either side."""
    cells = board.cells

    def need(half: int) -> tuple[bool, ...]:
        ends = (half - through, half + through)
        return half == board.start, *(sum(cells[end + m] for m in board.moves) == 2 for end in ends)

    if cells[door] and cells[door + beside]:
        board.flip(min(door, door + beside, key=need))
