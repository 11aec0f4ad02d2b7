"""The textbook picture of a maze: rooms in rows, with a wall or a door between each two.

#######      Rooms (o) lie where row and column are both odd,
#o.o#o#      doors (.) where just one is,
###.#.#      and posts, which hold the walls up, where neither is.
#o.o.o#
#######
"""

from collections.abc import Iterator

from ratmaze_tk.generators.board import Board


class Lattice(Board):
    """A board with odd sides. Two moves lead from a room to the next, and one to the door."""

    def __init__(self, rows: int, cols: int, first: bytes) -> None:
        super().__init__(rows, cols, first)
        # Two spare rows answer "no" for a look beyond the bottom and, by wrapping, the top.
        self.is_room = (bytes(cols) + b"\0\1" * (cols // 2) + b"\0") * (rows // 2) + bytes(3 * cols)
        self.unvisited = bytearray(self.is_room)

    def rows_of_rooms(self) -> Iterator[range]:
        for row in range(1, self.rows, 2):
            yield range(row * self.cols + 1, (row + 1) * self.cols, 2)

    def rooms(self) -> Iterator[int]:
        for row in self.rows_of_rooms():
            yield from row

    @property
    def middle_room(self) -> int:
        return (self.rows // 2 | 1) * self.cols + (self.cols // 2 | 1)

    def moves_to_unvisited(self, room: int) -> list[int]:
        unvisited = self.unvisited
        return [move for move in self.moves if unvisited[room + 2 * move]]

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
        self.flip(room + move)
        self.visit(beyond := room + 2 * move)
        return beyond
