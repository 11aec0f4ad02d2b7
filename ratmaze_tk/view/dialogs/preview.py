"""A dialog with a form on the left, and on the right the maze that the form would give."""

import tkinter as tk
from tkinter import ttk
from typing import TypeVar

from ratmaze_tk.controller.ui import ShowPreview
from ratmaze_tk.i18n import tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.render.overview import draw_thumbnail
from ratmaze_tk.view.dialogs.dialog import Dialog
from ratmaze_tk.view.look import Look
from ratmaze_tk.view.pictures import photo

T = TypeVar("T")

_SIZE = 320
FORM_WIDTH = 300


class PreviewDialog(Dialog[T]):
    def __init__(self, root: tk.Tk, look: Look, title: str) -> None:
        super().__init__(root, look, title)
        self._size = look.px(_SIZE)
        self._picture: tk.PhotoImage | None = None
        self._refused = False
        self.left = ttk.Frame(self.body)
        self._canvas = tk.Canvas(self.body, width=self._size, height=self._size)
        self._canvas.configure(background=look.palette.table, highlightthickness=0)
        self.left.grid(row=0, column=0, sticky="nsew")
        self._canvas.grid(row=0, column=1, sticky="n", padx=(look.px(16), 0))
        self.body.columnconfigure(0, minsize=look.px(FORM_WIDTH))

    def await_preview(self) -> ShowPreview:
        """Say that a preview is on its way, and return where to deliver it."""
        self._set_refused(False)
        self._write(tr("Working…"), self.look.palette.muted)
        return self._show

    def refuse(self, error: MazeError) -> None:
        self._set_refused(True)
        self._write(str(error), self.look.palette.alarm)

    def _show(self, result: Maze | MazeError) -> None:
        if self._refused or not self.winfo_exists():  # it came too late
            return
        if isinstance(result, MazeError):
            self.refuse(result)
        else:
            self._picture = photo(self, draw_thumbnail(result, self._size, self.look.palette))
            self._canvas.delete("all")
            self._canvas.create_image(0, 0, image=self._picture, anchor="nw")

    def _set_refused(self, refused: bool) -> None:
        self._refused = refused
        for button in self.buttons[:-1]:  # the last is Cancel
            button.state(["disabled" if refused else "!disabled"])

    def _write(self, text: str, colour: str) -> None:
        middle = self._size // 2
        self._canvas.delete("all")
        item = self._canvas.create_text(middle, middle, text=text, font=self.look.text, fill=colour)
        self._canvas.itemconfigure(item, width=self._size * 7 // 8, justify="center")
