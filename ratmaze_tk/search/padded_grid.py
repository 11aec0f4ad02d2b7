"""The form in which the quick solvers take a maze."""

from dataclasses import dataclass

from ratmaze_tk.model.maze import Cell, Maze


@dataclass(frozen=True)
class PaddedGrid:
    """A maze with a ring of wall added, so that a move is an addition and needs no edge test."""

    cells: bytes
    width: int
    start: int
    goal: int

    @classmethod
    def of(cls, maze: Maze) -> "PaddedGrid":
        width = maze.cols + 2
        rows = (maze.cells[at : at + maze.cols] for at in range(0, len(maze.cells), maze.cols))
        cells = bytes(width + 1) + b"\0\0".join(rows) + bytes(width + 1)
        start, goal = ((row + 1) * width + col + 1 for row, col in (maze.start, maze.goal))
        return cls(cells, width, start, goal)

    @property
    def moves(self) -> tuple[int, int, int, int]:
        return self.width, 1, -1, -self.width

    def cell(self, at: int) -> Cell:
        """The maze's (row, column) for a place in `cells`."""
        return at // self.width - 1, at % self.width - 1

    def without_ring(self, values: bytes) -> bytes:
        """One value for each of `cells`, cut down to one for each cell of the maze."""
        starts = range(self.width + 1, len(values) - self.width, self.width)
        return b"".join(values[at : at + self.width - 2] for at in starts)
