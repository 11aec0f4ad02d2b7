"""The textbook picture of a maze: rooms in rows, with a wall or a door between each two.

#######      Rooms (o) lie where row and column are both odd,
#o.o#o#      doors (.) where just one is,
###.#.#      and posts, which hold the walls up, where neither is.
#o.o.o#
#######
"""

from collections.abc import Iterator
from itertools import compress, product

from ratmaze_tk.generators.board import Board
from ratmaze_tk.generators.dice import Dice
from ratmaze_tk.model.maze import ROAD


class Lattice(Board):
    """A board with odd sides. Two moves lead from a room to the next, and one to the door."""

    def __init__(self, rows: int, cols: int, first: bytes) -> None:
        super().__init__(rows, cols, first)
        # Two spare rows answer "no" for a look beyond the bottom and, by wrapping, the top.
        self.is_room = (bytes(cols) + b"\0\1" * (cols // 2) + b"\0") * (rows // 2) + bytes(3 * cols)
        self.unvisited = bytearray(self.is_room)
        # Most styles spend their time asking which moves are open, so all 16 answers are kept.
        self._choices = {
            allowed: tuple(compress(self.moves, allowed)) for allowed in product((0, 1), repeat=4)
        }

    def rows_of_rooms(self) -> Iterator[range]:
        for row in range(1, self.rows, 2):
            yield range(row * self.cols + 1, (row + 1) * self.cols, 2)

    def rooms(self) -> Iterator[int]:
        for row in self.rows_of_rooms():
            yield from row

    def any_room(self, dice: Dice) -> int:
        return dice.pick(range(1, self.rows, 2)) * self.cols + dice.pick(range(1, self.cols, 2))

    def moves_to_unvisited(self, room: int) -> tuple[int, ...]:
        new, rise = self.unvisited, 2 * self.cols
        return self._choices[new[room + rise], new[room + 2], new[room - 2], new[room - rise]]

    def moves_to_visited(self, room: int) -> list[int]:
        is_room, unvisited = self.is_room, self.unvisited
        return [
            move for move in self.moves if is_room[room + 2 * move] > unvisited[room + 2 * move]
        ]

    def visit(self, room: int) -> None:
        """Hollow out a room, unless that has been done."""
        if self.unvisited[room]:
            self.unvisited[room] = False
            self.flip(room)

    def dig(self, room: int, move: int) -> int:
        """Open a door from a visited room, and return the room beyond it."""
        door, beyond = room + move, room + 2 * move
        self.cells[door] = ROAD
        self.flips.append(door)
        if self.unvisited[beyond]:  # flip() and visit() written out, for speed
            self.unvisited[beyond] = False
            self.cells[beyond] = ROAD
            self.flips.append(beyond)
        return beyond
