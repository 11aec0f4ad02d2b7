"""The game's own random maze: long corridors, tempting wrong turns and a choice of routes."""

from collections.abc import Sequence
from itertools import pairwise

from ratmaze_tk.generators.board import Board, solid
from ratmaze_tk.generators.dice import Dice
from ratmaze_tk.generators.fitting import perfect_maze
from ratmaze_tk.generators.lattice import Lattice
from ratmaze_tk.generators.loops import add_loops, walls_to_break

GAME_SIZE = (20, 20)
FAIR_STEPS = range(28, 37)
FAIR_TURNS = range(6, 13)
FEWEST_FORKS = 4
ROUTE_DOORS = (14, 16)  # a door is two steps, and stretching the lattice may add a few


def classic(rows: int, cols: int, loops: int, dice: Dice) -> Board:
    if (rows, cols) == GAME_SIZE:
        return _fair_deal(loops, dice)
    # A small maze is often solved at a glance, so deal several and keep the longest way round.
    deals = (_any_deal(rows, cols, loops, dice) for _ in range(min(12, 1 + 40_000 // rows // cols)))
    return max(deals, key=lambda board: len(board.route(board.start, board.goal)))


def _fair_deal(loops: int, dice: Dice) -> Board:
    """Deal again and again, until the game's last level is hard but fair."""
    while True:
        board = perfect_maze(_route_then_corridors, solid, *GAME_SIZE, dice)
        if _is_fair(board):
            for wall in walls_to_break(board, loops, dice):
                board.flip(wall)
                if not _is_fair(board):
                    board.take_back()
            if not loops or _has_second_route(board):
                return board


def _any_deal(rows: int, cols: int, loops: int, dice: Dice) -> Board:
    board = perfect_maze(_corridors, solid, rows, cols, dice)
    add_loops(board, loops, dice)
    return board


def _corridors(lattice: Lattice, dice: Dice) -> None:
    room = lattice.any_room(dice)
    lattice.visit(room)
    _branch_out(lattice, dice, [room], longest=24)


def _route_then_corridors(lattice: Lattice, dice: Dice) -> None:
    while not (route := _plan_route(lattice, dice)):
        pass
    lattice.visit(lattice.start)
    for room, beyond in pairwise(route):
        lattice.dig(room, (beyond - room) // 2)
    _branch_out(lattice, dice, route, longest=6)


def _plan_route(lattice: Lattice, dice: Dice) -> list[int] | None:
    """Wander from room to room, but never too far to reach the granary in time. None if stuck."""
    route, move = [lattice.start], 0
    for doors_left in reversed(range(dice.pick(ROUTE_DOORS))):
        moves = [
            move
            for move in lattice.moves_to_unvisited(route[-1])
            if (room := route[-1] + 2 * move) not in route
            and sum(divmod(lattice.goal - room, lattice.cols)) <= 2 * doors_left
        ]
        if not moves:
            return None
        move = _steer(move, moves, dice)
        route.append(route[-1] + 2 * move)
    return route


def _branch_out(lattice: Lattice, dice: Dice, rooms: list[int], longest: int) -> None:
    """Dig corridors from any of these rooms, and from the new ones, until no room is left."""
    while rooms:
        room, move = dice.take(rooms), 0
        for _ in range(longest):
            if not (moves := lattice.moves_to_unvisited(room)):
                break
            rooms.append(room)
            move = _steer(move, moves, dice)
            room = lattice.dig(room, move)
        else:
            rooms.append(room)


def _steer(last: int, moves: Sequence[int], dice: Dice) -> int:
    """Any of the moves, with a liking for straight on."""
    return last if last in moves and dice.chance(30) else dice.pick(moves)


def _is_fair(board: Board) -> bool:
    """Whether the shortest route is neither too easy nor too hard."""
    route = board.route(board.start, board.goal)
    moves = [to - cell for cell, to in pairwise(route)]
    turns = sum(before != after for before, after in pairwise(moves))
    forks = sum(board.roads_beside(cell) > 2 for cell in route[:-1])
    tempting = any(  # the route turns away from the granary where a side road leads towards it
        move < 0 and board.cells[cell + towards] and cell + towards not in route
        for cell, move in zip(route, moves, strict=False)
        for towards in (board.cols, 1)
    )
    return len(moves) in FAIR_STEPS and turns in FAIR_TURNS and forks >= FEWEST_FORKS and tempting


def _has_second_route(board: Board) -> bool:
    """Whether some side road leaves the shortest route and comes back to it well further on."""
    route = board.route(board.start, board.goal)
    left_at = {cell: step for step, cell in enumerate(route)}
    for step, fork in enumerate(route):
        stack = [fork]
        while stack:
            cell = stack.pop()
            for neighbour in (cell + move for move in board.moves if board.cells[cell + move]):
                if neighbour not in left_at:
                    left_at[neighbour] = step
                    stack.append(neighbour)
                elif left_at[neighbour] >= step + 6:
                    return True
    return False
