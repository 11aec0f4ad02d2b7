"""Labelled fields, one to a row."""

import tkinter as tk
from collections.abc import Sequence
from tkinter import ttk
from typing import TypeVar

from ratmaze_tk.controller.ui import NumberField
from ratmaze_tk.view.look import Look

W = TypeVar("W", bound=tk.Widget)


class NumberBox(ttk.Spinbox):
    def __init__(self, parent: tk.Misc, field: NumberField) -> None:
        self.text = tk.StringVar(parent, str(field.value))
        super().__init__(parent, from_=field.lowest, to=field.highest, width=10)
        self.configure(textvariable=self.text, format="%.0f")
        self._field = field

    def number(self) -> int:
        return self._field.read(self.text.get())


class Form(ttk.Frame):
    def __init__(self, parent: tk.Misc, look: Look) -> None:
        super().__init__(parent)
        self._look = look
        self.columnconfigure(1, weight=1)

    def add(self, label: str, widget: W) -> W:
        row, px = self.grid_size()[1], self._look.px
        ttk.Label(self, text=label).grid(row=row, column=0, sticky="w", padx=(0, px(12)))
        widget.grid(row=row, column=1, sticky="ew", pady=px(3))
        return widget

    def number(self, field: NumberField) -> NumberBox:
        return self.add(field.label, NumberBox(self, field))

    def choice(self, label: str, values: Sequence[str], chosen: int) -> ttk.Combobox:
        box = ttk.Combobox(self, values=list(values), state="readonly", width=10, height=12)
        box.current(chosen)
        return self.add(label, box)
