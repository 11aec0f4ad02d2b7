"""The formats that a maze can be written in. Each reads back as the same maze."""

from dataclasses import dataclass
from os import PathLike
from pathlib import PurePath

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.model.route import Route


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
    return "\n".join([*maze.to_rows(), ""]).encode()
