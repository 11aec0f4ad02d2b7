"""The files that commands read and write. The name - stands for standard input or output."""

import argparse
import glob
import sys
from pathlib import Path

from ratmaze_tk import formats
from ratmaze_tk.cli import arguments, streams
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.storage.atomic import write_atomically

STANDARD = "-"
_SHELL_EXPANDS_WILDCARDS = sys.platform != "win32"


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(tr("overriding what is guessed about a file")).add_argument
    add("--wall", metavar="SYMBOLS", help=tr("the symbols that are wall"))
    add("--start", metavar="R,C", type=arguments.cell, help=tr("the rat's row and column, from 0"))
    add("--goal", metavar="R,C", type=arguments.cell, help=tr("the granary's row and column"))


def expanded(names: list[str]) -> list[str]:
    """Windows leaves * and ? to the program. A pattern that fits nothing stays, to be reported."""
    if _SHELL_EXPANDS_WILDCARDS:
        return names
    return [match for name in names for match in _matches(name) or [name]]


def _matches(name: str) -> list[str]:
    if "*" not in name and "?" not in name:
        return []
    matches = glob.glob(name.replace("[", "[[]"))  # noqa: PTH207 (Path.glob has no absolute form)
    return sorted(match for match in matches if Path(match).is_file())


def read(name: str, options: argparse.Namespace) -> formats.Reading:
    """Read a maze, and say on standard error what was assumed."""
    hints = formats.Hints(options.wall, options.start, options.goal)
    try:
        if name == STANDARD:
            reading = formats.parse(sys.stdin.buffer.read(formats.MAX_BYTES + 1), hints)
        else:
            reading = formats.load(name, hints)
    except formats.AmbiguousError as error:
        advice = Phrase("{problem} If that is right, add {flag}", problem=error, flag=error.flag)
        raise MazeError(advice) from error
    for note in reading.notes:
        streams.tell(f"{name}: {note}")
    return reading


def write(name: str, data: bytes) -> None:
    if name == STANDARD:
        streams.write_bytes(data)
    else:
        write_atomically(Path(name), data)
