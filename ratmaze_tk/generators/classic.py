"""The game's own random maze: long corridors, tempting wrong turns and a choice of routes."""

from itertools import pairwise

from ratmaze_tk.generators.board import Board, solid
from ratmaze_tk.generators.dice import Dice
from ratmaze_tk.generators.fitting import perfect_maze
from ratmaze_tk.generators.lattice import Lattice
from ratmaze_tk.generators.loops import add_loops, walls_to_break

GAME_SIZE = (20, 20)
FAIR_STEPS = range(28, 37)
FAIR_TURNS = 12


def classic(rows: int, cols: int, loops: int, dice: Dice) -> Board:
    """At the game's size, deal again until the last level is hard but fair."""
    while True:
        board = perfect_maze(_corridors, solid, rows, cols, dice)
        if (rows, cols) != GAME_SIZE:
            add_loops(board, loops, dice)
            return board
        if _is_fair(board):
            for wall in walls_to_break(board, loops, dice):
                board.flip(wall)
                if not _is_fair(board):
                    board.take_back()
            return board


def _corridors(lattice: Lattice, dice: Dice) -> None:
    rooms = [lattice.middle_room]
    lattice.visit(rooms[0])
    while rooms:
        room, move = dice.take(rooms), 0
        for _ in range(8):
            if not (moves := lattice.moves_to_unvisited(room)):
                break
            rooms.append(room)
            if move not in moves or dice.chance(60):
                move = dice.pick(moves)
            room = lattice.dig(room, move)
        else:
            rooms.append(room)


def _is_fair(board: Board) -> bool:
    moves = [to - at for at, to in pairwise(board.route(board.start, board.goal))]
    return len(moves) in FAIR_STEPS and sum(a != b for a, b in pairwise(moves)) <= FAIR_TURNS
