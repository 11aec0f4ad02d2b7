"""A route is a start and a string of moves, so a million steps cost a megabyte."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from ratmaze_tk.model.maze import OFFSETS, Cell

_MOVE_BY_OFFSET = {offset: move for move, offset in OFFSETS.items()}


@dataclass(frozen=True)
class Route:
    """`moves` has one of the letters D, R, L and U a step. Iterating gives the cells, ends too."""

    start: Cell
    moves: str = ""

    @classmethod
    def through(cls, cells: Iterable[Cell]) -> "Route":
        """The route that visits these cells, each next to the one before."""
        path = list(cells)
        moves = (_MOVE_BY_OFFSET[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(path))
        return cls(path[0], "".join(moves))

    def __iter__(self) -> Iterator[Cell]:
        row, col = self.start
        yield row, col
        for move in self.moves:
            down, right = OFFSETS[move]
            row, col = row + down, col + right
            yield row, col

    @property
    def steps(self) -> int:
        return len(self.moves)

    @property
    def turns(self) -> int:
        return sum(self.moves.count(a + b) for a in OFFSETS for b in OFFSETS if a != b)

    @property
    def end(self) -> Cell:
        count = self.moves.count
        return self.start[0] + count("D") - count("U"), self.start[1] + count("R") - count("L")
