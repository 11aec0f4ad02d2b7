"""From a file to a maze."""

from os import PathLike
from pathlib import Path

from ratmaze_tk.formats.reading import NO_HINTS, FormatError, Hints, Reading, Role
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import Maze


def read_bytes(path: str | PathLike[str]) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        message = Phrase("The file cannot be read: {cause}.", cause=error.strerror)
        raise FormatError(message) from error


def load(path: str | PathLike[str], hints: Hints = NO_HINTS) -> Reading:
    return parse(read_bytes(path), hints)


def parse(data: bytes, hints: Hints = NO_HINTS) -> Reading:
    try:
        maze = Maze.from_rows(*data.decode(errors="replace").split())
    except MazeError as error:
        raise FormatError(error.message) from error
    return Reading(maze, True, (), dict(zip("#.SG", Role, strict=True)))
