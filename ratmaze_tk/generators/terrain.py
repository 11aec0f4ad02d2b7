"""Open ground, with no lattice of rooms: scattered blocks and caves."""

from itertools import compress
from operator import ne

from ratmaze_tk.generators.board import Board, hollow
from ratmaze_tk.generators.dice import Dice
from ratmaze_tk.model.maze import ROAD, WALL

# What a cell becomes, by how many of the nine cells in its 3 × 3 square are road.
_MAJORITY = bytes(ROAD if roads >= 5 else WALL for roads in range(256))
_MAJORITY_WITH_ROCKS = bytes(ROAD if 5 <= roads < 9 else WALL for roads in range(256))


def scatter(rows: int, cols: int, dice: Dice) -> Board:
    """Drop blocks of wall anywhere on an open floor."""
    board = Board(rows, cols, hollow(rows, cols))
    for _ in range((rows - 2) * (cols - 2) * 45 // 100):
        board.put((1 + dice.below(rows - 2)) * cols + 1 + dice.below(cols - 2), WALL)
    _join_up(board, dice)
    return board


def caves(rows: int, cols: int, dice: Dice) -> Board:
    """Begin with noise, and let each cell take after the majority round it, three times over."""
    floor = hollow(rows, cols)
    board = Board(rows, cols, bytes(inside and dice.chance(53) for inside in floor))
    for rule in (_MAJORITY_WITH_ROCKS, _MAJORITY_WITH_ROCKS, _MAJORITY):  # rocks break up halls
        smooth = _roads_around(board, floor).translate(rule)
        for cell in compress(range(len(floor)), map(ne, board.cells, smooth)):
            if floor[cell]:
                board.flip(cell)
    _join_up(board, dice)
    return board


def _roads_around(board: Board, floor: bytes) -> bytes:
    """For every cell, how many of the nine in its 3 × 3 square are road.

    The board is read as one huge number with a digit a cell, so shifted copies add up at once.
    The outer ring counts as road, or else rock would grow thick along it.
    """
    ring = floor.translate(bytes.maketrans(b"\0\1", b"\1\0"))
    digits, row = int.from_bytes(board.cells, "big") + int.from_bytes(ring, "big"), 8 * board.cols
    threes = (digits << 8) + digits + (digits >> 8)
    nines = (threes << row) + threes + (threes >> row)
    return nines.to_bytes(len(floor) + board.cols + 1, "big")[-len(floor) :]


def _join_up(board: Board, dice: Dice) -> None:
    """Dig from every pocket that is cut off, until all roads are joined."""
    top_left = board.cols + 1  # with the granary, it brings road to all four edges
    for cell in (board.start, board.goal, top_left):
        board.put(cell, ROAD)
    cut_off = board.cells.copy()
    _flood(board, cut_off, board.start)
    pocket = 0
    while (pocket := cut_off.find(ROAD, pocket)) >= 0:
        cell = pocket
        while cut_off[cell] or board.cells[cell] == WALL:
            board.put(cell, ROAD)
            cut_off[cell] = True
            cell += _move_towards_start(board, cell, dice)
        _flood(board, cut_off, pocket)


def _move_towards_start(board: Board, cell: int, dice: Dice) -> int:
    cols = board.cols
    down, right = board.start // cols - cell // cols, board.start % cols - cell % cols
    if dice.below(abs(down) + abs(right)) < abs(down):
        return cols if down > 0 else -cols
    return 1 if right > 0 else -1


def _flood(board: Board, cut_off: bytearray, source: int) -> None:
    """Strike off every cell that can be reached from the source."""
    cut_off[source] = False
    wave = [source]
    while wave:
        last, wave = wave, []
        for cell in last:
            for move in board.moves:
                if cut_off[neighbour := cell + move]:
                    cut_off[neighbour] = False
                    wave.append(neighbour)
