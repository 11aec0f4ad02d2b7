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
    "period": ".",
    "decimal": ".",
    "plus": "+",
    "add": "+",
    "equal": "=",
    "minus": "-",
    "subtract": "-",
}


class KeyTracker:
    """Reports each press and release. No widget takes the focus, so all come to the root.

    While the window is behind, a held key's repeats are merged into one, which is dropped if the
    key comes up first. So a slow command stops when the key is let go.
    """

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
        self._behind = False  # a repeat was handled, and Tk has not been idle since
        self._late_repeats: dict[int, str] = {}
        self._late_releases: dict[int, str] = {}  # each may yet prove to be half of a repeat
        root.bind("<KeyPress>", self._pressed)
        root.bind("<KeyRelease>", self._released)

    def let_go(self) -> None:
        """The keyboard went elsewhere, so the releases will never come."""
        self._down.clear()
        self._late_repeats.clear()
        self._late_releases.clear()

    def _pressed(self, event: "tk.Event[tk.Misc]") -> None:
        key, code, state = _name(event), desktop.physical_key(event.keycode), int(event.state)
        if state & desktop.ALT or event.widget is not self._root:  # that is for the menu bar
            return
        # Windows repeats only the press. The others repeat a release and a press, stamped alike.
        paired = not desktop.WINDOWS and 0 != event.time == self._released_at.get(code)
        repeat = paired or code in self._down
        if repeat:
            self._late_releases.pop(code, None)
        else:
            self._deliver_releases()
        if state & desktop.CONTROL:
            shifted = state & desktop.SHIFT and key.isalpha()
            key = f"Ctrl+Shift+{key}" if shifted else f"Ctrl+{key}"
        elif state & desktop.SHIFT and key[:1] == "F" and key[1:].isdigit():
            key = f"Shift+{key}"
        self._down[code] = key
        if desktop.WINDOWS and code == _INPUT_METHOD:
            key = SWALLOWED
        if repeat and self._behind:
            self._late_repeats[code] = key
        else:
            self._deliver(key, repeat)

    def _released(self, event: "tk.Event[tk.Misc]") -> None:
        code = desktop.physical_key(event.keycode)
        self._down.pop(code, None)
        self._late_repeats.pop(code, None)
        self._released_at[code] = event.time
        self._late_releases[code] = _name(event)
        if not self._behind:
            self._deliver_releases()

    def _deliver_releases(self) -> None:
        while self._late_releases:
            self._release(self._late_releases.popitem()[1], set(self._down.values()))

    def _deliver(self, key: str, repeat: bool) -> None:
        self._press(key, repeat)
        if repeat and not self._behind:
            self._behind = True
            self._root.after_idle(self._caught_up)

    def _caught_up(self) -> None:
        self._behind = False
        self._deliver_releases()
        if self._late_repeats:
            self._deliver(self._late_repeats.popitem()[1], repeat=True)


def _name(event: "tk.Event[tk.Misc]") -> str:
    """As menus spell it, whatever the layout or Caps Lock, and the same on the keypad."""
    number = event.keysym_num if isinstance(event.keysym_num, int) else 0  # "??" if unknown
    plain = event.keysym.lower().removeprefix("kp_")
    return desktop.latin_letter(event.keycode, number) or _NAMES.get(plain, plain.title())
