"""What the editor does to a maze. The start and the granary always stay on road."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from ratmaze_tk.model.maze import ROAD, WALL, Cell, Maze, check_size

SMALLEST_SIDE = 5
_INVERTED = bytes.maketrans(bytes([WALL, ROAD]), bytes([ROAD, WALL]))


def blank(rows: int, cols: int) -> Maze:
    """An empty walled room, with the rat in the centre and the granary at the bottom right."""
    check_size(rows, cols, SMALLEST_SIDE)
    cells = bytearray([ROAD]) * (rows * cols)
    return _made(cells, cols, (rows // 2, cols // 2), (rows - 2, cols - 2), walled=True)


def painted(maze: Maze, stroke: Iterable[Cell], value: int, locked: bool) -> Maze:
    """`locked` keeps the outer wall, here and below."""
    free = {cell for cell in stroke if cell in maze and not (locked and maze.on_edge(cell))}
    indexes = sorted(map(maze.index, free - {maze.start, maze.goal}))
    changes = [index for index in indexes if maze.cells[index] != value]
    if not changes:
        return maze
    # Joining the stretches between the changes copies a large maze once, not twice.
    cells, ends = memoryview(maze.cells), [-1, *changes, len(maze.cells)]
    stretches = (cells[first + 1 : last] for first, last in pairwise(ends))
    return replace(maze, cells=bytes([value]).join(stretches))


def filled(maze: Maze, value: int, locked: bool) -> Maze:
    return _made(bytearray([value]) * len(maze.cells), maze.cols, maze.start, maze.goal, locked)


def inverted(maze: Maze, locked: bool) -> Maze:
    cells = bytearray(maze.cells.translate(_INVERTED))
    return _made(cells, maze.cols, maze.start, maze.goal, locked)


def with_ends(maze: Maze, start: Cell, goal: Cell) -> Maze:
    """Move the ends. A wall that one lands on becomes road."""
    return replace(painted(maze, (start, goal), ROAD, locked=False), start=start, goal=goal)


def resized(maze: Maze, rows: int, cols: int) -> Maze:
    """Keep the top left. New cells are road, and an outer wall moves to the new edge."""
    check_size(rows, cols, SMALLEST_SIDE)
    ring = int(maze.has_outer_wall)
    cells = bytearray([ROAD]) * (rows * cols)
    width = min(cols, maze.cols - ring)
    for row in range(min(rows, maze.rows - ring)):
        first = maze.index((row, 0))
        cells[row * cols : row * cols + width] = maze.cells[first : first + width]

    def inside(cell: Cell) -> Cell:
        return min(cell[0], rows - 1 - ring), min(cell[1], cols - 1 - ring)

    start, goal = inside(maze.start), inside(maze.goal)
    if start == goal:  # both were pushed against the new edge, so the centre is free
        start = ((rows - 1) // 2, (cols - 1) // 2)
    return _made(cells, cols, start, goal, walled=bool(ring))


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


def _made(cells: bytearray, cols: int, start: Cell, goal: Cell, walled: bool) -> Maze:
    rows = len(cells) // cols
    if walled:
        cells[:cols] = cells[-cols:] = bytes([WALL]) * cols
        cells[::cols] = cells[cols - 1 :: cols] = bytes([WALL]) * rows
    for row, col in (start, goal):
        cells[row * cols + col] = ROAD
    return Maze(rows, cols, bytes(cells), start, goal)
