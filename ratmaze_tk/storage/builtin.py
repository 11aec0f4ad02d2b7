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
    BuiltIn("two-routes", Phrase("Two routes")),
    BuiltIn("many-routes", Phrase("Many routes")),
    BuiltIn("pencil-and-paper", Phrase("Small enough for pencil and paper")),
    BuiltIn("open-room", Phrase("An open room")),
    BuiltIn("no-outer-wall", Phrase("No outer wall")),
    BuiltIn("oblong", Phrase("An oblong")),
    BuiltIn("island", Phrase("The island: following a wall fails")),
    BuiltIn("greedy-trap", Phrase("A trap for greedy search")),
    BuiltIn("big", Phrase("A big one, 101 × 101")),
)
"""The window opens on the first."""

CAMPAIGN = (
    BuiltIn("campaign/01-first-crumbs", Phrase("First crumbs")),
    BuiltIn("campaign/02-left-or-right", Phrase("Left or right?")),
    BuiltIn("campaign/03-snail-shell", Phrase("The cracked snail shell")),
    BuiltIn("campaign/04-so-near", Phrase("So near, so far")),
    BuiltIn("campaign/05-comb", Phrase("Grandmother's comb")),
    BuiltIn("campaign/06-swiss-cheese", Phrase("Holes in the cheese")),
    BuiltIn("campaign/07-looking-glass", Phrase("The looking-glass lies")),
    BuiltIn("campaign/08-floorboards", Phrase("Under the floorboards")),
    BuiltIn("campaign/09-onion", Phrase("Peeling the onion")),
    BuiltIn("campaign/10-farmhouse", Phrase("The farmhouse at midnight")),
    BuiltIn("campaign/11-sleeping-cat", Phrase("Don't wake the cat")),
    BuiltIn("campaign/12-four-fields", Phrase("Four fields")),
    BuiltIn("campaign/13-three-bridges", Phrase("Three bridges")),
    BuiltIn("campaign/14-great-granary", Phrase("The great granary")),
)
"""In the order of play. Progress is saved by name, so the names must stay."""
