"""Bring a maze into a grade by hill climbing: move one door at a time, and keep what helps.

Shutting a door parts the roads in two, and opening any wall between the parts joins them again.
So the maze stays connected, and a perfect maze stays perfect.
"""

from math import isqrt

from ratmaze_tk.generators.difficulty import GRADES, Grade, measure_difficulty
from ratmaze_tk.generators.stable_random import StableRandom
from ratmaze_tk.generators.tile_grid import TileGrid
from ratmaze_tk.model.maze import ROAD
from ratmaze_tk.search.padded_grid import flood_fill

_MOST_MOVES = 400
_CELLS_SEARCHED = 300_000  # in all, once the route's length is right and only the score is off
_FEWEST_TRIES = 20  # at bettering the route's length, however large the maze


def steer(grid: TileGrid, grade: Grade, on_lattice: bool, rng: StableRandom) -> None:
    """Reach the grade's length of route, and then its scores, or come as near as may be."""
    steps = _steps_to_aim_for(grid, grade)

    def misses() -> tuple[int, int]:
        difficulty = measure_difficulty(grid.to_maze())
        assert difficulty is not None
        return _miss(difficulty.steps, steps), _miss(difficulty.score, grade.scores)

    best, patience = misses(), _CELLS_SEARCHED // len(grid.cells)
    tries, failures = max(patience, _FEWEST_TRIES), 0  # a long shape has no short route
    for _ in range(_MOST_MOVES):
        patience -= not best[0]
        failures += bool(best[0])
        if best == (0, 0) or patience < 0 or failures > tries:
            return
        before = len(grid.flips)
        if _move_door(grid, steps, bool(best[0]), on_lattice, rng) and (now := misses()) <= best:
            best, failures = now, 0 if now[0] < best[0] else failures
            continue
        while len(grid.flips) > before:
            grid.undo_flip()


def _steps_to_aim_for(grid: TileGrid, grade: Grade) -> range:
    """The grade's own lengths, unless the maze is too large or too small for them."""
    rank = list(GRADES).index(grade.name)
    roads = (grid.rows - 2) * (grid.cols - 2) // 2
    if 2 * grid.cells.count(ROAD) < 3 * roads // 2:  # a shape, which leaves much of the grid out
        roads = grid.cells.count(ROAD)
    least = 2 * isqrt(2 * roads) * (10 + 3 * rank) // 10
    most = roads * (32 + 4 * rank) // 100
    if least <= grade.steps.start <= most:
        return grade.steps
    low = least if grade.steps.start < least else max(most, grid.rows + grid.cols - 6)
    return range(low, low * 29 // 20 + 1)


def _miss(value: int, band: range) -> int:
    return max(band.start - value, value - band[-1], 0)


def _move_door(
    grid: TileGrid, steps: range, on_route: bool, on_lattice: bool, rng: StableRandom
) -> bool:
    """Shut a door, and open the wall that best suits `steps`. False if the roads stay parted."""
    cells, cols = grid.cells, grid.cols

    def way_through(cell: int) -> int:
        """The move that passes through a cell which is, or could be, a door. Else 0."""
        if not grid.inside(cell) or (on_lattice and not sum(divmod(cell, cols)) % 2):
            return 0
        sideways, upright = (
            cells[cell - 1] + cells[cell + 1],
            cells[cell - cols] + cells[cell + cols],
        )
        return {(2, 0): 1, (0, 2): cols}.get((sideways, upright), 0)

    places = grid.route(grid.start, grid.goal) if on_route or rng.chance(50) else range(len(cells))
    tried = (rng.choice(places) for _ in range(40))
    ends = grid.start, grid.goal
    door = next(
        (cell for cell in tried if cells[cell] and cell not in ends and way_through(cell)), 0
    )
    if not door:
        return False
    sides = door - way_through(door), door + way_through(door)
    grid.flip(door)
    near = _distances(grid, grid.start)
    if not (cut_off := [side for side in sides if side not in near]):
        return True  # the door was on a loop
    parts_ends = grid.goal not in near
    far = _distances(grid, grid.goal if parts_ends else cut_off[0])
    misses = {
        cell + move: _miss(near[beyond] + 2 + distance, steps) if parts_ends else 0
        for cell, distance in far.items()
        for move in grid.moves
        if (beyond := cell + 2 * move) in near
        and cell + move != door
        and way_through(cell + move) == abs(move)
    }
    if misses:
        least = min(misses.values())
        grid.flip(rng.choice([wall for wall, miss in misses.items() if miss == least]))
    return bool(misses)


def _distances(grid: TileGrid, source: int) -> dict[int, int]:
    unseen = grid.cells + bytes(grid.cols)  # a look past a gap, above or below, finds this wall
    layers = flood_fill(unseen, source, grid.moves)
    return {cell: distance for distance, layer in enumerate(layers) for cell in layer}
