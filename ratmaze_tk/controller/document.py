"""The open maze: where it came from, its edits, and whether they are saved."""

from dataclasses import dataclass, field
from pathlib import Path

from ratmaze_tk.controller.screen import Status
from ratmaze_tk.controller.ui import Roles
from ratmaze_tk.generators import Recipe
from ratmaze_tk.i18n import Phrase, Plural, sentences, tr
from ratmaze_tk.model.history import History
from ratmaze_tk.model.maze import Maze


@dataclass(frozen=True)
class Source:
    """The bytes that a maze was read from, kept so that a guess can be changed."""

    data: bytes
    name: str | Phrase
    path: Path | None = None
    roles: Roles = field(default_factory=dict)
    notes: tuple[Phrase, ...] = ()


def stamp_of(path: Path | None) -> tuple[int, int, int] | None:
    """Something that changes whenever the file does."""
    try:
        found = path.stat() if path else None
    except OSError:
        return None
    return (found.st_mtime_ns, found.st_size, found.st_ino) if found else None


@dataclass
class Document:
    maze: Maze
    name: str | Phrase
    path: Path | None = None  # where Save writes without asking: only ever a plain .maze file
    recipe: Recipe | None = None
    source: Source | None = None
    unlocked: bool = False  # may the editor paint over a whole outer wall?

    def __post_init__(self) -> None:
        self.baseline: Maze | None = self.maze  # the maze as it was opened or last saved
        self._stamp = stamp_of(self.path)
        self._history = History()
        self._before_stroke = self.maze

    @property
    def unsaved(self) -> bool:
        return self.maze != self.baseline

    @property
    def changed_elsewhere(self) -> bool:
        """Whether something else has written to the file since it was opened or saved here."""
        return stamp_of(self.path) not in (None, self._stamp)

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo or self.maze != self._before_stroke

    @property
    def can_redo(self) -> bool:
        return self._history.can_redo and self.maze == self._before_stroke

    def end_stroke(self) -> None:
        """All changes to `maze` since the last call become one step to undo."""
        self._history.record(self._before_stroke, self.maze)
        self._before_stroke = self.maze

    def undo(self) -> None:
        self.end_stroke()
        self.maze = self._before_stroke = self._history.undo(self.maze)

    def redo(self) -> None:
        self.end_stroke()
        self.maze = self._before_stroke = self._history.redo(self.maze)

    def saved_as(self, path: Path) -> None:
        self.name, self.path, self.baseline = path.name, path, self.maze
        self.source, self._stamp = None, stamp_of(path)

    def status(self) -> Status:
        """What the status bar says when there is no news."""
        rows = Plural("{n} row", "{n} rows", self.maze.rows)
        size = f"{rows} × " + str(Plural("{n} column", "{n} columns", self.maze.cols))
        if self.source and self.source.notes and not self.unsaved:
            return Status(sentences(*self.source.notes), "reread")
        if self.recipe and not self.unsaved and not self.path:
            origin = tr("Seed {seed}, code {code}", seed=self.recipe.seed, code=self.recipe.code)
            return Status(f"{size}  ·  {origin}", "save")
        return Status("  ·  ".join((size, tr("F1 shows the keys"))))
