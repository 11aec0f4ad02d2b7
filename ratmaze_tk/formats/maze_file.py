"""The native .maze file: a line a row, of `#` wall, `.` road, `S` start and `G` granary."""

import codecs
import io

from ratmaze_tk.formats.reading import MAX_LINES, NATIVE_ROLES, Reading
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.level import Level
from ratmaze_tk.model.maze import MAX_SIDE, ROAD, WALL, Maze


def to_maze_file(maze: Maze) -> bytes:
    return "\n".join([*maze.to_rows(), ""]).encode()


def read_maze_file(data: bytes) -> Reading | None:
    """The reading of a sound .maze file. None for anything else, a damaged one included."""
    if len(data) > MAX_SIDE * (MAX_SIDE + 8) or data.count(b"\n") > MAX_LINES:
        return None
    lines = io.BytesIO(data.removeprefix(codecs.BOM_UTF8).lstrip())  # shares the bytes
    try:
        rows = [line.rstrip().decode("ascii") for line in lines]
        while rows and not rows[-1]:
            rows.pop()
        maze = Maze.from_rows(*rows)
    except (UnicodeDecodeError, MazeError):
        return None
    roles = dict(NATIVE_ROLES)
    if WALL not in maze.cells:
        del roles["#"]
    if maze.cells.count(ROAD) == 2:
        del roles["."]
    return Reading(Level(maze), True, (), roles)
