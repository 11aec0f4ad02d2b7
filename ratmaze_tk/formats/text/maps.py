"""Two formats from other programs that announce themselves: Moving AI's and pyamaze's."""

import re
from dataclasses import replace

from ratmaze_tk.formats.grid import NATIVE_ROLES, Grid, grid_of, no_maze, too_large
from ratmaze_tk.formats.reading import FormatError, Role
from ratmaze_tk.formats.text.drawings import thin_walled
from ratmaze_tk.formats.text.headings import wrong_size
from ratmaze_tk.formats.text.lines import Line, is_filled, lines_of
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import MAX_SIDE, Cell

_HEAD = 1000  # characters within which a format announces itself
_MOVING_AI = re.compile(r"(?im)^\s*type\s+\w+\s+((?:(?:height|width)\s+\d{1,18}\s+){2})map\b")
_TERRAIN = dict.fromkeys(".GS", Role.ROAD) | dict.fromkeys("@OTW", Role.WALL)

_PYAMAZE = re.compile(r"(?i)\bcell\W+([EWNS])\W+([EWNS])\W+([EWNS])\W+([EWNS])\b")
_ROOM = re.compile(
    r"\W*([1-9]\d{0,8})\W+([1-9]\d{0,8})"
    + r"\W+([01])(?:,0\b(?=;)|\.0+)?(?:[eE]\+0+)?" * 4
    + r"\W*"
)
_DOORS = {"E": (0, 1), "W": (0, -1), "N": (-1, 0), "S": (1, 0)}
_MAX_ROOMS = 250_000


def moving_ai(text: str) -> Grid | None:
    header = _MOVING_AI.search(text, 0, _HEAD)
    if not header:
        return None
    said = dict(re.findall(r"(height|width)\s+(\d+)", header[1].lower()))
    size = int(said.get("height", 0)), int(said.get("width", 0))
    size_line = len(text[: header.start(1) + 1].splitlines())
    if max(size) > MAX_SIDE:
        raise too_large(size_line)
    last = len(text[: header.end()].splitlines())
    grid = grid_of((n, row.strip()) for n, row in lines_of(text) if n > last and row.strip())
    if (grid.rows, grid.cols) != size:
        raise wrong_size(size_line, size, grid)
    return replace(grid, known=_TERRAIN)


def pyamaze(text: str) -> Grid | None:
    """A line a room, counted from 1, with a 1 for each side that is open."""
    header = _PYAMAZE.search(text, 0, _HEAD)
    if not header:
        return None
    last = len(text[: header.end()].splitlines())
    if text.count("\n") > _MAX_ROOMS + _HEAD:
        raise FormatError(Phrase("A list of rooms may have {n} lines at most.", n=_MAX_ROOMS))
    lines = lines_of(text, limit=_MAX_ROOMS + _HEAD)
    rooms = dict(_room(line) for line in lines if line.number > last and is_filled(line))
    if not rooms:
        raise no_maze()
    rows, cols = (max(side) + 2 for side in zip(*rooms, strict=True))
    if len(rooms) != (rows // 2) * (cols // 2):
        raise FormatError(Phrase("Some rooms are missing from the list."))
    sides = [_DOORS[side.upper()] for side in header.groups()]
    cells = bytearray(rows * cols)
    for (row, col), doors in rooms.items():
        cells[row * cols + col] = 1
        for (down, right), door in zip(sides, doors, strict=True):
            cells[(row + down) * cols + col + right] |= door == "1"
    cells[(rows - 2) * cols + cols - 2], cells[cols + 1] = 2, 3
    note = Phrase("As in pyamaze, the route runs from the bottom right to the top left.")
    return thin_walled(Grid(cols, bytes(cells), tuple(NATIVE_ROLES), notes=(note,)))


def _room(line: Line) -> tuple[Cell, tuple[str, ...]]:
    found = _ROOM.fullmatch(line.text[:200])
    if not found:
        raise FormatError(
            Phrase(
                "Line {line}: a room needs its row, its column and four sides.", line=line.number
            )
        )
    row, col = 2 * int(found[1]) - 1, 2 * int(found[2]) - 1
    if max(row, col) + 2 > MAX_SIDE:
        raise too_large(line.number)
    return (row, col), found.groups()[2:]
