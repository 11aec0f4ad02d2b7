"""Text goes out, and text or a picture comes in."""

import io
import tkinter as tk
from contextlib import suppress

from ratmaze_tk.view import desktop


def copy(owner: tk.Misc, text: str) -> None:
    owner.clipboard_clear()
    owner.clipboard_append(text)


def paste(owner: tk.Misc) -> bytes:
    """What a file of it would hold. Text comes first, since Excel offers its cells as both."""
    with suppress(tk.TclError):
        # On X11, some programs send their picture whatever is asked for.
        if not desktop.X11 or "STRING" in owner.clipboard_get(type="TARGETS"):
            return owner.clipboard_get().encode(errors="replace")
    with suppress(tk.TclError, OSError, ValueError):
        return _x11_picture(owner) if desktop.X11 else _system_picture()
    return b""


def _x11_picture(owner: tk.Misc) -> bytes:
    """Tk hands binary data over as a list of hexadecimal numbers."""
    return bytes(int(byte, 16) for byte in owner.clipboard_get(type="image/png").split())


def _system_picture() -> bytes:
    from PIL import Image, ImageGrab  # seldom needed

    file = io.BytesIO()
    if isinstance(picture := ImageGrab.grabclipboard(), Image.Image):
        picture.convert("RGBA").save(file, "PNG", compress_level=1)
    return file.getvalue()
