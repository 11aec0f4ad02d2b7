"""The column beside the board. A part with nothing to say takes no room."""

import tkinter as tk
from tkinter import ttk

from ratmaze_tk.controller.commands import Menu
from ratmaze_tk.controller.menus import COMMANDS
from ratmaze_tk.controller.screen import Panel
from ratmaze_tk.view.buttons import ButtonGrid
from ratmaze_tk.view.commander import Commander
from ratmaze_tk.view.look import Look
from ratmaze_tk.view.menus import DropDown
from ratmaze_tk.view.panel_parts import Clock, Figures, Legend, Meter, RowList
from ratmaze_tk.view.paragraph import Paragraph

_WIDTH = 280
_PADDING = 12


class SidePanel(ttk.Frame):
    def __init__(self, parent: tk.Misc, commander: Commander, look: Look) -> None:
        super().__init__(parent, width=look.px(_WIDTH), padding=(look.px(_PADDING), look.px(6)))
        self._commander = commander
        self._shown: Panel | None = None
        wrap = look.px(_WIDTH - 2 * _PADDING - 6)  # a label has a margin of its own
        self._title = Paragraph(self, look.heading, wrap)
        self._choice = ttk.Menubutton(self, takefocus=False)
        self._clock = Clock(self, look)
        self._headline = Paragraph(self, look.heading, wrap)
        self._meter = Meter(self, look)
        self._figures = Figures(self, look)
        self._text = Paragraph(self, look.text, wrap)
        self._legend = Legend(self, look)
        self._listing = RowList(self, look, self._choose)
        self._buttons = ButtonGrid(self, commander, look)
        self._parts = [part for part in self.winfo_children() if isinstance(part, tk.Widget)]
        self._visible = set(self._parts)
        for row, part in enumerate(self._parts):
            part.grid(row=row, column=0, sticky="nsew", pady=look.px(3))
        self.columnconfigure(0, weight=1)
        self.rowconfigure(self._parts.index(self._listing), weight=1)
        self.grid_propagate(False)
        self._line = look.text.metrics("linespace")

    def show(self, panel: Panel) -> None:
        self._buttons.show(panel.buttons)
        old, self._shown = self._shown or Panel(""), panel
        if panel == old:
            return
        if panel.choices != old.choices:
            self._offer(panel.choices)
        if panel.title != old.title:
            self._choice.configure(text=panel.title)
        self._title.show(panel.title)
        self._headline.show(panel.headline)
        self._text.show(panel.text)
        self._clock.show(panel.clock, panel.alarm)
        self._meter.show(panel.meter or 0, panel.alarm)
        self._figures.show(panel.figures)
        self._legend.show(panel.legend)
        self._listing.show(panel.listing)
        self._show_only(panel)

    def _offer(self, choices: tuple[str, ...]) -> None:
        for menu in self._choice.winfo_children():
            menu.destroy()
        items = [COMMANDS[name] for name in choices]
        self._choice["menu"] = DropDown(self._choice, self._commander, Menu("", items))
        # A search's sentence changes at every step, and the list below it must not hop about.
        self.rowconfigure(self._parts.index(self._text), minsize=4 * self._line if choices else 0)

    def _show_only(self, panel: Panel) -> None:
        contents = {
            self._title: not panel.choices,
            self._choice: panel.choices,
            self._clock: panel.clock,
            self._figures: panel.figures,
            self._headline: panel.headline,
            self._meter: panel.meter is not None,
            self._legend: panel.legend,
            self._text: panel.text,
            self._listing: panel.listing,
            self._buttons: panel.buttons,
        }
        visible = {part for part, content in contents.items() if content}
        for part in self._visible - visible:
            part.grid_remove()
        for part in visible - self._visible:
            part.grid()
        self._visible = visible

    def _choose(self, row: int) -> None:
        self._commander.to_mode(lambda mode: mode.choose(row))
