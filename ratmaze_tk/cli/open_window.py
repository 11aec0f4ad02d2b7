"""`ratmaze [FILE]`: open the window."""

import argparse
import os
from pathlib import Path

from ratmaze_tk.cli import streams
from ratmaze_tk.cli.arguments import new_parser
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.version import VERSION

_COMMANDS = {
    "solve": Phrase("find the shortest route, and count all routes"),
    "generate": Phrase("make a random maze"),
    "convert": Phrase("write a maze in another format"),
}
_NO_TKINTER = Phrase(
    "The window needs tkinter, which this Python lacks: install python3-tk on Linux or python-tk "
    "with Homebrew, or tick “tcl/tk” in the Windows installer. The commands work without it."
)


def main(arguments: list[str], language: str | None) -> int:
    parser = _parser()
    options, others = parser.parse_known_args(arguments)
    if options.file and _meant_as_command(options.file):
        text = tr("“{text}” is not a command. Use solve, generate or convert.", text=options.file)
        parser.error(text)
    if unknown := [other for other in others if other.startswith("-")]:
        parser.error(tr("unrecognized arguments: %s") % " ".join(unknown))
    if options.version:
        return _print_version()
    if others:  # several files were dropped on the program
        streams.tell(tr("The window shows one maze, so only {file} is opened.", file=options.file))
    try:
        from ratmaze_tk.view.launch import run
    except ImportError as error:
        if "tkinter" not in f"{error.name} {error}":  # systems differ in how they say it
            raise
        raise MazeError(_NO_TKINTER) from error
    return run(Path(options.file) if options.file else None, language)


def _meant_as_command(word: str) -> bool:
    """Any other name is the window's to open or to complain of: there may be no terminal."""
    return word.isalpha() and not os.path.exists(word)  # noqa: PTH110 (Path raises on a long name)


def _parser() -> argparse.ArgumentParser:
    listed = (f"  {name:<16}{summary}" for name, summary in _COMMANDS.items())
    parser = new_parser(
        "ratmaze",
        "[FILE]",
        tr("Rat Maze: a maze game and workbench. Without a command, it opens the window."),
        "\n".join([tr("commands (ratmaze COMMAND --help says more):"), *listed]),
    )
    parser.add_argument("file", metavar="FILE", nargs="?", help=tr("a maze to open"))
    parser.add_argument(
        "--version", action="store_true", help=tr("show the version and which counter is in use")
    )
    return parser


def _print_version() -> int:
    from ratmaze_tk.counting import ENGINE

    line = tr("Rat Maze {version} (route counter: {engine})", version=VERSION, engine=ENGINE)
    streams.write(line + "\n")
    return streams.Exit.DONE
