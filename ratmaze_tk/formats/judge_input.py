"""A maze as a student's program reads it: a size line, the digits, and nothing else."""

from ratmaze_tk.model.conventions import CLASSIC, Conventions
from ratmaze_tk.model.maze import ROAD, WALL, Maze


def to_judge_input(maze: Maze, conventions: Conventions = CLASSIC) -> bytes:
    """`rows cols`, then a line for each row. 1 is wall unless the conventions say 0."""
    digits = b"01" if conventions.wall_digit == "0" else b"10"
    cells = maze.cells.translate(bytes.maketrans(bytes([WALL, ROAD]), digits))
    stride = 1 if conventions.packed else 2
    row = bytearray(b" " * (stride * (maze.cols - 1) + 1))
    lines = [b"%d %d" % (maze.rows, maze.cols)]
    for at in range(0, len(cells), maze.cols):
        row[::stride] = cells[at : at + maze.cols]
        lines.append(bytes(row))
    return b"\n".join([*lines, b""])
