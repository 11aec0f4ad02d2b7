"""Saving, and making sure that unsaved work is never dropped unasked."""

from pathlib import Path

from ratmaze_tk import formats
from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.exporting import export_to
from ratmaze_tk.controller.writing import ask_path, write
from ratmaze_tk.i18n import Phrase, tr

# Rows of # and . would be a surprise in these. In a .txt they are not.
_EXPORTED = {kind.suffix: kind for kind in formats.EXPORTS if kind.suffix not in (".maze", ".txt")}


def may_discard(app: App) -> bool:
    """Ask about unsaved work. False if it is neither saved nor given up."""
    if not app.document.unsaved:
        return True
    question = tr("Save the changes to “{name}”?", name=app.document.name)
    answer = app.ui.dialogs.ask(question, (tr("Save"), tr("Don't save")))
    return answer == 1 or (answer == 0 and save(app))


def quit_app(app: App) -> None:
    if may_discard(app):
        app.recovery.discard()
        app.close()


def save(app: App) -> bool:
    document = app.document
    if document.path and document.changed_elsewhere:
        question = tr("Another window or program has changed “{name}”.", name=document.name)
        answer = app.ui.dialogs.ask(question, (tr("Save as…"), tr("Overwrite it")))
        return answer is not None and (_save_to(app, document.path) if answer else save_as(app))
    return _save_to(app, document.path) if document.path else save_as(app)


def save_as(app: App) -> bool:
    path = ask_path(app, tr("Rat Maze file"), ".maze")
    if path and (kind := _EXPORTED.get(path.suffix.lower())):
        export_to(app, path, kind, with_route=False)
        return False
    return path is not None and _save_to(app, path)


def _save_to(app: App, path: Path) -> bool:
    news = Phrase("Saved as {name}.", name=path.name)
    saved = write(app, path, formats.encode(app.document.maze), news)
    if saved:
        app.document.saved_as(path)
        app.profile.remember(path)
        app.back_up()
    return saved
