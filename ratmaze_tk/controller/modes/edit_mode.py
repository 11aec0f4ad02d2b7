"""The editor: the classic keyboard pen, and the mouse."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ratmaze_tk.controller.modes.mode import Mode
from ratmaze_tk.controller.modes.play import play_texts
from ratmaze_tk.controller.screen import Panel, Pose, Scene
from ratmaze_tk.controller.tasks import is_small
from ratmaze_tk.controller.ui import NumberField
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model import editing
from ratmaze_tk.model.direction import Direction
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import MAX_SIDE, ROAD, WALL, Cell, Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.render.terrain import Terrain
from ratmaze_tk.search.shortest import shortest_route

if TYPE_CHECKING:
    from ratmaze_tk.controller.app import App


def ask_size(app: "App", title: str, rows: int, cols: int) -> list[int] | None:
    fields = [
        NumberField(label, max(value, editing.SMALLEST_SIDE), editing.SMALLEST_SIDE, MAX_SIDE)
        for label, value in ((tr("Rows"), rows), (tr("Columns"), cols))
    ]
    return app.ui.dialogs.ask_numbers(title, fields)


class EditMode(Mode):
    paints = True

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.pen: int | None = ROAD  # None when it is lifted
        self.cursor: Cell = (self.maze.rows // 2, self.maze.cols // 2)
        self._document = app.document
        self._followed: Cell | None = None
        self._brush: int | None = None  # what the mouse is painting
        self._carried: Cell | None = None  # where the end that the mouse is carrying came from
        self._pointer = self.cursor
        self._verdict = Phrase("Looking for a route…")
        self._being_checked = self.maze
        self._checking = self.background.task(self._checked)
        self._check()

    @property
    def locked(self) -> bool:
        return self.maze.has_outer_wall and not self._document.unlocked

    # Commands

    def take_pen(self, pen: int | None) -> None:
        self.pen = pen

    def toggle_cell(self) -> None:
        self.apply(lambda _: self._painted(self.cursor, self.cursor, self._opposite(self.cursor)))

    def place(self, end: Cell, cell: Cell) -> None:
        """Move the rat or the granary, whichever is at `end`."""
        start, goal = (cell if old == end else old for old in (self.maze.start, self.maze.goal))
        if cell in self.maze and not self._refused(cell):
            try:
                self.apply(lambda maze: editing.with_ends(maze, start, goal))
            except MazeError:
                self.app.set_status(Phrase("The rat and the granary cannot share a cell."))

    def fill(self, value: int) -> None:
        self.apply(partial(editing.filled, value=value, locked=self.locked))

    def invert(self) -> None:
        self.apply(partial(editing.inverted, locked=self.locked))

    def resize(self) -> None:
        if size := ask_size(self.app, tr("Resize"), self.maze.rows, self.maze.cols):
            self.apply(partial(editing.resized, rows=size[0], cols=size[1]))

    def toggle_lock(self) -> None:
        self._document.unlocked = not self._document.unlocked
        self.app.set_status(None)

    def apply(self, change: Callable[[Maze], Maze]) -> None:
        """Make a change as a stroke of its own."""
        self.interrupt()
        self._set(change(self.maze))
        self._document.end_stroke()

    def wind(self, back: bool) -> None:
        """Undo or redo."""
        self.interrupt()
        (self._document.undo if back else self._document.redo)()
        self._changed()

    # Input

    def press(self, direction: Direction, repeat: bool) -> None:
        if not repeat:
            self._document.end_stroke()
        if (ahead := direction.step(self.cursor)) in self.maze:
            if self.pen is not None:
                self._set(self._painted(self.cursor, self.cursor, self.pen))
            self.cursor = self._followed = ahead

    def grab(self, cell: Cell) -> None:
        self.interrupt()
        if cell in (self.maze.start, self.maze.goal):
            self._carried = cell
        elif cell in self.maze:
            self._brush = self._opposite(cell)
        self._pointer = cell
        self.drag(cell)

    def drag(self, cell: Cell) -> None:
        if self._brush is not None:
            self._set(self._painted(self._pointer, cell, self._brush))
        self._pointer = cell
        if cell in self.maze and (self._carried or self._brush is not None):
            self.cursor = cell

    def drop(self, cell: Cell) -> None:
        self.drag(cell)
        if self._carried:
            self.place(self._carried, cell)
        self.interrupt()

    def interrupt(self) -> None:
        self._brush = self._carried = None
        self._document.end_stroke()

    def leave(self) -> None:
        super().leave()
        self.interrupt()
        if self.app.document.unsaved:
            self.app.set_status(Phrase("Your changes are not saved yet."), "save")

    # Output

    @property
    def followed(self) -> Cell | None:
        return self._followed

    def scene(self) -> Scene:
        ends = self.maze.start, self.maze.goal
        rat, granary = (self.cursor if end == self._carried else end for end in ends)
        return Scene(Terrain(self.maze, grid=True), Pose(rat), granary, cursor=self.cursor)

    def panel(self) -> Panel:
        pen = {ROAD: tr("Road"), WALL: tr("Wall"), None: tr("Lifted")}[self.pen]
        return Panel(
            tr("Editor"),
            figures=((tr("Keyboard pen"), pen), (tr("(row, column)"), str(self.cursor))),
            headline=str(self._verdict),
            text=tr(
                "The arrow keys draw with the pen. Click or drag to change cells, "
                "or to move the rat and the granary."
            ),
            buttons=("pen-road", "pen-wall", "pen-up", "save", "undo", "redo"),
        )

    def _opposite(self, cell: Cell) -> int:
        return WALL if self.maze.is_road(cell) else ROAD

    def _refused(self, cell: Cell) -> bool:
        refused = self.locked and cell in self.maze and self.maze.on_edge(cell)
        if refused:
            self.app.set_status(Phrase("The outer wall is locked."), "unlock")
        return refused

    def _painted(self, first: Cell, last: Cell, value: int) -> Maze:
        if first == last and value == ROAD and self._refused(last):
            return self.maze
        return editing.painted(self.maze, editing.line(first, last), value, self.locked)

    def _set(self, maze: Maze) -> None:
        if maze != self.maze:
            self._document.maze = maze
            self._changed()

    def _changed(self) -> None:
        row, col = self.cursor
        self.cursor = min(row, self.maze.rows - 1), min(col, self.maze.cols - 1)
        self.app.set_status(None)
        self.app.back_up()
        self._check()

    def _check(self) -> None:
        """One check runs at a time; if the maze has changed meanwhile, its answer is dropped."""
        self._verdict = Phrase("Looking for a route…")
        if is_small(self.maze) or not self._checking.alive:
            self._being_checked = self.maze
            self._checking.compute(partial(shortest_route, self.maze), is_small(self.maze))

    def _checked(self, route: Route | None) -> None:
        self._checking.cancel()
        if self._being_checked != self.maze:
            self._check()
        elif route:
            steps = play_texts.steps(route.steps)
            self._verdict = Phrase("The granary is {steps} away.", steps=steps)
        else:
            self._verdict = Phrase("The granary cannot be reached.")
