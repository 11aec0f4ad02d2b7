"""Step 1: keep only the cells that some route passes, and mark those that every route passes."""

from array import array
from dataclasses import dataclass

from ratmaze_tk.model.maze import Cell, Maze
from ratmaze_tk.solvers.routes.work import Work

UNUSED, USED, GATE = 0, 1, 2
"""No route passes the cell, some do, or all do."""

_PAUSE_EVERY = 20_000


@dataclass(frozen=True)
class Ground:
    """A maze with a ring of wall added, so that a move is an addition and needs no edge test."""

    cells: bytes
    width: int
    start: int
    goal: int

    @classmethod
    def of(cls, maze: Maze) -> "Ground":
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


def trim(ground: Ground) -> Work[Ground]:
    """The same ground with each cell UNUSED, USED or a GATE. With no route, all are UNUSED."""
    marks = yield from _mark(ground)
    return Ground(marks, ground.width, ground.start, ground.goal)


def _mark(ground: Ground) -> Work[bytes]:
    """Hopcroft and Tarjan's depth-first search for the cells that cut a graph in two.

    When all that was found beyond a cell has no other way back, that cell is its only door.
    If the granary is in there, the door is a gate. If not, a route that went in could never
    come out, so all of it is dropped.
    """
    cells, moves = ground.cells, ground.moves
    marks = bytearray(len(cells))
    tried = bytearray(len(cells))  # how many of the four moves
    rank = array("i", [0]) * len(cells)  # the place in `kept`, from 1
    kept, trail, way_back = array("i", [ground.start]), array("i", [ground.start]), array("i", [1])
    rank[ground.start] = 1
    while True:
        for _ in range(_PAUSE_EVERY):
            here = trail[-1]
            for move in moves[tried[here] :]:
                tried[here] += 1
                if not cells[there := here + move]:
                    continue
                if not rank[there]:
                    kept.append(there)
                    trail.append(there)
                    rank[there] = len(kept)
                    way_back.append(rank[here])
                    marks[there] = USED
                    break
                if rank[there] < way_back[-1]:
                    way_back[-1] = rank[there]
            else:
                trail.pop()
                if not trail:
                    marks[ground.goal] = marks[ground.start]
                    return bytes(marks)
                door, earliest = trail[-1], way_back.pop()
                if earliest < rank[door]:
                    way_back[-1] = min(way_back[-1], earliest)
                elif rank[ground.goal] >= rank[here]:
                    marks[door] = GATE
                else:
                    while len(kept) >= rank[here]:
                        marks[kept.pop()] = UNUSED
        yield
