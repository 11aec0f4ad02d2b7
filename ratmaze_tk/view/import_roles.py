"""The part of the import dialog in which each symbol or colour is given its role."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from ratmaze_tk.controller.import_form import ROLE_NAMES, ImportForm
from ratmaze_tk.formats import Role
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.view.theme import Theme
from ratmaze_tk.view.widgets import show_if

_SYMBOLS_A_ROW, _SYMBOLS_A_PAGE = 5, 10
_CHOICES = [
    *((label, "role", role) for role, label in ROLE_NAMES.items()),
    (Phrase("The only wall"), "only", Role.WALL),
    (Phrase("The only road"), "only", Role.ROAD),
]
"""The label of each, and the change that it makes to the form."""


class RoleChoices(ttk.Frame):
    """A list of roles for each symbol, a page of them at a time, and a button to swap them."""

    def __init__(self, parent: tk.Misc, theme: Theme, form: ImportForm) -> None:
        super().__init__(parent)
        self.boxes: dict[str, ttk.Combobox] = {}
        self._theme, self._form = theme, form
        self._page = 0
        self._listed: list[tuple[str, str | None]] = []
        self._symbols = ttk.Frame(self)
        self._swap = ttk.Button(self, text=tr("Swap wall and road"))
        self._swap.configure(command=partial(form.change, "swap"))
        self._more = ttk.Button(self, text=tr("More symbols"), command=self._turn_page)
        self.columnconfigure(0, weight=1)
        self._symbols.grid(row=0, column=0, rowspan=2, sticky="nw")
        self._swap.grid(row=0, column=1, sticky="new", pady=theme.px(1))
        self._more.grid(row=1, column=1, sticky="new", pady=theme.px(1))
        self.rowconfigure(1, weight=1)
        ttk.Style(self).configure("Role.TCombobox", postoffset=(0, 0, theme.px(30), 0))

    def show(self) -> None:
        roles, colours = self._form.roles, self._form.shown.colours
        pages = max(1, -(-len(roles) // _SYMBOLS_A_PAGE))
        symbols = list(roles)[self._page % pages * _SYMBOLS_A_PAGE :][:_SYMBOLS_A_PAGE]
        if (listed := [(symbol, colours.get(symbol)) for symbol in symbols]) != self._listed:
            self._listed = listed
            for child in self._symbols.winfo_children():
                child.destroy()
            self.boxes = {s: self._add_symbol(s, at) for at, s in enumerate(symbols)}
        choices = _CHOICES if len(roles) > 2 else _CHOICES[: len(ROLE_NAMES)]
        for symbol, box in self.boxes.items():
            box.configure(values=[str(label) for label, _, _ in choices])
            box.set(str(ROLE_NAMES[roles[symbol]]))
        show_if(self._symbols, roles)
        show_if(self._more, pages > 1)
        self._swap.state(["!disabled" if roles else "disabled"])

    def _turn_page(self) -> None:
        self._page += 1
        self.show()

    def _add_symbol(self, symbol: str, place: int) -> ttk.Combobox:
        """The symbol, or a patch of its colour, and a choice of its role."""
        theme, (row, column) = self._theme, divmod(place, _SYMBOLS_A_ROW)
        colour = self._form.shown.colours.get(symbol)
        text = "" if colour else symbol[:6] if symbol.strip() else tr("blank")
        patch = tk.Label(self._symbols, text=text, font=theme.strong, borderwidth=0)
        patch.configure(highlightthickness=1, highlightbackground=theme.palette.muted)
        patch.configure(background=colour or theme.palette.field, foreground=theme.palette.text)
        patch.configure(width=3 if len(text) < 2 else 0)
        patch.grid(row=row, column=2 * column, sticky="ew", pady=theme.px(4))
        box = ttk.Combobox(self._symbols, state="readonly", width=8, style="Role.TCombobox")
        box.grid(row=row, column=2 * column + 1, padx=(theme.px(4), theme.px(12)))

        def choose(_: object) -> None:
            change, role = _CHOICES[box.current()][1:]
            self._form.change(change, (symbol, role))

        box.bind("<<ComboboxSelected>>", choose)
        return box
