"""The state of the import dialog, in which a person says how a file is to be read."""

from dataclasses import replace
from functools import partial
from typing import Any

from ratmaze_tk import formats
from ratmaze_tk.controller.document import Source
from ratmaze_tk.controller.forms import Form
from ratmaze_tk.controller.tasks import Task
from ratmaze_tk.formats import Hints, Preview, Reading, Role
from ratmaze_tk.i18n import Phrase, sentences, tr
from ratmaze_tk.model.conventions import Conventions
from ratmaze_tk.model.maze import ROAD, Cell

ROLE_NAMES = {
    Role.WALL: Phrase("Wall"),
    Role.ROAD: Phrase("Road"),
    Role.START: Phrase("Start"),
    Role.GOAL: Phrase("Granary"),
}
_SWAPPED = {Role.WALL: Role.ROAD, Role.ROAD: Role.WALL}


class ImportForm(Form):
    """Each change alters the hints, and the file is read again with them.

    The names that `change` takes are `case`, `lines`, `box` and `size`, with the values of Hints;
    `role`, with a symbol and its Role; `start` and `goal`, with a cell; `swap`; and `reset`.
    """

    def __init__(self, source: Source, conventions: Conventions) -> None:
        super().__init__(tr("Import “{name}”", name=source.name), (), [tr("Open")])
        self.hints = source.hints
        self.shown = Preview()
        self.is_doubtful = False
        self.preview = lambda _: (self._work(), source.is_quick)
        self.task = Task[Any](self._receive, self._refuse)
        self._source = source
        self._conventions = conventions

    @property
    def reading(self) -> Reading | None:
        """What Open would give. None if there is an error, or the file is still being read."""
        return None if self.error or self.task.alive else self.shown.reading

    def change(self, name: str = "", entry: Any = None) -> None:
        self.hints = self._changed(name, entry)
        self.error = ""
        self.task.compute(self._work(), self._source.is_quick)
        self.listener()

    def _work(self) -> Any:
        return partial(formats.preview, self._source.data, self.hints)

    def _changed(self, name: str, entry: Any) -> Hints:
        """Choosing other cells forgets the roles and the ends; choosing roles forgets the ends."""
        hints, roles = self.hints, self.shown.roles
        cells = replace(hints, roles={}, start=None, goal=None)
        match name:
            case "reset" | "case":
                return replace(cells, case=entry, lines=None, box=None, size=None)
            case "lines" | "box" | "size":
                return replace(cells, **{name: entry})
            case "role":
                return replace(cells, roles={**roles, entry[0]: entry[1]})
            case "swap":
                return replace(cells, roles={s: _SWAPPED.get(r, r) for s, r in roles.items()})
            case "start" | "goal" if self.is_road(entry):
                return self._with_end(name, entry)
        return hints

    def is_road(self, cell: Cell) -> bool:
        shown, (row, col) = self.shown, cell
        at = row * shown.cols + col
        return 0 <= col < shown.cols and 0 <= at < len(shown.cells) and shown.cells[at] == ROAD

    @property
    def ends(self) -> tuple[Cell | None, Cell | None]:
        """The start and the granary, as far as they are known."""
        maze = self.shown.reading and self.shown.reading.maze
        return (maze.start, maze.goal) if maze else (self.hints.start, self.hints.goal)

    def _with_end(self, name: str, cell: Cell) -> Hints:
        """The other end stays where it is. If that is this cell, the two change places."""
        start, goal = self.ends
        if name == "start":
            start, goal = cell, start if cell == goal else goal
        else:
            start, goal = goal if cell == start else start, cell
        return replace(self.hints, start=start, goal=goal, roles=self.shown.roles)

    def _receive(self, shown: Preview) -> None:
        self.shown = shown
        self.is_doubtful = shown.problem is not None
        told = [shown.problem] if shown.problem else shown.reading.notes if shown.reading else ()
        text = sentences(*map(self._conventions.reworded, told))
        if shown.reading is None:
            self.error = text
        else:
            self.note = text
        self.listener()
