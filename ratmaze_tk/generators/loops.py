"""Loops, made by breaking through the ends of blind alleys."""

from array import array
from collections.abc import Iterator
from itertools import compress

from ratmaze_tk.generators.board import Board
from ratmaze_tk.generators.dice import Dice


def add_loops(board: Board, percent: int, dice: Dice) -> None:
    """Open that share of the dead ends."""
    for wall in walls_to_break(board, percent, dice):
        board.flip(wall)


def walls_to_break(board: Board, percent: int, dice: Dice) -> Iterator[int]:
    """One wall at a time, each chosen for the board as it then stands."""
    if not percent:
        return
    roads = compress(range(len(board.cells)), board.cells)
    dead_ends = array("I", (cell for cell in roads if board.roads_beside(cell) == 1))
    for _ in range(-(-len(dead_ends) * percent // 100)):  # rounded up: any share gives a loop
        cell = dice.take(dead_ends)
        if board.roads_beside(cell) == 1 and (walls := _thin_walls(board, cell)):
            yield dice.pick(walls)


def _thin_walls(board: Board, cell: int) -> list[int]:
    """The walls round a cell that would make a clean doorway: road beyond, wall on both sides."""
    cells, cols = board.cells, board.cols
    return [
        wall
        for move, side in zip(board.moves, (1, cols, cols, 1), strict=True)
        if board.inside(wall := cell + move)
        and cells[wall + move]
        and not (cells[wall] or cells[wall - side] or cells[wall + side])
    ]
