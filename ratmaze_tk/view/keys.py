"""Turns Tk's key events into named presses and releases, and tells a repeat from a new tap."""

import tkinter as tk
from collections.abc import Callable

from ratmaze_tk.view import desktop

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
        self, root: tk.Tk, press: Callable[[str, bool], None], release: Callable[[str], None]
    ) -> None:
        self._press, self._release = press, release
        self._down: set[str] = set()
        self._released_at: dict[str, int] = {}
        self._root = root
        root.bind("<KeyPress>", self._pressed)
        root.bind("<KeyRelease>", self._released)

    def let_go(self) -> None:
        """The keyboard went elsewhere, so the releases will never come."""
        self._down.clear()

    def _pressed(self, event: "tk.Event[tk.Misc]") -> None:
        key, state = _name(event.keysym), int(event.state)
        if state & desktop.ALT or event.widget is not self._root:  # that is for the menu bar
            return
        # Windows repeats only the press. The others repeat a release and a press, stamped alike.
        paired = not desktop.WINDOWS and 0 != event.time == self._released_at.get(key)
        repeat = paired or key in self._down
        self._down.add(key)
        if state & desktop.CONTROL:
            shifted = state & desktop.SHIFT and key.isalpha()
            key = f"Ctrl+Shift+{key}" if shifted else f"Ctrl+{key}"
        self._press(key, repeat)

    def _released(self, event: "tk.Event[tk.Misc]") -> None:
        key = _name(event.keysym)
        self._down.discard(key)
        if not key.isalnum():  # + comes up as = if Shift is let go first
            self._down = {other for other in self._down if other.isalnum()}
        self._released_at[key] = event.time
        self._release(key)


def _name(keysym: str) -> str:
    """As menus spell it, whatever the state of Caps Lock, and the same on the keypad."""
    plain = keysym.lower().removeprefix("kp_")
    return _NAMES.get(plain, plain.title())
