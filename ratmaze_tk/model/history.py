"""Undo and redo. Only the difference is kept, since a large maze is megabytes."""

import zlib
from typing import NamedTuple

from ratmaze_tk.model.maze import Cell, Maze


class _Way(NamedTuple):
    """The way from one maze to another: the cells that flip, and the other's size and ends."""

    flips: bytes
    rows: int
    cols: int
    start: Cell
    goal: Cell

    @classmethod
    def to(cls, target: Maze, flips: bytes) -> "_Way":
        return cls(flips, target.rows, target.cols, target.start, target.goal)

    def follow(self, maze: Maze) -> Maze:
        cells = _xor(maze.cells, zlib.decompress(self.flips))[: self.rows * self.cols]
        return Maze(self.rows, self.cols, cells, self.start, self.goal)


class History:
    def __init__(self) -> None:
        self._back: list[_Way] = []
        self._forward: list[_Way] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._back)

    @property
    def can_redo(self) -> bool:
        return bool(self._forward)

    def record(self, before: Maze, after: Maze) -> None:
        if before != after:
            self._back.append(_Way.to(before, zlib.compress(_xor(before.cells, after.cells), 1)))
            self._forward.clear()

    def undo(self, maze: Maze) -> Maze:
        return _travel(maze, self._back, self._forward)

    def redo(self, maze: Maze) -> Maze:
        return _travel(maze, self._forward, self._back)


def _travel(maze: Maze, ahead: list[_Way], behind: list[_Way]) -> Maze:
    if not ahead:
        return maze
    way = ahead.pop()
    behind.append(_Way.to(maze, way.flips))  # the same flips lead back again
    return way.follow(maze)


def _xor(first: bytes, second: bytes) -> bytes:
    flips = int.from_bytes(first, "little") ^ int.from_bytes(second, "little")
    return flips.to_bytes(max(len(first), len(second)), "little")
