"""What the editor does to a level.

The start and the granary always stay on plain road. Mud and items stay until a wall or an end
takes their cell. Wherever it is an argument, `locked` keeps the outer wall.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ratmaze_tk.model.level import Item, Level
from ratmaze_tk.model.maze import ROAD, WALL, Cell, Maze, check_size

SMALLEST_SIDE = 5
_INVERTED = bytes.maketrans(bytes([WALL, ROAD]), bytes([ROAD, WALL]))
_ROAD_MASK = bytes.maketrans(bytes([WALL, ROAD]), b"\x00\xff")
_AT_LEAST_ONE = bytes.maketrans(b"\0", b"\1")


def blank(rows: int, cols: int) -> Maze:
    """An empty walled room, with the rat in the centre and the granary at the bottom right."""
    check_size(rows, cols, SMALLEST_SIDE)
    cells = bytearray([ROAD]) * (rows * cols)
    return _build_maze(cells, cols, (rows // 2, cols // 2), (rows - 2, cols - 2), walled=True)


def paint(level: Level, stroke: Iterable[Cell], value: int, locked: bool) -> Level:
    """Make some cells WALL or ROAD. If none changes, the result is the same object."""
    maze = level.maze
    free = {cell for cell in stroke if cell in maze and not (locked and maze.on_edge(cell))}
    free -= {maze.start, maze.goal}
    changed = {cell for cell in free if maze.cells[maze.index(cell)] != value}
    return _patch(level, changed, value, maze.start, maze.goal) if changed else level


def move_ends(level: Level, start: Cell, goal: Cell) -> Level:
    """Move the ends to these cells of the maze. Whatever one lands on becomes plain road."""
    return _patch(level, {start, goal}, ROAD, start, goal)


def fill(level: Level, value: int, locked: bool) -> Level:
    """Make every cell WALL or ROAD."""
    maze = level.maze
    cells = bytearray([value]) * len(maze.cells)
    return _refit(level, _build_maze(cells, maze.cols, maze.start, maze.goal, locked), level.costs)


def invert(level: Level, locked: bool) -> Level:
    """Swap wall and road."""
    maze = level.maze
    cells = bytearray(maze.cells.translate(_INVERTED))
    return _refit(level, _build_maze(cells, maze.cols, maze.start, maze.goal, locked), level.costs)


def resize(level: Level, rows: int, cols: int) -> Level:
    """Keep the top left. New cells are road, and an outer wall moves to the new edge."""
    check_size(rows, cols, SMALLEST_SIDE)
    maze = level.maze
    ring = int(maze.has_outer_wall)

    def crop_and_pad(grid: bytes, padding: int) -> bytearray:
        resized = bytearray([padding]) * (rows * cols)
        width = min(cols, maze.cols - ring)
        for row in range(min(rows, maze.rows - ring)):
            first = maze.index((row, 0))
            resized[row * cols : row * cols + width] = grid[first : first + width]
        return resized

    def clamp(cell: Cell) -> Cell:
        return min(cell[0], rows - 1 - ring), min(cell[1], cols - 1 - ring)

    start, goal = clamp(maze.start), clamp(maze.goal)
    if start == goal:  # both were pushed against the new edge, so the centre is free
        start = ((rows - 1) // 2, (cols - 1) // 2)
    resized = _build_maze(crop_and_pad(maze.cells, ROAD), cols, start, goal, walled=bool(ring))
    return _refit(level, resized, level.costs and bytes(crop_and_pad(level.costs, 1)))


def line(first: Cell, last: Cell) -> Iterator[Cell]:
    """The cells from first to last, each sharing a side with the next: a rat can walk them."""
    (row, col), tall, wide = first, abs(last[0] - first[0]), abs(last[1] - first[1])
    yield first
    while (row, col) != last:
        # Cross whichever cell border the straight line meets next.
        if (2 * abs(row - first[0]) + 1) * wide < (2 * abs(col - first[1]) + 1) * tall:
            row += 1 if last[0] > row else -1
        else:
            col += 1 if last[1] > col else -1
        yield row, col


def _patch(level: Level, cells: set[Cell], value: int, start: Cell, goal: Cell) -> Level:
    """Make these cells plain WALL or ROAD. No other cell is read."""
    index = level.maze.index
    maze = level.maze.patched({index(cell): value for cell in cells}, start, goal)
    costs = {index(cell): 1 for cell in cells if level.cost(cell) > 1}
    return level.patched(maze, costs, _items_that_fit(level, maze))


def _refit(level: Level, maze: Maze, costs: bytes) -> Level:
    """The level on another maze, with those of `costs` and of its items that lie on free road."""
    if costs:
        mask = bytearray(maze.cells.translate(_ROAD_MASK))
        mask[maze.index(maze.start)] = mask[maze.index(maze.goal)] = 0
        # One AND of two long integers does every cell at once.
        masked = int.from_bytes(costs, "little") & int.from_bytes(mask, "little")
        costs = masked.to_bytes(len(costs), "little").translate(_AT_LEAST_ONE)
    return replace(level, maze=maze, costs=costs, items=_items_that_fit(level, maze))


def _items_that_fit(level: Level, maze: Maze) -> tuple[Item, ...]:
    ends = maze.start, maze.goal
    return tuple(item for item in level.items if maze.is_road(item.cell) and item.cell not in ends)


def _build_maze(cells: bytearray, cols: int, start: Cell, goal: Cell, walled: bool) -> Maze:
    rows = len(cells) // cols
    if walled:
        cells[:cols] = cells[-cols:] = bytes([WALL]) * cols
        cells[::cols] = cells[cols - 1 :: cols] = bytes([WALL]) * rows
    for row, col in (start, goal):
        cells[row * cols + col] = ROAD
    return Maze(rows, cols, bytes(cells), start, goal)
