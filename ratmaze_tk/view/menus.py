"""Menus made from the command table. Each brings its items up to date as it opens."""

import tkinter as tk
from collections.abc import Sequence
from functools import partial

from ratmaze_tk.controller.commands import Command, Menu
from ratmaze_tk.controller.menus import MENU_BAR
from ratmaze_tk.view.commander import Commander


def menu_bar(root: tk.Tk, commander: Commander) -> tk.Menu:
    bar = tk.Menu(root, tearoff=False, relief="flat")
    for menu in MENU_BAR:
        underline = str(menu.label).find("&")
        bar.add_cascade(label=menu.title, underline=underline, menu=DropDown(bar, commander, menu))
    return bar


class DropDown(tk.Menu):
    def __init__(self, parent: tk.Misc, commander: Commander, menu: Menu) -> None:
        super().__init__(parent, tearoff=False, postcommand=self._opening)
        self._commander = commander
        self._fill = menu.fill
        self._commands: dict[int, Command] = {}
        self._ticks: dict[int, tk.BooleanVar] = {}
        self._add(menu.items)

    def _add(self, items: Sequence[Command | Menu | None]) -> None:
        for index, item in enumerate(items):
            if item is None:
                self.add_separator()
            elif isinstance(item, Menu):
                self.add_cascade(label=item.title, menu=DropDown(self, self._commander, item))
            else:
                self._add_command(index, item)

    def _add_command(self, index: int, command: Command) -> None:
        self._commands[index] = command
        label, key, run = str(command.label), command.key, partial(self._commander.run, command)
        if command.checked:
            tick = self._ticks[index] = tk.BooleanVar(self)
            self.add_checkbutton(label=label, accelerator=key, command=run, variable=tick)
        else:
            self.add_command(label=label, accelerator=key, command=run)

    def _opening(self) -> None:
        self._commander.interrupt()
        app = self._commander.app
        if self._fill:
            self.delete(0, "end")
            self._commands.clear()
            self._add(self._fill(app))
        for index, command in self._commands.items():
            self.entryconfigure(index, state="normal" if command.applies(app) else "disabled")
            if command.checked:
                self._ticks[index].set(bool(command.checked(app)))
