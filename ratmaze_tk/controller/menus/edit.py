"""The Edit menu."""

from collections.abc import Callable
from functools import partial

from ratmaze_tk.controller import exporting, opening
from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.commands import Command, Menu, in_mode
from ratmaze_tk.controller.modes.edit_mode import EditMode
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import ROAD, WALL

_in_editor = partial(in_mode, EditMode)


def _editing(action: Callable[[EditMode], object]) -> Callable[[App], None]:
    """An action that opens the editor first, if need be."""

    def run(app: App) -> None:
        if not isinstance(app.mode, EditMode):
            app.enter(EditMode)
        if isinstance(app.mode, EditMode):
            action(app.mode)

    return run


def _pen(name: str, label: Phrase, short: Phrase, key: str, pen: int | None) -> Command:
    action = partial(EditMode.take_pen, pen=pen)
    return in_mode(EditMode, name, label, action, key, checked=lambda m: m.pen == pen, short=short)


MENU = Menu(
    Phrase("&Edit"),
    [
        Command(
            "edit",
            Phrase("Edit the maze"),
            _editing(lambda _: None),
            "F3",
            checked=lambda app: isinstance(app.mode, EditMode),
            short=Phrase("Edit"),
        ),
        None,
        Command(
            "undo",
            Phrase("Undo"),
            _editing(lambda mode: mode.wind(back=True)),
            "Ctrl+Z",
            lambda app: app.document.can_undo,
            repeats=True,
        ),
        Command(
            "redo",
            Phrase("Redo"),
            _editing(lambda mode: mode.wind(back=False)),
            "Ctrl+Y Ctrl+Shift+Z",
            lambda app: app.document.can_redo,
            repeats=True,
        ),
        Command("copy", Phrase("Copy the maze"), exporting.copy_maze, "Ctrl+C"),
        Command("paste", Phrase("Paste a maze"), opening.paste, "Ctrl+V"),
        None,
        _pen("pen-road", Phrase("Road pen"), Phrase("Road"), "1", ROAD),
        _pen("pen-wall", Phrase("Wall pen"), Phrase("Wall"), "0", WALL),
        _pen("pen-up", Phrase("Lift the pen"), Phrase("Lift"), "9", None),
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
    ],
)
