"""The window's size: as it was left, but never more than the screen holds."""

import tkinter as tk

from ratmaze_tk.storage.settings import Settings
from ratmaze_tk.view import desktop
from ratmaze_tk.view.look import Look

_USUAL = 960, 720
_SMALLEST = 780, 480
_FRAME = 16, 100  # room for borders, the title bar, the menu bar and a task bar


def place(root: tk.Tk, look: Look, settings: Settings) -> None:
    wanted = settings.window_size or (look.px(_USUAL[0]), look.px(_USUAL[1]))
    (width, height), room = _fitted(root, look, wanted), _room(root, look)
    root.geometry(f"{width}x{height}+{(room[0] - width) // 2}+{(room[1] - height) // 2}")
    if settings.maximised:
        desktop.maximise(root)


def limit_size(root: tk.Tk, look: Look) -> None:
    root.minsize(*_fitted(root, look, (look.px(_SMALLEST[0]), look.px(_SMALLEST[1]))))


def size_to_remember(root: tk.Tk) -> dict[str, object]:
    """Changes to the settings. A maximised window keeps the size that it had before."""
    if desktop.is_maximised(root):
        return {"maximised": True}
    width, height = root.geometry().partition("+")[0].split("x")
    return {"maximised": False, "window_size": (int(width), int(height))}


def _room(root: tk.Tk, look: Look) -> tuple[int, int]:
    width, height = root.winfo_screenwidth(), root.winfo_screenheight()
    return width - look.px(_FRAME[0]), height - look.px(_FRAME[1])


def _fitted(root: tk.Tk, look: Look, size: tuple[int, int]) -> tuple[int, int]:
    width, height = _room(root, look)
    return max(min(size[0], width), 1), max(min(size[1], height), 1)
