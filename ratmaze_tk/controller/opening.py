"""Bringing in a maze from a file, the clipboard, the examples or a crashed window."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ratmaze_tk import formats
from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.commands import Command, Items, Menu
from ratmaze_tk.controller.document import Document, Source
from ratmaze_tk.controller.forms import ButtonField, ChoiceField, Form, Values
from ratmaze_tk.controller.modes.edit_mode import EditMode
from ratmaze_tk.controller.saving import last_folder, may_discard
from ratmaze_tk.formats import AmbiguousError, FormatError, Hints, Reading, Role
from ratmaze_tk.i18n import Phrase, sentences, tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.level import Level
from ratmaze_tk.storage.atomic import stamp_of
from ratmaze_tk.storage.builtin import EXAMPLES, BuiltIn

_QUICK_BYTES = 20_000
_ROLE_NAMES = {
    Role.WALL: Phrase("Wall"),
    Role.ROAD: Phrase("Road"),
    Role.START: Phrase("Start"),
    Role.GOAL: Phrase("Granary"),
}
_SWAPPED = {Role.WALL: Role.ROAD, Role.ROAD: Role.WALL}


def choose_file(app: App) -> None:
    kinds = [
        (tr("Mazes"), "*.maze *.txt *.csv *.map *.lay *.dat *.json *.c *.png *.bmp *.gif *.jpg"),
        (tr("All files"), "*"),
    ]
    if path := app.ui.dialogs.ask_file_to_open(last_folder(app), kinds):
        open_file(app, path)


def open_file(app: App, path: Path) -> None:
    try:
        data = formats.read_bytes(path)
    except MazeError as error:
        app.profile.forget(path)
        return _refuse(app, path.name, error)
    return _read(app, Source(data, path.name, path.absolute()), Hints())


def paste(app: App) -> None:
    """Open the text, the picture or the file that is on the clipboard."""
    pasted = app.ui.paste()
    if isinstance(pasted, Path):
        open_file(app, pasted)
    elif pasted:
        _read(app, Source(pasted, Phrase("Pasted maze")), Hints())
    else:
        app.set_status(Phrase("There is no text or picture to paste."))


def read_again(app: App) -> None:
    """Let the user change what was guessed about the open file."""
    if source := app.document.source:
        _ask_roles(app, source, sentences(*source.notes))


def open_example(app: App, example: BuiltIn) -> None:
    if may_discard(app):
        app.open(Document(Level(example.load()), example.title))


def begin(app: App, path: Path | None) -> None:
    """Start a new window: offer any abandoned draft, then open the file that was named."""
    _offer_recovery(app)
    if path and app.document.unsaved:
        app.set_status(
            Phrase("Your changes are back, so {name} was not opened.", name=path.name), "save"
        )
    elif path:
        open_file(app, path)


def _offer_recovery(app: App) -> None:
    """Offer the edits of a window that was killed. Cancel keeps them for the next start."""
    draft = app.recovery.abandoned()
    if not draft:
        return
    question = tr("Rat Maze stopped with unsaved changes to “{name}”.", name=draft.name)
    answer = app.ui.dialogs.ask(question, (tr("Recover them"), tr("Discard them")))
    if answer == 0:
        app.open(Document.from_draft(draft), EditMode)
    elif answer == 1:
        app.recovery.discard()
    else:
        app.recovery.close()


def _read(app: App, source: Source, hints: Hints) -> None:
    work = partial(formats.parse, source.data, hints)
    label = Phrase("Opening {name}…", name=source.name)
    accept, reject = partial(_accept, app, source), partial(_reject, app, source)
    app.wait_for(label, work, accept, _is_quick(source), reject)


def _is_quick(source: Source) -> bool:
    """Whether it is short text. A short picture, told by its zero bytes, can hold a huge maze."""
    return len(source.data) <= _QUICK_BYTES and 0 not in source.data


def _accept(app: App, source: Source, reading: Reading) -> None:
    before = stamp_of(source.path)
    if not may_discard(app):
        return
    if source.path and stamp_of(source.path) != before:  # the edits were just saved into it
        open_file(app, source.path)
        return
    if source.path:
        app.profile.remember(source.path)
    if reading.native:
        app.open(Document(reading.level, source.name, source.path))
    else:
        source = replace(source, roles=reading.roles, notes=reading.notes)
        app.open(Document(reading.level, source.name, source=source))


def _reject(app: App, source: Source, error: MazeError) -> None:
    if isinstance(error, AmbiguousError):
        _ask_roles(app, replace(source, roles=error.guess.roles), str(error))
    elif isinstance(error, FormatError) and error.roles:
        _ask_roles(app, replace(source, roles=error.roles), str(error))
    else:
        _refuse(app, source.name, error)


def _refuse(app: App, name: str | Phrase, error: MazeError) -> None:
    app.ui.dialogs.tell(tr("“{name}” cannot be opened.\n\n{cause}", name=name, cause=error.message))


def _ask_roles(app: App, source: Source, reason: str) -> None:
    """Ask what each symbol stands for, and read the source again that way."""
    names = {f"symbol {symbol}": symbol for symbol in source.roles}
    options = [(role, str(label)) for role, label in _ROLE_NAMES.items()]

    def hints(values: Values) -> Hints:
        return Hints(roles={symbol: values[name] for name, symbol in names.items()})

    def update(values: Values, changed: str) -> Values | None:
        swapped = {name: _SWAPPED.get(values[name], values[name]) for name in names}
        return swapped if changed == "swap" else None

    choices = [
        ChoiceField(
            name, symbol[:12] if symbol.strip() else tr("blank"), source.roles[symbol], options
        )
        for name, symbol in names.items()
    ]
    form = Form(
        tr("How should this be read?"),
        [*choices, ButtonField("swap", tr("Swap wall and road"))],
        answers=[tr("Open")],
        intro=reason,
        update=update,
        preview=lambda values: (partial(_level_of, source.data, hints(values)), _is_quick(source)),
    )
    if app.ask_form(form) is not None:
        _read(app, source, hints(form.values))


def _level_of(data: bytes, hints: Hints) -> Level:
    return Level(formats.parse(data, hints).maze)


def _recent(app: App) -> list[Command]:
    return [
        Command(str(path), str(path), partial(open_file, path=path)) for path in app.profile.recent
    ] or [Command("no-recent", Phrase("None yet"), lambda _: None, when=lambda _: False)]


def _example(example: BuiltIn) -> Command:
    action = partial(open_example, example=example)
    return Command(f"example-{example.name}", example.title, action)


COMMANDS: Items = [
    Command("open", Phrase("Open…"), choose_file, "Ctrl+O"),
    Menu(Phrase("Open recent"), fill=_recent),
    Menu(Phrase("Example mazes"), [_example(example) for example in EXAMPLES]),
    Command(
        "reread",
        Phrase("Change how it was read…"),
        read_again,
        when=lambda app: app.document.source and app.document.source.roles,
    ),
]
PASTE = Command("paste", Phrase("Paste a maze"), paste, "Ctrl+V")
