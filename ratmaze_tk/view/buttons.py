"""Buttons that run commands. None takes the focus: the keyboard belongs to the game."""

import tkinter as tk
from tkinter import ttk

from ratmaze_tk.controller.menus import COMMANDS, TOOLBAR
from ratmaze_tk.view.commander import Commander
from ratmaze_tk.view.look import Look


class CommandButton(ttk.Button):
    def __init__(self, parent: tk.Misc, commander: Commander, style: str = "TButton") -> None:
        super().__init__(parent, style=style, takefocus=False, command=self._clicked)
        self._commander = commander
        self._shown: tuple[str, str, bool, bool] | None = None

    def show(self, name: str, text: str = "") -> None:
        """By default the text is the command's, with its key if that is a short one."""
        command, app = COMMANDS[name], self._commander.app
        enabled, checked = command.applies(app), bool(command.checked and command.checked(app))
        if self._shown != (shown := (name, text, enabled, checked)):
            self._shown = shown
            key = f" ({command.key})" if command.key.isalnum() and len(command.key) <= 2 else ""
            text = text or f"{command.short or command.label}{key}"
            self.configure(text=text, default="active" if checked else "disabled")
            self.state(["!" * enabled + "disabled", "selected" if checked else "!selected"])

    def _clicked(self) -> None:
        if self._shown:
            self._commander.run(COMMANDS[self._shown[0]])


class Toolbar(ttk.Frame):
    def __init__(self, parent: tk.Misc, commander: Commander, look: Look) -> None:
        super().__init__(parent, padding=(look.px(6), look.px(3)))
        self._buttons = {name: CommandButton(self, commander, "Toolbutton") for name in TOOLBAR}
        for button in self._buttons.values():
            button.pack(side="left", padx=(0, look.px(2)))

    def show(self) -> None:
        for name, button in self._buttons.items():
            button.show(name)


class ButtonGrid(ttk.Frame):
    """Two to a row."""

    def __init__(self, parent: tk.Misc, commander: Commander, look: Look) -> None:
        super().__init__(parent)
        self._commander = commander
        self._gap = look.px(2)
        self._buttons: list[CommandButton] = []
        self.columnconfigure((0, 1), weight=1, uniform="buttons")

    def show(self, names: tuple[str, ...]) -> None:
        if len(names) != len(self._buttons):
            self._lay_out(len(names))
        for button, name in zip(self._buttons, names, strict=True):
            button.show(name)

    def _lay_out(self, count: int) -> None:
        while len(self._buttons) > count:
            self._buttons.pop().destroy()
        while len(self._buttons) < count:
            self._buttons.append(CommandButton(self, self._commander))
        for index, button in enumerate(self._buttons):
            row, column = divmod(index, 2)
            span = 2 if index == count - 1 and not column else 1
            gaps = (self._gap, 0) if column else (0, self._gap * (2 - span))
            button.grid(row=row, column=column, columnspan=span, sticky="ew")
            button.grid_configure(padx=gaps, pady=self._gap)
