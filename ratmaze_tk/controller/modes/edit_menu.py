"""The editor's commands."""

from collections.abc import Callable

from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.commands import Command, Items, Menu, in_mode
from ratmaze_tk.controller.modes.edit_mode import EditMode
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.editing import Mud, Paint, Tool
from ratmaze_tk.model.level import Thing
from ratmaze_tk.model.maze import ROAD, WALL


def _with_editor(action: Callable[[EditMode], object]) -> Callable[[App], None]:
    """An action that opens the editor first, if need be."""

    def run(app: App) -> None:
        if not isinstance(app.mode, EditMode):
            app.enter(EditMode)
        if isinstance(app.mode, EditMode):
            action(app.mode)

    return run


def _pen(name: str, label: Phrase, key: str, paint: Paint | None) -> Command:
    return in_mode(
        EditMode,
        f"pen-{name}",
        label,
        lambda mode: mode.choose_paint(paint),
        key,
        checked=lambda mode: mode.pen.paint == paint,
    )


def _thing_pen(thing: Thing, label: Phrase, key: str) -> Command:
    return _pen(thing.name.lower(), label, key, thing)


def _tool(tool: Tool, label: Phrase, key: str) -> Command:
    return in_mode(
        EditMode,
        f"tool-{tool.name.lower()}",
        label,
        lambda mode: mode.choose_tool(tool),
        key,
        checked=lambda mode: mode.pen.tool is tool,
    )


COMMANDS: Items = [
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

_PENS: Items = [
    _pen("road", Phrase("Road pen"), "1", ROAD),
    _pen("wall", Phrase("Wall pen"), "0", WALL),
    _pen("up", Phrase("Lift the pen"), "9", None),
    None,
    in_mode(
        EditMode,
        "pen-mud",
        Phrase("Mud (again for deeper)"),
        EditMode.choose_mud,
        "4",
        checked=lambda mode: isinstance(mode.pen.paint, Mud),
    ),
    _thing_pen(Thing.CRUMB, Phrase("Crumb"), "5"),
    _thing_pen(Thing.CAT, Phrase("Cat"), "C"),
    _thing_pen(Thing.KEY_A, Phrase("Round key"), "6"),
    _thing_pen(Thing.KEY_B, Phrase("Triangle key"), "7"),
    _thing_pen(Thing.KEY_C, Phrase("Square key"), "8"),
    _thing_pen(Thing.DOOR_A, Phrase("Round door"), "Y"),
    _thing_pen(Thing.DOOR_B, Phrase("Triangle door"), "U"),
    _thing_pen(Thing.DOOR_C, Phrase("Square door"), "I"),
]

_TOOLS: Items = [
    _tool(Tool.PENCIL, Phrase("Pencil"), "P"),
    _tool(Tool.LINE, Phrase("Line"), "L"),
    _tool(Tool.RECTANGLE, Phrase("Rectangle"), "R"),
    _tool(Tool.FILL, Phrase("Fill an area"), "F"),
]

DRAWING: Items = [
    Menu(Phrase("Pen"), _PENS),
    Menu(Phrase("Tool"), _TOOLS),
    in_mode(EditMode, "toggle", Phrase("Change this cell"), EditMode.use_tool, "Space X"),
    in_mode(
        EditMode,
        "place-rat",
        Phrase("Put the rat here"),
        lambda mode: mode.place(mode.maze.start, mode.cursor),
        "2",
    ),
    in_mode(
        EditMode,
        "place-granary",
        Phrase("Put the granary here"),
        lambda mode: mode.place(mode.maze.goal, mode.cursor),
        "3",
    ),
    None,
    in_mode(EditMode, "resize", Phrase("Resize…"), EditMode.resize),
    in_mode(EditMode, "clear", Phrase("Clear to road"), lambda mode: mode.fill(ROAD)),
    in_mode(EditMode, "fill", Phrase("Fill with wall"), lambda mode: mode.fill(WALL)),
    in_mode(EditMode, "invert", Phrase("Invert"), EditMode.invert),
    None,
    in_mode(EditMode, "title", Phrase("Level title…"), EditMode.ask_title),
    in_mode(
        EditMode,
        "diagonal",
        Phrase("Allow diagonal moves"),
        EditMode.toggle_diagonal,
        checked=lambda mode: mode.level.diagonal,
    ),
    in_mode(
        EditMode,
        "unlock",
        Phrase("Unlock the outer wall"),
        EditMode.toggle_lock,
        checked=lambda mode: mode.app.document.unlocked,
    ),
]
