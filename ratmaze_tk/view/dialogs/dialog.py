"""What all dialogs share: a body, a row of buttons, Enter and Esc, and waiting for the answer."""

import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from tkinter import ttk
from typing import Generic, TypeVar

from ratmaze_tk.i18n import tr
from ratmaze_tk.view.look import Look

T = TypeVar("T")


class Dialog(tk.Toplevel, Generic[T]):
    def __init__(self, root: tk.Tk, look: Look, title: str) -> None:
        super().__init__(root)
        self.withdraw()
        self.title(title)
        self.resizable(False, False)
        self.look = look
        self.first_field: tk.Misc | None = None
        self.buttons: list[ttk.Button] = []
        self._owner = root
        self._answer: T | None = None
        gap = look.px(16)
        self._row = ttk.Frame(self, padding=(gap, 0, gap, gap * 3 // 4))
        self._row.pack(side="bottom", fill="x")
        self.body = ttk.Frame(self, padding=gap)
        self.body.pack(fill="both", expand=True)
        self._row.columnconfigure(0, weight=1)
        self.protocol("WM_DELETE_WINDOW", self.destroy)
        self.bind("<Escape>", lambda _: self.destroy())
        self.bind("<Return>", self._enter)
        self.bind("<KP_Enter>", self._enter)

    def add_button(self, text: str, action: Callable[[], None]) -> None:
        """The first is the default."""
        button = ttk.Button(self._row, text=text, command=action)
        button.configure(default="normal" if self.buttons else "active")
        self.buttons.append(button)
        button.grid(row=0, column=len(self.buttons), padx=(self.look.px(6), 0))
        button.bind("<Left>", lambda _: self._move_focus(button, -1))
        button.bind("<Right>", lambda _: self._move_focus(button, 1))

    def add_cancel(self) -> None:
        self.add_button(tr("Cancel"), self.destroy)

    def answer(self, value: T) -> None:
        self._answer = value
        self.destroy()

    def wait(self) -> T | None:
        """None if it was cancelled."""
        owner = self._owner
        if owner.state() == "iconic":
            owner.deiconify()
        self.transient(owner)
        self._centre()
        self.deiconify()
        with suppress(tk.TclError):  # it may be closed before it has shown
            (self.first_field or self.buttons[0]).focus_force()
            if not self.winfo_viewable():
                self.wait_visibility()
            self.grab_set()
        if self.winfo_exists():
            self.wait_window()
        owner.focus_force()
        return self._answer

    def _centre(self) -> None:
        self.update_idletasks()
        owner, width, height = self._owner, self.winfo_reqwidth(), self.winfo_reqheight()
        x = owner.winfo_rootx() + (owner.winfo_width() - width) // 2
        y = owner.winfo_rooty() + (owner.winfo_height() - height) // 3
        lowest = self.winfo_screenheight() - height - self.look.px(80)
        self.geometry(f"+{x}+{max(min(y, lowest), 0)}")

    def _enter(self, event: "tk.Event[tk.Misc]") -> None:
        (event.widget if isinstance(event.widget, ttk.Button) else self.buttons[0]).invoke()

    def _move_focus(self, button: ttk.Button, by: int) -> None:
        self.buttons[(self.buttons.index(button) + by) % len(self.buttons)].focus_set()
