"""A table to read, and to copy into a report."""

import tkinter as tk
from tkinter import ttk
from typing import Literal

from ratmaze_tk.controller.ui import Table
from ratmaze_tk.i18n import tr
from ratmaze_tk.view import clipboard
from ratmaze_tk.view.dialogs.dialog import Dialog
from ratmaze_tk.view.look import Look

_MOST_ROWS = 14


class TableDialog(Dialog[None]):
    def __init__(self, root: tk.Tk, look: Look, table: Table) -> None:
        super().__init__(root, look, table.title)
        self._table = table
        tree = ttk.Treeview(self.body, columns=list(range(len(table.headings))), show="headings")
        tree.configure(height=min(len(table.rows), _MOST_ROWS), selectmode="none")
        for column, heading in enumerate(table.headings):
            anchor: Literal["e", "w"] = "e" if column and table.numeric else "w"
            widths = [look.text.measure(row[column]) for row in table.rows]
            width = max(look.strong.measure(heading), *widths) + look.px(28)
            tree.heading(column, text=heading, anchor=anchor)
            tree.column(column, width=width, anchor=anchor)
        for row in table.rows:
            item = tree.insert("", "end")
            for column, text in enumerate(row):  # `values=` would parse the text as Tcl
                tree.set(item, column, text)
        tree.grid(row=0, column=0, sticky="nsew")
        self.body.columnconfigure(0, weight=1)
        if len(table.rows) > _MOST_ROWS:
            self._add_scrollbar(tree)
        if table.footnote:
            note = ttk.Label(self.body, text=table.footnote, style="Muted.TLabel")
            note.configure(wraplength=max(tree.winfo_reqwidth(), look.px(400)))
            note.grid(row=1, column=0, sticky="w", pady=(look.px(8), 0))
        self.add_button(tr("Close"), self.destroy)
        self.add_button(tr("Copy"), self._copy)

    def _add_scrollbar(self, tree: ttk.Treeview) -> None:
        bar = ttk.Scrollbar(self.body, command=tree.yview)
        tree.configure(yscrollcommand=bar.set)
        bar.grid(row=0, column=1, sticky="ns")
        self.bind("<Up>", lambda _: tree.yview_scroll(-1, "units"))
        self.bind("<Down>", lambda _: tree.yview_scroll(1, "units"))
        self.bind("<Prior>", lambda _: tree.yview_scroll(-1, "pages"))
        self.bind("<Next>", lambda _: tree.yview_scroll(1, "pages"))

    def _copy(self) -> None:
        """With tabs, which a word processor or a spreadsheet turns into a table."""
        rows = self._table.headings, *self._table.rows
        clipboard.copy(self, "".join("\t".join(row) + "\n" for row in rows))
        self.buttons[-1].configure(text=tr("Copied"))
