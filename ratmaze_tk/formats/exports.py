"""The formats that a maze can be written in. Each reads back as the same maze."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import PurePath

from ratmaze_tk.formats.maze_file import to_maze_file
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import ROAD, WALL, Maze
from ratmaze_tk.model.route import Route

_DIGITS = bytes.maketrans(bytes([WALL, ROAD]), b"10")


@dataclass(frozen=True)
class Export:
    """A format that can be written. The menus and the command line list these."""

    name: str
    label: Phrase
    suffix: str
    write: Callable[[Maze, Route | None], bytes]
    shows_route: bool = False


def encode(maze: Maze, name: str = "maze", route: Route | None = None) -> bytes:
    """The file for the export of that name. Raises MazeError if the route leaves the maze."""
    export = {export.name: export for export in EXPORTS}[name]
    if route is not None:
        route.check_within(maze)
    return export.write(maze, route)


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


def _digit_table(maze: Maze, separator: bytes) -> bytes:
    return b"\n".join([*_digit_rows(maze, separator), *_footnote(maze), b""])


def _digit_rows(maze: Maze, separator: bytes) -> Iterator[bytes]:
    """As in textbooks, 1 is a wall."""
    row = bytearray(separator * (2 * maze.cols - 1))
    for at in range(0, len(maze.cells), maze.cols):
        row[::2] = maze.cells[at : at + maze.cols].translate(_DIGITS)
        yield bytes(row)


def _footnote(maze: Maze) -> list[bytes]:
    """The ends, if they could not be guessed. It comes last, so that a program can ignore it."""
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


def _png(maze: Maze, route: Route | None) -> bytes:
    from ratmaze_tk.formats.png import to_png  # Pillow is slow to import

    return to_png(maze, route)


def _svg(maze: Maze, route: Route | None) -> bytes:
    from ratmaze_tk.formats.svg import to_svg

    return to_svg(maze, route)


EXPORTS = (
    Export("maze", Phrase("Rat Maze file"), ".maze", lambda maze, _: to_maze_file(maze)),
    Export("txt", Phrase("0/1 text"), ".txt", lambda maze, _: _digit_table(maze, b" ")),
    Export("csv", Phrase("CSV table"), ".csv", lambda maze, _: _digit_table(maze, b",")),
    Export("c", Phrase("C array"), ".c", lambda maze, _: _c_array(maze)),
    Export("png", Phrase("PNG picture"), ".png", _png, shows_route=True),
    Export("svg", Phrase("SVG picture"), ".svg", _svg, shows_route=True),
)
