"""Asks for a style, a size, a seed and a share of loops, or for the code that says all four."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from tkinter import ttk

from ratmaze_tk.controller.ui import NumberField, Preview
from ratmaze_tk.generators import STYLES, Recipe, fresh_seed
from ratmaze_tk.generators.recipe import MAX_SEED, MIN_SIDE
from ratmaze_tk.i18n import tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import MAX_SIDE
from ratmaze_tk.view.dialogs.form import Form
from ratmaze_tk.view.dialogs.preview import FORM_WIDTH, PreviewDialog
from ratmaze_tk.view.look import Look
from ratmaze_tk.view.paragraph import Paragraph


class RecipeDialog(PreviewDialog[tuple[Recipe, bool]]):
    def __init__(self, root: tk.Tk, look: Look, recipe: Recipe, preview: Preview[Recipe]) -> None:
        super().__init__(root, look, tr("Generate a maze"))
        self._recipe, self._preview = recipe, preview
        self._filling_in = False
        form = Form(self.left, look)
        form.pack(fill="x")
        self._style = form.choice(tr("Style"), [str(style.label) for style in STYLES.values()], 0)
        self._numbers = [
            form.number(NumberField(tr("Rows"), recipe.rows, MIN_SIDE, MAX_SIDE)),
            form.number(NumberField(tr("Columns"), recipe.cols, MIN_SIDE, MAX_SIDE)),
            form.number(NumberField(tr("Seed"), recipe.seed, 0, MAX_SEED)),
            form.number(NumberField(tr("Loops, %"), recipe.loops, 0, 100)),
        ]
        self._code = tk.StringVar(self)
        self._variables = *(box.text for box in self._numbers), self._code
        form.add(tr("Code"), ttk.Entry(form, textvariable=self._code))
        form.add("", ttk.Button(form, text=tr("Another seed"), command=self._reseed))
        self._summary = Paragraph(self.left, look.text, look.px(FORM_WIDTH - 6), "Muted.TLabel")
        self._summary.pack(fill="x", pady=(look.px(8), 0))
        self.first_field = self._style
        self.add_button(tr("Generate"), lambda: self.answer((self._recipe, False)))
        self.add_button(tr("Watch it being built"), lambda: self.answer((self._recipe, True)))
        self.add_cancel()
        self._style.bind("<<ComboboxSelected>>", lambda _: self._restyle())
        for box in self._numbers:
            box.text.trace_add("write", partial(self._typed, box.text, self._from_fields))
        self._code.trace_add("write", partial(self._typed, self._code, self._from_code))
        self._take(recipe)

    def destroy(self) -> None:
        for variable in self._variables:  # Tcl would hold on to the dialog through its traces
            for _, trace in variable.trace_info():
                variable.trace_remove("write", trace)
        super().destroy()

    def _from_fields(self) -> Recipe:
        return Recipe(self._recipe.style, *(box.number() for box in self._numbers))

    def _from_code(self) -> Recipe:
        return Recipe.from_code(self._code.get())

    def _restyle(self) -> None:
        name = list(STYLES)[self._style.current()]
        self._take(replace(self._recipe, style=name, loops=STYLES[name].loops))

    def _reseed(self) -> None:
        self._take(replace(self._recipe, seed=fresh_seed()))

    def _typed(self, source: tk.StringVar, read: Callable[[], Recipe], *_: str) -> None:
        if not self._filling_in:
            try:
                self._take(read(), source)
            except MazeError as error:
                self.refuse(error)

    def _take(self, recipe: Recipe, source: tk.StringVar | None = None) -> None:
        """Fill in every field but the one that is being typed in."""
        self._recipe, self._filling_in = recipe, True
        values = recipe.rows, recipe.cols, recipe.seed, recipe.loops, recipe.code
        for variable, value in zip(self._variables, values, strict=True):
            if variable is not source:
                variable.set(str(value))
        self._filling_in = False
        self._style.current(list(STYLES).index(recipe.style))
        self._summary.show(str(STYLES[recipe.style].summary))
        self._preview(recipe, self.await_preview())
