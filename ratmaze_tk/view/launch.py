"""Opens the window and runs it."""

import tkinter as tk
from functools import partial
from pathlib import Path

from ratmaze_tk import i18n
from ratmaze_tk.controller import opening
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.storage.profile import Profile
from ratmaze_tk.view import desktop
from ratmaze_tk.view.window import Window


def open_window(path: Path | None = None, language: str | None = None) -> Window:
    """`language` overrides the remembered one, for this run only."""
    profile = Profile()
    i18n.set_language(language or profile.settings.language or i18n.system_language())
    desktop.ask_for_sharp_pixels()
    try:
        root = tk.Tk(className="RatMaze")
    except tk.TclError as error:
        message = Phrase(
            "The window cannot be opened ({cause}). “ratmaze solve FILE” needs no display.",
            cause=str(error).partition("\n")[0],
        )
        raise MazeError(message) from error
    window = Window(root, profile)
    window.app.later(partial(opening.begin, window.app, path))
    return window


def run(path: Path | None, language: str | None) -> int:
    open_window(path, language).root.mainloop()
    return 0
