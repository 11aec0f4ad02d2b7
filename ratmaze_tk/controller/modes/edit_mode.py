"""The editor: the classic keyboard pen, and the mouse."""

from collections.abc import Callable, Collection
from functools import partial

from ratmaze_tk.controller import wording
from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.commands import Command, in_mode
from ratmaze_tk.controller.forms import Form, NumberField
from ratmaze_tk.controller.modes.mode import Host, Mode
from ratmaze_tk.controller.screen import Panel
from ratmaze_tk.controller.tasks import is_small
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model import editing
from ratmaze_tk.model.direction import Direction
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.level import Level
from ratmaze_tk.model.maze import MAX_SIDE, ROAD, WALL, Cell
from ratmaze_tk.model.route import Route
from ratmaze_tk.render.scene import Scene, Sprite, SpriteKind
from ratmaze_tk.render.terrain import Terrain
from ratmaze_tk.search.shortest import shortest_route


def ask_size(app: Host, title: str, rows: int, cols: int) -> tuple[int, int] | None:
    """Ask for rows and columns, offering these. None if the user cancels."""
    fields = [
        NumberField(name, label, max(value, editing.SMALLEST_SIDE), editing.SMALLEST_SIDE, MAX_SIDE)
        for name, label, value in (("rows", tr("Rows"), rows), ("cols", tr("Columns"), cols))
    ]
    form = Form(title, fields)
    return None if app.ask_form(form) is None else (form.values["rows"], form.values["cols"])


class EditMode(Mode):
    """Edits the open document, backs up each change, and says whether a route exists."""

    paints = True

    def __init__(self, app: Host) -> None:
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
        self._checking = self.new_task(self._show_verdict)
        self._check_route()

    @property
    def locked(self) -> bool:
        return self.maze.has_outer_wall and not self._document.unlocked

    # Commands

    def take_pen(self, pen: int | None) -> None:
        self.pen = pen

    def toggle_cell(self) -> None:
        self.interrupt()
        self._paint(self.cursor, self.cursor, self._opposite(self.cursor))
        self._document.end_stroke()

    def place(self, end: Cell, cell: Cell) -> None:
        """Move the rat or the granary, whichever is at `end`."""
        start, goal = (cell if old == end else old for old in (self.maze.start, self.maze.goal))
        if cell in self.maze and not self._refuse_if_locked(cell):
            try:
                self._apply(editing.move_ends(self.level, start, goal), (start, goal))
            except MazeError:
                self.app.set_status(Phrase("The rat and the granary cannot share a cell."))

    def fill(self, value: int) -> None:
        self._apply(editing.fill(self.level, value, self.locked))

    def invert(self) -> None:
        self._apply(editing.invert(self.level, self.locked))

    def resize(self) -> None:
        if size := ask_size(self.app, tr("Resize"), self.maze.rows, self.maze.cols):
            self._apply(editing.resize(self.level, *size))

    def toggle_lock(self) -> None:
        self._document.unlocked = not self._document.unlocked
        self.app.set_status(None)

    def undo(self) -> None:
        self.interrupt()
        self._document.undo()
        self._after_change()

    def redo(self) -> None:
        self.interrupt()
        self._document.redo()
        self._after_change()

    # Input

    def press(self, direction: Direction, repeat: bool) -> None:
        if not repeat:
            self._document.end_stroke()
        if (ahead := direction.step(self.cursor)) in self.maze:
            if self.pen is not None:
                self._paint(self.cursor, self.cursor, self.pen)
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
            self._paint(self._pointer, cell, self._brush)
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
        sprites = Sprite(SpriteKind.GRANARY, granary), Sprite(SpriteKind.RAT, rat)
        return Scene(Terrain(self.maze, grid=True), sprites, cursor=self.cursor)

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

    def _refuse_if_locked(self, cell: Cell) -> bool:
        refused = self.locked and cell in self.maze and self.maze.on_edge(cell)
        if refused:
            self.app.set_status(Phrase("The outer wall is locked."), "unlock")
        return refused

    def _paint(self, first: Cell, last: Cell, value: int) -> None:
        """Paint a line, as part of the current stroke."""
        if first == last and value == ROAD and self._refuse_if_locked(last):
            return
        cells = list(editing.line(first, last))
        level = editing.paint(self.level, cells, value, self.locked)
        if level is not self.level:
            self._document.edit(level, cells)
            self._after_change()

    def _apply(self, level: Level, touched: Collection[Cell] | None = None) -> None:
        """Make a change as a stroke of its own. See `Document.edit`."""
        self.interrupt()
        if level != self.level:
            self._document.edit(level, touched)
            self._document.end_stroke()
            self._after_change()

    def _after_change(self) -> None:
        row, col = self.cursor
        self.cursor = min(row, self.maze.rows - 1), min(col, self.maze.cols - 1)
        self.app.set_status(None)
        self.app.back_up()
        self._check_route()

    def _check_route(self) -> None:
        """One check runs at a time; if the maze has changed meanwhile, its answer is dropped."""
        self._verdict = Phrase("Looking for a route…")
        if is_small(self.maze) or not self._checking.alive:
            self._being_checked = self.maze
            self._checking.compute(partial(shortest_route, self.maze), is_small(self.maze))

    def _show_verdict(self, route: Route | None) -> None:
        self._checking.cancel()
        if self._being_checked != self.maze:
            self._check_route()
        elif route:
            steps = wording.steps(route.steps)
            self._verdict = Phrase("The granary is {steps} away.", steps=steps)
        else:
            self._verdict = Phrase("The granary cannot be reached.")


_in_editor = partial(in_mode, EditMode)


def _with_editor(action: Callable[[EditMode], object]) -> Callable[[App], None]:
    """An action that opens the editor first, if need be."""

    def run(app: App) -> None:
        if not isinstance(app.mode, EditMode):
            app.enter(EditMode)
        if isinstance(app.mode, EditMode):
            action(app.mode)

    return run


def _pen_command(name: str, label: Phrase, short: Phrase, key: str, pen: int | None) -> Command:
    action = partial(EditMode.take_pen, pen=pen)
    return in_mode(EditMode, name, label, action, key, checked=lambda m: m.pen == pen, short=short)


COMMANDS: list[Command | None] = [
    Command(
        "edit",
        Phrase("Edit the maze"),
        _with_editor(lambda _: None),
        "F3",
        checked=lambda app: isinstance(app.mode, EditMode),
        short=Phrase("Edit"),
    ),
    None,
    Command(
        "undo",
        Phrase("Undo"),
        _with_editor(EditMode.undo),
        "Ctrl+Z",
        lambda app: app.document.can_undo,
        repeats=True,
    ),
    Command(
        "redo",
        Phrase("Redo"),
        _with_editor(EditMode.redo),
        "Ctrl+Y Ctrl+Shift+Z",
        lambda app: app.document.can_redo,
        repeats=True,
    ),
]

TOOLS: list[Command | None] = [
    _pen_command("pen-road", Phrase("Road pen"), Phrase("Road"), "1", ROAD),
    _pen_command("pen-wall", Phrase("Wall pen"), Phrase("Wall"), "0", WALL),
    _pen_command("pen-up", Phrase("Lift the pen"), Phrase("Lift"), "9", None),
    _in_editor("toggle", Phrase("Change this cell"), EditMode.toggle_cell, "Space X"),
    _in_editor(
        "place-rat", Phrase("Put the rat here"), lambda m: m.place(m.maze.start, m.cursor), "2"
    ),
    _in_editor(
        "place-granary",
        Phrase("Put the granary here"),
        lambda mode: mode.place(mode.maze.goal, mode.cursor),
        "3",
    ),
    None,
    _in_editor("resize", Phrase("Resize…"), EditMode.resize),
    _in_editor("clear", Phrase("Clear to road"), lambda mode: mode.fill(ROAD)),
    _in_editor("fill", Phrase("Fill with wall"), lambda mode: mode.fill(WALL)),
    _in_editor("invert", Phrase("Invert"), EditMode.invert),
    _in_editor(
        "unlock",
        Phrase("Unlock the outer wall"),
        EditMode.toggle_lock,
        checked=lambda mode: mode.app.document.unlocked,
    ),
]
