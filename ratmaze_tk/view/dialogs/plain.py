"""A message or a question, and a few numbers."""

import tkinter as tk
from collections.abc import Sequence
from functools import partial

from ratmaze_tk.controller.ui import NumberField
from ratmaze_tk.i18n import tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.view.dialogs.dialog import Dialog
from ratmaze_tk.view.dialogs.form import Form
from ratmaze_tk.view.look import Look
from ratmaze_tk.view.paragraph import Paragraph


class QuestionDialog(Dialog[int]):
    """With no answers to choose from, it is a message."""

    def __init__(self, root: tk.Tk, look: Look, text: str, answers: Sequence[str]) -> None:
        super().__init__(root, look, tr("Rat Maze"))
        message = Paragraph(self.body, look.text, look.px(440))
        message.configure(width=-36)
        message.show(text)
        message.pack()
        for index, answer in enumerate(answers or [tr("OK")]):
            self.add_button(answer, partial(self.answer, index))
        if answers:
            self.add_cancel()


class NumbersDialog(Dialog[list[int]]):
    def __init__(self, root: tk.Tk, look: Look, title: str, fields: Sequence[NumberField]) -> None:
        super().__init__(root, look, title)
        form = Form(self.body, look)
        form.pack(fill="x")
        self._boxes = [form.number(field) for field in fields]
        self._complaint = Paragraph(self.body, look.text, look.px(280), "Alarm.TLabel")
        self.first_field = self._boxes[0]
        self._boxes[0].selection_range(0, "end")
        self.add_button(tr("OK"), self._accept)
        self.add_cancel()

    def _accept(self) -> None:
        try:
            self.answer([box.number() for box in self._boxes])
        except MazeError as error:
            self._complaint.show(str(error))
            self._complaint.pack(fill="x", pady=(self.look.px(8), 0))
