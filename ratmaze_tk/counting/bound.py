"""A proven lower bound, for boards too large even for an estimate.

Take any one route, and lay square tiles over the board. Where the route first crosses a tile, it
may cross by any other way inside that tile that keeps off the rest of the route. The choices in
different tiles cannot clash, so their numbers multiply.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import groupby

from ratmaze_tk.counting.exact import ExactCount
from ratmaze_tk.counting.work import Work
from ratmaze_tk.model.maze import WALL, Cell, Maze
from ratmaze_tk.search.padded_grid import PaddedGrid

_TILE_SIDES = (3, 6, 8)
_TILE_MEMORY = 100_000_000
_PAUSE_EVERY = 2000


def lower_bounds(maze: Maze) -> Iterator[int | None]:
    """Numbers that the count is sure to reach. None is a pause."""
    route = yield from _any_route(PaddedGrid.of(maze))
    off_route = bytearray(maze.cells)
    for number, cell in enumerate(route):
        off_route[maze.index(cell)] = WALL
        if not number % _PAUSE_EVERY:
            yield None
    for side in _TILE_SIDES:
        bound = 1
        known: dict[Maze, int] = {}  # on an open board most tiles are alike
        for tile in _tiles(maze, route, off_route, side):
            if tile not in known:
                count = ExactCount(tile, _TILE_MEMORY)
                yield from count.prepare()
                known[tile] = yield from count.complete()
            bound *= known[tile]
            yield bound


def _tiles(maze: Maze, route: Sequence[Cell], off_route: bytearray, side: int) -> Iterator[Maze]:
    """Each tile as a little maze, from where the route first enters it to where that leaves."""

    def corner_of(cell: Cell) -> Cell:
        """The tiles are laid so that the start is in the middle of one."""
        row, col = (
            at - (at - start + side // 2) % side for at, start in zip(cell, maze.start, strict=True)
        )
        return row, col

    crossed = set()
    for (top, left), stretch in groupby(route, corner_of):
        crossing = list(stretch)
        if (top, left) in crossed or len(crossing) < 2:
            continue
        crossed.add((top, left))
        square = [(top + row, left + col) for row in range(side) for col in range(side)]
        cells = bytes(
            cell in crossing or (cell in maze and off_route[maze.index(cell)]) for cell in square
        )
        first, last = ((row - top, col - left) for row, col in (crossing[0], crossing[-1]))
        yield Maze(side, side, cells, first, last)


def _any_route(ground: PaddedGrid) -> Work[list[Cell]]:
    """Always press on from the cell nearest the granary: across open ground that is very quick."""
    cells, moves, width = ground.cells, ground.moves, ground.width
    goal_row, goal_col = divmod(ground.goal, width)
    reached_by = bytearray(len(cells))  # the number of the move, from 1
    reached_by[ground.start] = 1
    waiting, tried = [(0, ground.start)], 0
    while not reached_by[ground.goal]:
        if not waiting:
            return []
        _, here = heappop(waiting)
        for number, move in enumerate(moves, 1):
            if cells[there := here + move] and not reached_by[there]:
                reached_by[there] = number
                row, col = divmod(there, width)
                heappush(waiting, ((row - goal_row) ** 2 + (col - goal_col) ** 2, there))
        if not (tried := tried + 1) % _PAUSE_EVERY:
            yield
    route, here = [ground.cell(ground.goal)], ground.goal
    while here != ground.start:
        here -= moves[reached_by[here] - 1]
        route.append(ground.cell(here))
        if not len(route) % _PAUSE_EVERY:
            yield
    return route[::-1]
