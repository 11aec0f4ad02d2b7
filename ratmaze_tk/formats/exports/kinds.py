"""The formats that a maze can be written in. Each reads back as the same maze."""

from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import PurePath

from ratmaze_tk.formats.exports.svg import to_svg
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import ROAD, WALL, Maze
from ratmaze_tk.model.route import Route

_DIGITS = bytes.maketrans(bytes([WALL, ROAD]), b"10")


@dataclass(frozen=True)
class Export:
    name: str
    label: Phrase
    suffix: str
    shows_route: bool


EXPORTS = (
    Export("maze", Phrase("Rat Maze file"), ".maze", shows_route=False),
    Export("txt", Phrase("0/1 text"), ".txt", shows_route=False),
    Export("csv", Phrase("CSV table"), ".csv", shows_route=False),
    Export("c", Phrase("C array"), ".c", shows_route=False),
    Export("png", Phrase("PNG picture"), ".png", shows_route=True),
    Export("svg", Phrase("SVG picture"), ".svg", shows_route=True),
)


def export_for(path: str | PathLike[str]) -> Export:
    """The export that a file name asks for by its suffix."""
    name = PurePath(path).name
    for export in EXPORTS:
        if name.lower().endswith(export.suffix):
            return export
    suffixes = ", ".join(export.suffix for export in EXPORTS)
    raise MazeError(
        Phrase("The name {name} must end in one of {suffixes}.", name=name, suffixes=suffixes)
    )


def encode(maze: Maze, name: str = "maze", route: Route | None = None) -> bytes:
    """The file for the export of that name. Only the pictures show the route."""
    match name:
        case "maze":
            return "\n".join([*maze.to_rows(), ""]).encode()
        case "txt" | "csv":
            rows = _digit_rows(maze, b" " if name == "txt" else b",")
            return b"\n".join([*rows, *_footnote(maze), b""])
        case "c":
            return _c_array(maze)
        case "png":
            from ratmaze_tk.formats.exports.png import to_png

            return to_png(maze, route)
        case "svg":
            return to_svg(maze, route)
    raise KeyError(name)


def _digit_rows(maze: Maze, separator: bytes) -> Iterator[bytes]:
    """As in textbooks, 1 is a wall."""
    row = bytearray(separator * (2 * maze.cols - 1))
    for at in range(0, len(maze.cells), maze.cols):
        row[::2] = maze.cells[at : at + maze.cols].translate(_DIGITS)
        yield bytes(row)


def _footnote(maze: Maze) -> list[bytes]:
    """Only where the digits do not tell all, and last, where a program that reads them stops."""
    ends = maze.index(maze.start), maze.index(maze.goal)
    if maze.has_outer_wall and ends == (maze.cells.index(ROAD), maze.cells.rindex(ROAD)):
        return []
    return [
        b"# 1 is a wall. Row and column from 0: start %d %d goal %d %d" % (*maze.start, *maze.goal)
    ]


def _c_array(maze: Maze) -> bytes:
    return b"\n".join(
        [
            b"/* 1 is a wall and 0 is a road. The ends are {row, column}, counted from 0. */",
            b"int maze[%d][%d] = {" % (maze.rows, maze.cols),
            *(b"    {%b}," % row for row in _digit_rows(maze, b",")),
            b"};",
            b"int start[2] = {%d, %d};" % maze.start,
            b"int goal[2] = {%d, %d};\n" % maze.goal,
        ]
    )
