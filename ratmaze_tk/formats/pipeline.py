"""From a file to a maze. The content tells the format; the name plays no part."""

import codecs
import io
import os

from ratmaze_tk.formats.files import check_length, read_bytes
from ratmaze_tk.formats.grid import NATIVE_ROLES
from ratmaze_tk.formats.reading import NO_HINTS, Hints, Reading
from ratmaze_tk.formats.text.lines import MAX_LINES
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import MAX_SIDE, Maze


def load(path: str | os.PathLike[str], hints: Hints = NO_HINTS) -> Reading:
    return parse(read_bytes(path), hints)


def parse(data: bytes, hints: Hints = NO_HINTS) -> Reading:
    check_length(len(data))
    maze = _native(data)
    if maze is None or hints != NO_HINTS:
        # Imported late: most runs need none of these readers, and every start would pay for them.
        from ratmaze_tk.formats.detection import find_grid
        from ratmaze_tk.formats.meaning.verdict import interpret

        reading = interpret(find_grid(data), hints)
        if reading.maze != maze:
            return reading
    assert maze is not None
    roles = dict(NATIVE_ROLES)
    if 0 not in maze.cells:
        del roles["#"]
    if maze.cells.count(1) == 2:
        del roles["."]
    return Reading(maze, True, (), roles)


def _native(data: bytes) -> Maze | None:
    """A sound .maze needs no guess. Anything else, damaged ones too, takes the long way."""
    if len(data) > MAX_SIDE * (MAX_SIDE + 8) or data.count(b"\n") > MAX_LINES:
        return None
    lines = io.BytesIO(data.removeprefix(codecs.BOM_UTF8).lstrip())  # shares the bytes
    try:
        rows = [line.rstrip().decode("ascii") for line in lines]
        while rows and not rows[-1]:
            rows.pop()
        return Maze.from_rows(*rows)
    except (UnicodeDecodeError, MazeError):
        return None
