"""From a lattice of rooms to a board of any size, with road in its very centre."""

from collections.abc import Callable

from ratmaze_tk.generators.board import Board
from ratmaze_tk.generators.dice import Dice
from ratmaze_tk.generators.lattice import Lattice
from ratmaze_tk.generators.stretching import stretched
from ratmaze_tk.model.maze import WALL

Algorithm = Callable[[Lattice, Dice], None]
PaddedGrid = Callable[[int, int], bytes]


def perfect_maze(
    algorithm: Algorithm, ground: PaddedGrid, rows: int, cols: int, dice: Dice
) -> Board:
    """Run the algorithm on the largest lattice that fits. The roads of the result are a tree."""
    odd_rows, odd_cols = (rows - 1) | 1, (cols - 1) | 1
    lattice = Lattice(odd_rows, odd_cols, ground(odd_rows, odd_cols))
    # An even side will be stretched so that a line of rooms comes to lie in its centre.
    row = rows // 2 if rows % 2 else (rows // 2 - 1) | 1
    col = cols // 2 if cols % 2 else (cols // 2 - 1) | 1
    lattice.start = row * odd_cols + col
    algorithm(lattice, dice)
    _open_start(lattice, dice)
    return lattice if rows % 2 and cols % 2 else stretched(lattice, rows, cols)


def _open_start(lattice: Lattice, dice: Dice) -> None:
    """At sizes such as 21 and 41 the centre is no room. Make it a doorway."""
    start, cols = lattice.start, lattice.cols
    row, col = divmod(start, cols)
    if row % 2 or col % 2:
        _move_door_to(lattice, start, 1 if row % 2 else cols)
    else:  # a post, which needs a corridor on either side before a door can take its place
        ready = [lattice.cells[start - move] + lattice.cells[start + move] for move in (1, cols)]
        sideways = dice.chance(50) if ready[0] == ready[1] else ready[0] > ready[1]
        through, along = (1, cols) if sideways else (cols, 1)
        _move_door_to(lattice, start - through, along)
        _move_door_to(lattice, start + through, along)
        _move_door_to(lattice, start, through)


def _move_door_to(lattice: Lattice, cell: int, move: int) -> None:
    """Open a wall, and shut the first door on the old way round it, so that no loop is made."""
    if lattice.cells[cell] == WALL:
        old_way = lattice.route(cell - move, cell + move)
        lattice.flip(cell)
        lattice.flip(old_way[1] if lattice.is_room[old_way[0]] else old_way[2])
