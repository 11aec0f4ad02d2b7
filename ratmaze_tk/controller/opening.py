"""Bringing in a maze from a file, the clipboard, the examples or a crashed window."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ratmaze_tk import formats
from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.document import Document, Source, stamp_of
from ratmaze_tk.controller.modes.edit_mode import EditMode
from ratmaze_tk.controller.modes.play.campaign_mode import open_stage
from ratmaze_tk.controller.saving import may_discard
from ratmaze_tk.controller.ui import Roles, ShowPreview
from ratmaze_tk.controller.writing import last_folder
from ratmaze_tk.formats import AmbiguousError, FormatError, Hints, Reading
from ratmaze_tk.i18n import Phrase, sentences, tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.storage.builtin import BuiltIn

_QUICK_BYTES = 20_000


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
    if data := app.ui.paste():
        _read(app, Source(data, Phrase("Pasted maze")), Hints())
    else:
        app.set_status(Phrase("There is no text or picture to paste."))


def read_again(app: App) -> None:
    """Let the user change what was guessed about the open file."""
    if source := app.document.source:
        _ask_roles(app, source, sentences(*source.notes))


def open_example(app: App, example: BuiltIn) -> None:
    if may_discard(app):
        app.open(Document(example.load(), example.title))


def open_campaign(app: App) -> None:
    if may_discard(app):
        open_stage(app)


def begin(app: App, path: Path | None) -> None:
    """The first things that a new window does."""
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
        document = Document(draft.maze, draft.name, draft.path)
        document.baseline = None
        app.open(document, EditMode)
    elif answer == 1:
        app.recovery.discard()
    else:
        app.recovery.close()


def _read(app: App, source: Source, hints: Hints) -> None:
    work = partial(formats.parse, source.data, hints)
    label = Phrase("Opening {name}…", name=source.name)
    accept, reject = partial(_accept, app, source), partial(_reject, app, source)
    app.modal_task.run(label, work, accept, _is_quick(source), reject)


def _is_quick(source: Source) -> bool:
    """Short text is. A short picture, which has zero bytes in it, can hold a huge maze."""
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
        app.open(Document(reading.maze, source.name, source.path))
    else:
        source = replace(source, roles=reading.roles, notes=reading.notes)
        app.open(Document(reading.maze, source.name, source=source))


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
    def preview(roles: Roles, show: ShowPreview) -> None:
        app.preview(partial(_maze_of, source.data, roles), _is_quick(source), show)

    roles = app.ui.dialogs.ask_roles(reason, source.roles, preview)
    app.previews.cancel()
    if roles:
        _read(app, source, Hints(roles=roles))


def _maze_of(data: bytes, roles: Roles) -> Maze:
    return formats.parse(data, Hints(roles=roles)).maze
