"""The mazes that come with the program."""

from dataclasses import dataclass
from pathlib import Path

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import Maze

_PACKAGE = Path(__file__).parent.parent


@dataclass(frozen=True)
class BuiltIn:
    """`name` is the file's path within mazes/, without .maze."""

    name: str
    title: Phrase

    def load(self) -> Maze:
        # A wheel or a bundle has the folder inside the package; a checkout has it alongside.
        inside = _PACKAGE / "mazes"
        path = (inside if inside.is_dir() else _PACKAGE.parent / "mazes") / f"{self.name}.maze"
        try:
            return Maze.from_rows(*path.read_text(encoding="ascii").split())
        except (OSError, ValueError) as error:
            raise MazeError(
                Phrase("The built-in maze {path} is missing or damaged.", path=path)
            ) from error


EXAMPLES = (
    BuiltIn("classic", Phrase("The classic maze")),
    BuiltIn("no-route", Phrase("No route")),
    BuiltIn("one-route", Phrase("One route")),
    BuiltIn("many-routes", Phrase("Many routes")),
)

CAMPAIGN = (
    BuiltIn("campaign/01-first-crumbs", Phrase("First crumbs")),
    BuiltIn("campaign/02-left-or-right", Phrase("Left or right?")),
)
