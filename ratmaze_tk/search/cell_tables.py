"""A set and a dict of cells that cost bytes a cell, where Python's own would cost hundreds."""

from array import array
from collections.abc import Iterator

from ratmaze_tk.model.maze import Cell, Maze


class CellSet:
    def __init__(self, maze: Maze) -> None:
        self._cols = maze.cols
        self._members = bytearray(len(maze.cells))

    def __contains__(self, cell: Cell) -> bool:
        return self._members[cell[0] * self._cols + cell[1]] == 1

    def __len__(self) -> int:
        return self._members.count(1)

    def add(self, cell: Cell) -> None:
        self._members[cell[0] * self._cols + cell[1]] = 1

    def remove(self, cell: Cell) -> None:
        self._members[cell[0] * self._cols + cell[1]] = 0


class CameFrom:
    """For each cell reached, the cell before it and its distance from the root that way."""

    def __init__(self, maze: Maze, root: Cell) -> None:
        self._cols = maze.cols
        self._parents = array("i", [-1]) * len(maze.cells)
        self._depths = array("i", [-1]) * len(maze.cells)
        self._depths[maze.index(root)] = 0

    def __contains__(self, cell: Cell) -> bool:
        return self._depths[cell[0] * self._cols + cell[1]] >= 0

    def __setitem__(self, cell: Cell, parent: Cell) -> None:
        here, before = cell[0] * self._cols + cell[1], parent[0] * self._cols + parent[1]
        self._parents[here] = before
        self._depths[here] = self._depths[before] + 1

    def steps_to(self, cell: Cell) -> int:
        return self._depths[cell[0] * self._cols + cell[1]]

    def way_back(self, cell: Cell) -> Iterator[Cell]:
        """The cells from this one to the root."""
        index = cell[0] * self._cols + cell[1]
        while index >= 0:
            yield divmod(index, self._cols)
            index = self._parents[index]

    def way_to(self, cell: Cell) -> list[Cell]:
        """The cells from the root to this one."""
        return list(self.way_back(cell))[::-1]
