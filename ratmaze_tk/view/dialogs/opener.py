"""The controller's Dialogs. Each pauses the game first, and waits for its answer."""

import tkinter as tk
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tkinter import filedialog
from typing import TypeVar

from ratmaze_tk.controller.ui import FileKinds, NumberField, Preview, Roles, Table
from ratmaze_tk.generators import Recipe
from ratmaze_tk.i18n import language, tr
from ratmaze_tk.view import desktop
from ratmaze_tk.view.dialogs.dialog import Dialog
from ratmaze_tk.view.dialogs.plain import NumbersDialog, QuestionDialog
from ratmaze_tk.view.dialogs.recipe import RecipeDialog
from ratmaze_tk.view.dialogs.roles import RolesDialog
from ratmaze_tk.view.dialogs.table import TableDialog
from ratmaze_tk.view.look import Look

T = TypeVar("T")


class TkDialogs:
    def __init__(self, root: tk.Tk, look: Look, interrupt: Callable[[], None]) -> None:
        self.open = 0
        self._root, self._look, self._interrupt = root, look, interrupt

    def tell(self, message: str) -> None:
        self._wait(QuestionDialog(self._root, self._look, message, ()))

    def show_table(self, table: Table) -> None:
        self._wait(TableDialog(self._root, self._look, table))

    def ask(self, question: str, answers: Sequence[str]) -> int | None:
        return self._wait(QuestionDialog(self._root, self._look, question, answers))

    def ask_numbers(self, title: str, fields: Sequence[NumberField]) -> list[int] | None:
        return self._wait(NumbersDialog(self._root, self._look, title, fields))

    def ask_roles(self, reason: str, roles: Roles, preview: Preview[Roles]) -> Roles | None:
        return self._wait(RolesDialog(self._root, self._look, reason, roles, preview))

    def ask_recipe(self, recipe: Recipe, preview: Preview[Recipe]) -> tuple[Recipe, bool] | None:
        return self._wait(RecipeDialog(self._root, self._look, recipe, preview))

    def ask_file_to_open(self, folder: Path | None, kinds: FileKinds) -> Path | None:
        desktop.tidy_file_dialogs(self._root, language())
        with self._modal():
            name = filedialog.askopenfilename(
                parent=self._root, title=tr("Open a maze"), initialdir=folder, filetypes=kinds
            )
        return Path(name) if name else None  # Cancel gives "" or ()

    def ask_file_to_save(self, folder: Path | None, name: str, kinds: FileKinds) -> Path | None:
        desktop.tidy_file_dialogs(self._root, language())
        with self._modal():
            chosen = filedialog.asksaveasfilename(
                parent=self._root,
                title=tr("Save as"),
                initialdir=folder,
                initialfile=name,
                filetypes=kinds,
                defaultextension=Path(name).suffix,
            )
        return Path(chosen) if chosen else None

    def _wait(self, dialog: Dialog[T]) -> T | None:
        with self._modal():
            return dialog.wait()

    @contextmanager
    def _modal(self) -> Iterator[None]:
        self._root.after_idle(self._interrupt)  # so that a fault there cannot keep a dialog shut
        self.open += 1
        desktop.use_input_method(self._root, True)
        try:
            yield
        finally:
            self.open -= 1
            desktop.use_input_method(self._root, self.open > 0)
