"""From a file to a maze. The content tells the format; the name plays no part."""

import codecs
import io
import os
from pathlib import Path

from ratmaze_tk.formats.exports.svg import own_svg
from ratmaze_tk.formats.grid import NATIVE_ROLES, Grid, no_maze
from ratmaze_tk.formats.meaning.verdict import interpret
from ratmaze_tk.formats.reading import NO_HINTS, FormatError, Hints, Reading
from ratmaze_tk.formats.symbols import MARKS
from ratmaze_tk.formats.text.classic import classic_binary
from ratmaze_tk.formats.text.lines import MAX_LINES, decode
from ratmaze_tk.formats.text.literals import literal
from ratmaze_tk.formats.text.maps import moving_ai, pyamaze
from ratmaze_tk.formats.text.page import page
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import MAX_SIDE, Maze

MAX_BYTES = 50 << 20
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def load(path: str | os.PathLike[str], hints: Hints = NO_HINTS) -> Reading:
    return parse(read_bytes(path), hints)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file's content. The messages leave it to the caller to name the file."""
    try:
        if Path(path).is_dir():
            raise FormatError(Phrase("This is a folder, not a file."))
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            _check_length(size)
            data = file.read() if size else file.read(MAX_BYTES + 1)  # a pipe has no size
    except FileNotFoundError as error:
        raise FormatError(Phrase("There is no such file.")) from error
    except PermissionError as error:
        message = Phrase("The file is locked by another program, or you may not read it.")
        raise FormatError(message) from error
    except OSError as error:
        message = Phrase("The file cannot be read: {cause}.", cause=error.strerror)
        raise FormatError(message) from error
    _check_length(len(data))
    return data


def parse(data: bytes, hints: Hints = NO_HINTS) -> Reading:
    _check_length(len(data))
    maze = _native(data)
    if maze is None or hints != NO_HINTS:
        reading = interpret(_grid(data), hints)
        if reading.maze != maze:
            return reading
    assert maze is not None
    roles = dict(NATIVE_ROLES)
    if 0 not in maze.cells:
        del roles["#"]
    if maze.cells.count(1) == 2:
        del roles["."]
    return Reading(maze, True, (), roles)


def _check_length(length: int, limit: int = MAX_BYTES) -> None:
    if length > limit:
        raise FormatError(Phrase("The file is too large. The limit is {n} MB.", n=limit >> 20))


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


def _grid(data: bytes) -> Grid:
    if _is_picture(data):
        from ratmaze_tk.formats.pictures.reader import picture

        return picture(data)
    if data.startswith(_WORKBOOKS):
        raise FormatError(
            Phrase(
                "Workbooks and archives cannot be read. Save as CSV, or copy and paste the cells."
            )
        )
    if grid := classic_binary(data):
        return grid
    if b"\xf0\x9f" in data:  # one emoji makes Python keep four bytes for every character
        _check_length(len(data), MAX_BYTES // 5)
    text = decode(data)
    grid = own_svg(text) or moving_ai(text) or pyamaze(text) or literal(text) or page(text)
    has_ends = grid.known or grid.said_ends or not MARKS.isdisjoint(grid.symbols)
    if min(grid.rows, grid.cols) == 1 and not has_ends:
        raise no_maze()  # a mere list
    return grid


def _is_picture(data: bytes) -> bool:
    bitmap = data.startswith(b"BM") and 0 in data[:18]
    return bitmap or data.startswith((b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff"))
