"""Where Windows, macOS and X11 differ: one small function a quirk."""

import ctypes
import sys
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress

WINDOWS = sys.platform == "win32"
MAC = sys.platform == "darwin"
X11 = not (WINDOWS or MAC)

# Bits of an event's state. On Windows, 0x8 is Num Lock; on macOS it is Command.
SHIFT = 0x1
CONTROL = 0x4 | (0x8 if MAC else 0)
ALT = 0x20000 if WINDOWS else 0x10 if MAC else 0x8


def ask_for_sharp_pixels() -> None:
    """Or Windows stretches and blurs the window. It must come before the first window."""
    if sys.platform == "win32":
        with suppress(OSError, AttributeError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)  # Tk cannot follow per-monitor changes


def use_input_method(window: tk.Tk | tk.Toplevel, wanted: bool) -> None:
    """A Chinese input method swallows letters and digits: right in a dialog, wrong in the game."""
    if sys.platform == "win32":
        if not wanted:  # each window has its own context there, so dialogs keep theirs
            ctypes.windll.imm32.ImmAssociateContext(ctypes.c_void_p(window.winfo_id()), None)
    else:
        window.tk.call("tk", "useinputmethods", wanted)


def is_maximised(root: tk.Tk) -> bool:
    return bool(root.attributes("-zoomed")) if X11 else root.state() == "zoomed"


def maximise(root: tk.Tk) -> None:
    if X11:
        root.attributes("-zoomed", True)
    else:
        root.state("zoomed")


def on_quit(root: tk.Tk, action: Callable[[], None]) -> None:
    root.protocol("WM_DELETE_WINDOW", action)
    if MAC:  # Cmd+Q does not go through the protocol
        root.createcommand("::tk::mac::Quit", action)


def on_wheel(widget: tk.Misc, action: Callable[[float, int, int], None]) -> None:
    """`action` gets the notches turned away from the user, and the pointer's x and y."""
    notch = 3 if MAC and tk.TkVersion < 9 else 120
    widget.bind("<MouseWheel>", lambda event: action(event.delta / notch, event.x, event.y))
    if X11:
        widget.bind("<Button-4>", lambda event: action(1, event.x, event.y))
        widget.bind("<Button-5>", lambda event: action(-1, event.x, event.y))


def tidy_file_dialogs(root: tk.Tk, language: str) -> None:
    """On X11 they are Tk's own, which list hidden files and know nothing of our language."""
    if X11:
        root.tk.eval("""
            auto_load ::tk::dialog::file::
            namespace eval ::tk::dialog::file {set showHiddenBtn 1; set showHiddenVar 0}
        """)
        root.tk.call("::msgcat::mclocale", "zh_cn" if language == "zh" else "en")
        root.tk.eval("namespace eval ::tk {::msgcat::mcload [file join $::tk_library msgs]}")
