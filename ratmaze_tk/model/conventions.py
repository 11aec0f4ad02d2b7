"""How a course speaks of mazes. `Conventions()` is the classic game's way."""

from dataclasses import dataclass
from enum import Enum

from ratmaze_tk.model.direction import FOUR_DIRECTIONS, Cell, Direction, Directions
from ratmaze_tk.model.level import Level


class Notation(Enum):
    """How a route is written: `RRD`, `(0, 0) -> (0, 1)`, or `(1,1,1), (1,2,2)`."""

    MOVES = "moves"
    CELLS = "cells"
    TRIPLES = "triples"


@dataclass(frozen=True)
class Conventions:
    """What textbooks and judges differ on. The model itself always counts cells from 0."""

    directions: Directions = FOUR_DIRECTIONS  # four or eight, in the order that they are tried
    origin: int = 0  # the number of the first row and column
    notation: Notation | None = None  # None leaves each list and report its own
    length_in_cells: bool = False  # if not, in steps
    wall_digit: str | None = None  # None leaves it to the reader's guess
    corner_to_corner: bool = False  # do unmarked ends lie in the corners, wall or not?

    @property
    def diagonal(self) -> bool:
        return len(self.directions) > len(FOUR_DIRECTIONS)

    def directions_for(self, level: Level) -> Directions:
        """This order, followed by any further moves that the level allows."""
        return self.directions + tuple(d for d in level.directions if d not in self.directions)

    def shown(self, cell: Cell) -> Cell:
        """A cell's coordinates as people read them."""
        return cell[0] + self.origin, cell[1] + self.origin

    def length(self, steps: int) -> int:
        return steps + self.length_in_cells


def _order(moves: str) -> Directions:
    return tuple(map(Direction, moves))


COURSES = {
    "classic": Conventions(),
    "yan": Conventions(_order("RDLU"), 1, Notation.TRIPLES, wall_digit="1"),
    "li": Conventions(_order("URDL"), 0, Notation.CELLS, length_in_cells=True, wall_digit="1"),
    "lanqiao": Conventions(_order("DLRU"), 0, Notation.MOVES, False, "1", corner_to_corner=True),
    "gfg": Conventions(_order("DLRU"), 0, Notation.MOVES, False, "0", corner_to_corner=True),
    "leetcode": Conventions(
        _order("DRLU3197"), 0, Notation.CELLS, True, "1", corner_to_corner=True
    ),
}
