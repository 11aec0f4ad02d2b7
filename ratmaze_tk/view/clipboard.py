"""Text goes out. Text, a picture or a file comes in."""

import io
import os
import tkinter as tk
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote_to_bytes

from ratmaze_tk.view import desktop


def copy(owner: tk.Misc, text: str) -> None:
    owner.clipboard_clear()
    owner.clipboard_append(text)
    desktop.keep_clipboard_after_exit()


def paste(owner: tk.Misc) -> bytes | Path:
    """The first file that was copied, or what a file of the text or picture would hold.

    Text comes before a picture, since Excel offers its cells as both.
    """
    with suppress(tk.TclError, OSError, ValueError):
        return _paste_on_x11(owner) if desktop.X11 else _paste_from_system(owner)
    return b""


def _paste_on_x11(owner: tk.Misc) -> bytes | Path:
    """Asks only for what is on offer: some programs send their picture whatever is asked for."""
    offered = owner.clipboard_get(type="TARGETS")
    if "text/uri-list" in offered:
        for line in _x11_data(owner, "text/uri-list").splitlines():
            if line.startswith(b"file:///"):
                return Path(os.fsdecode(unquote_to_bytes(line.removeprefix(b"file://"))))
    if "STRING" in offered:
        return owner.clipboard_get().encode(errors="replace")
    return _x11_data(owner, "image/png")


def _x11_data(owner: tk.Misc, kind: str) -> bytes:
    """Tk hands data over as a list of hexadecimal numbers, unless its owner calls it text."""
    data: str = owner.clipboard_get(type=kind)
    return bytes(int(byte, 16) for byte in data.split()) if data[:2] == "0x" else data.encode()


def _paste_from_system(owner: tk.Misc) -> bytes | Path:
    if not desktop.clipboard_has_files():
        with suppress(tk.TclError):
            return owner.clipboard_get().encode(errors="replace")
    from PIL import Image, ImageGrab  # seldom needed

    copied = ImageGrab.grabclipboard()
    if isinstance(copied, Image.Image):
        copied.convert("RGBA").save(file := io.BytesIO(), "PNG", compress_level=1)
        return file.getvalue()
    return Path(copied[0]) if copied else b""
