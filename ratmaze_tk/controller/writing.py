"""What saving and exporting share: asking where, writing, and saying how it went."""

import re
from pathlib import Path

from ratmaze_tk.controller.app import App
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.storage.atomic import write_atomically


def last_folder(app: App) -> Path | None:
    recent = app.profile.recent
    return recent[0].parent if recent else None


def file_stem(app: App) -> str:
    """The document's name, fit to be a file's."""
    document = app.document
    if document.recipe and not document.path and not document.unsaved:
        return document.recipe.code
    name = Path(document.name).stem if isinstance(document.name, str) else str(document.name)
    return re.sub(r'[\\/:*?"<>|]', "-", name)


def ask_path(app: App, kind: str, suffix: str, stem: str | None = None) -> Path | None:
    name = (stem or file_stem(app)) + suffix
    return app.ui.dialogs.ask_file_to_save(last_folder(app), name, [(kind, f"*{suffix}")])


def write(app: App, path: Path, data: bytes, news: Phrase) -> bool:
    try:
        write_atomically(path, data)
    except MazeError as error:
        app.show_error(error)
        return False
    app.set_status(news)
    return True
