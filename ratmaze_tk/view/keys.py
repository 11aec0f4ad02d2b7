"""Turns Tk's key events into named presses and releases, and tells a repeat from a new tap."""

import tkinter as tk
from collections.abc import Callable

from ratmaze_tk.controller.keyboard import SWALLOWED
from ratmaze_tk.view import desktop

_INPUT_METHOD = 229  # the code that Windows sends in place of a key that an input method took
_NAMES = {
    "return": "Enter",
    "escape": "Esc",
    "prior": "PgUp",
    "next": "PgDn",
    "plus": "+",
    "add": "+",
    "equal": "=",
    "minus": "-",
    "subtract": "-",
}


class Keys:
    """No widget in the window takes the focus, so every key comes to the root."""

    def __init__(
        self,
        root: tk.Tk,
        press: Callable[[str, bool], None],
        release: Callable[[str, set[str]], None],
    ) -> None:
        self._press, self._release = press, release
        # By key code, since Shift can change a key's name between its press and its release.
        self._down: dict[int, str] = {}
        self._released_at: dict[int, int] = {}
        self._root = root
        root.bind("<KeyPress>", self._pressed)
        root.bind("<KeyRelease>", self._released)

    def let_go(self) -> None:
        """The keyboard went elsewhere, so the releases will never come."""
        self._down.clear()

    def _pressed(self, event: "tk.Event[tk.Misc]") -> None:
        key, code, state = _name(event.keysym), event.keycode, int(event.state)
        if state & desktop.ALT or event.widget is not self._root:  # that is for the menu bar
            return
        # Windows repeats only the press. The others repeat a release and a press, stamped alike.
        paired = not desktop.WINDOWS and 0 != event.time == self._released_at.get(code)
        repeat = paired or code in self._down
        if state & desktop.CONTROL:
            shifted = state & desktop.SHIFT and key.isalpha()
            key = f"Ctrl+Shift+{key}" if shifted else f"Ctrl+{key}"
        self._down[code] = key
        self._press(SWALLOWED if desktop.WINDOWS and code == _INPUT_METHOD else key, repeat)

    def _released(self, event: "tk.Event[tk.Misc]") -> None:
        self._down.pop(event.keycode, None)
        self._released_at[event.keycode] = event.time
        self._release(_name(event.keysym), set(self._down.values()))


def _name(keysym: str) -> str:
    """As menus spell it, whatever the state of Caps Lock, and the same on the keypad."""
    plain = keysym.lower().removeprefix("kp_")
    return _NAMES.get(plain, plain.title())
