"""Asks what each symbol in a file stands for."""

import tkinter as tk
from tkinter import ttk

from ratmaze_tk.controller.ui import Preview, Roles
from ratmaze_tk.formats import Role
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.view.dialogs.form import Form
from ratmaze_tk.view.dialogs.preview import FORM_WIDTH, PreviewDialog
from ratmaze_tk.view.look import Look
from ratmaze_tk.view.paragraph import Paragraph

_NAMES = {
    Role.WALL: Phrase("Wall"),
    Role.ROAD: Phrase("Road"),
    Role.START: Phrase("Start"),
    Role.GOAL: Phrase("Granary"),
}
_ROWS_A_COLUMN = 8


class RolesDialog(PreviewDialog[Roles]):
    def __init__(
        self, root: tk.Tk, look: Look, reason: str, roles: Roles, preview: Preview[Roles]
    ) -> None:
        super().__init__(root, look, tr("How should this be read?"))
        self._preview = preview
        self._boxes: dict[str, ttk.Combobox] = {}
        explanation = Paragraph(self.left, look.text, look.px(FORM_WIDTH))
        explanation.show(reason)
        explanation.pack(fill="x", pady=(0, look.px(8)))
        swap = ttk.Button(self.left, text=tr("Swap wall and road"), command=self._swap)
        swap.pack(side="bottom", anchor="w")
        names = [str(name) for name in _NAMES.values()]
        for index, (symbol, role) in enumerate(roles.items()):
            if index % _ROWS_A_COLUMN == 0:
                form = Form(self.left, look)
                form.pack(side="left", anchor="n", padx=(0, look.px(12)))
            label = symbol[:12] if symbol.strip() else tr("blank")
            box = self._boxes[symbol] = form.choice(label, names, list(_NAMES).index(role))
            box.bind("<<ComboboxSelected>>", lambda _: self._changed())
        self.first_field = next(iter(self._boxes.values()), None)
        self.add_button(tr("Open"), lambda: self.answer(self._roles()))
        self.add_cancel()
        self._changed()

    def _roles(self) -> Roles:
        return {symbol: list(_NAMES)[box.current()] for symbol, box in self._boxes.items()}

    def _swap(self) -> None:
        opposite = {Role.WALL: Role.ROAD, Role.ROAD: Role.WALL}
        for symbol, role in self._roles().items():
            self._boxes[symbol].current(list(_NAMES).index(opposite.get(role, role)))
        self._changed()

    def _changed(self) -> None:
        self._preview(self._roles(), self.await_preview())
