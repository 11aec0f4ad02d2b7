"""The import dialog: a file's source beside the maze that it would become."""

import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from tkinter import ttk

from ratmaze_tk.controller.import_form import ROLE_NAMES, ImportForm
from ratmaze_tk.formats import Role
from ratmaze_tk.i18n import half_width, tr
from ratmaze_tk.model.maze import MAX_SIDE, Cell
from ratmaze_tk.view.import_panes import MazePane, PicturePane, TextPane
from ratmaze_tk.view.modal import Dialog
from ratmaze_tk.view.theme import Theme
from ratmaze_tk.view.widgets import Paragraph, show_if

_PANE = 380, 270
_SYMBOLS_A_ROW, _SYMBOLS_A_PAGE = 5, 10


class ImportDialog(Dialog[int]):
    """Draws an `ImportForm`, and passes each choice to it. The answer is 0 for Open."""

    def __init__(self, root: tk.Tk, theme: Theme, form: ImportForm) -> None:
        super().__init__(root, theme, form.title)
        self.form = form
        px = theme.px
        size = px(_PANE[0]), px(_PANE[1])
        self._source_heading = ttk.Label(self.body, font=theme.strong)
        self._maze_heading = ttk.Label(self.body, font=theme.strong)
        self.text = TextPane(self.body, theme, size, partial(form.change, "lines"))
        self.picture = PicturePane(self.body, theme, size, partial(form.change, "box"))
        self.maze = MazePane(self.body, theme, size, self._place_end)
        self._source_heading.grid(row=0, column=0, sticky="w", pady=(0, px(4)))
        self._maze_heading.grid(row=0, column=1, sticky="w", padx=(px(14), 0), pady=(0, px(4)))
        self.text.grid(row=1, column=0)
        self.picture.grid(row=1, column=0)
        self.maze.grid(row=1, column=1, padx=(px(14), 0))
        self._add_source_controls().grid(row=2, column=0, sticky="ew", pady=px(8))
        self._add_end_controls().grid(row=2, column=1, sticky="ew", padx=(px(14), 0))
        self._roles = ttk.Frame(self.body)
        self._roles.grid(row=3, columnspan=2, sticky="nw")
        self._note = Paragraph(self.body, theme.text, 2 * size[0], "Muted.TLabel")
        self._note.grid(row=4, columnspan=2, sticky="new", pady=(px(6), 0))
        self.body.rowconfigure(3, minsize=px(32))
        self.body.rowconfigure(4, minsize=2 * theme.text.metrics("linespace") + px(6))
        self.role_boxes: dict[str, ttk.Combobox] = {}
        self._page = 0
        self.add_button(form.answers[0], partial(self.answer, 0))
        self.add_button(tr("Start over"), partial(form.change, "reset"))
        self.add_cancel()
        form.listener = self._redraw
        self._redraw()

    def destroy(self) -> None:
        self.form.listener = lambda: None
        super().destroy()

    def _add_source_controls(self) -> ttk.Frame:
        row = ttk.Frame(self.body)
        self._case_row, self._pair_row = ttk.Frame(row), ttk.Frame(row)
        self._case_row.grid(row=0, column=0, padx=(0, self.theme.px(10)))
        self._pair_row.grid(row=0, column=1)
        ttk.Label(self._case_row, text=tr("Maze")).pack(side="left")
        self.case = self._add_number(self._case_row, self._choose_case)
        self._case_count = ttk.Label(self._case_row)
        self._case_count.pack(side="left")
        # The first and last line of a text, or the rows and columns of a picture.
        self._pair_labels = ttk.Label(self._pair_row), ttk.Label(self._pair_row)
        self.pair = []
        for label in self._pair_labels:
            label.pack(side="left")
            self.pair.append(self._add_number(self._pair_row, self._choose_pair))
        return row

    def _add_number(self, parent: tk.Misc, changed: Callable[[], None]) -> ttk.Spinbox:
        box = ttk.Spinbox(parent, from_=1, to=MAX_SIDE, width=4, format="%.0f", command=changed)
        box.pack(side="left", padx=self.theme.px(5))
        box.bind("<KeyRelease>", lambda _: changed())
        return box

    def _add_end_controls(self) -> ttk.Frame:
        row = ttk.Frame(self.body)
        self._end = tk.StringVar(self, "start")
        ttk.Label(row, text=tr("A click places")).pack(side="left", padx=(0, self.theme.px(6)))
        for name, role in (("start", Role.START), ("goal", Role.GOAL)):
            button = ttk.Radiobutton(row, text=str(ROLE_NAMES[role]), style="Toolbutton")
            button.configure(variable=self._end, value=name)
            button.pack(side="left")
        self._swap = ttk.Button(row, text=tr("Swap wall and road"))
        self._swap.configure(command=partial(self.form.change, "swap"))
        self._swap.pack(side="right")
        return row

    def _place_end(self, cells: list[Cell]) -> None:
        """Put an end on the first road among the cells at the pointer, then offer the other."""
        if cell := next(filter(self.form.is_road, cells), None):
            name = self._end.get()
            self._end.set("goal" if name == "start" else "start")
            self.form.change(name, cell)

    def _choose_case(self) -> None:
        case = _number_in(self.case)
        if 1 <= case <= self.form.shown.cases and case != (self.form.hints.case or 1):
            self.form.change("case", case)

    def _choose_pair(self) -> None:
        first, second = pair = tuple(map(_number_in, self.pair))
        is_picture = bool(self.form.shown.picture)
        if pair != self._shown_pair() and min(pair) > 0 and (is_picture or first <= second):
            self.form.change("size" if is_picture else "lines", pair)

    def _shown_pair(self) -> tuple[int, int] | None:
        hints, shown = self.form.hints, self.form.shown
        if not shown.picture:
            return hints.lines or shown.lines
        return hints.size or ((len(shown.cells) // shown.cols, shown.cols) if shown.cols else None)

    def _redraw(self) -> None:
        form, shown = self.form, self.form.shown
        is_working = form.task.alive
        self._show_source()
        self._maze_heading.configure(text=tr("The maze"))
        if shown.cols:
            size = {"rows": len(shown.cells) // shown.cols, "cols": shown.cols}
            self._maze_heading.configure(text=tr("The maze: {rows} × {cols}", **size))
        self.maze.show(shown.cols, shown.cells, *form.ends)
        self._show_roles()
        self._swap.state(["!disabled" if shown.roles else "disabled"])
        is_alarming = (form.error or form.is_doubtful) and not is_working
        self._note.configure(style="Alarm.TLabel" if is_alarming else "Muted.TLabel")
        self._note.show(tr("Working…") if is_working else form.error or form.note)
        self.buttons[0].state(["!disabled" if form.reading else "disabled"])

    def _show_source(self) -> None:
        hints, shown = self.form.hints, self.form.shown
        show_if(self.picture, shown.picture)
        show_if(self.text, not shown.picture)
        show_if(self._case_row, shown.cases > 1)
        show_if(self._pair_row, shown.text or shown.picture)
        if shown.picture:
            self.picture.show(shown.picture, shown.picture_size, hints.box, hints.size)
            heading, labels = tr("The picture: drag round the maze"), (tr("Rows"), tr("Columns"))
        else:
            self.text.show(shown.text, self._shown_pair())
            heading, labels = tr("The text: drag over the rows"), (tr("Lines"), "–")
        self._source_heading.configure(text=heading)
        self._case_count.configure(text=f"/ {shown.cases}")
        self.case.configure(to=shown.cases)
        _put_number(self.case, hints.case or 1)
        pair = self._shown_pair() or (0, 0)
        highest = MAX_SIDE if shown.picture else shown.text.count("\n") + 1
        for label, text, box, number in zip(
            self._pair_labels, labels, self.pair, pair, strict=True
        ):
            label.configure(text=text)
            box.configure(to=highest)
            _put_number(box, number)

    def _show_roles(self) -> None:
        roles = self.form.shown.roles
        pages = max(1, -(-len(roles) // _SYMBOLS_A_PAGE))
        symbols = list(roles)[self._page % pages * _SYMBOLS_A_PAGE :][:_SYMBOLS_A_PAGE]
        if symbols != list(self.role_boxes):
            for child in self._roles.winfo_children():
                child.destroy()
            self.role_boxes = {s: self._add_role(s, at) for at, s in enumerate(symbols)}
            if pages > 1:
                more = ttk.Button(self._roles, text="…", width=2, command=self._turn_page)
                more.grid(row=0, column=2 * _SYMBOLS_A_ROW)
        for symbol, box in self.role_boxes.items():
            box.set(str(ROLE_NAMES[roles[symbol]]))

    def _turn_page(self) -> None:
        self._page += 1
        self._show_roles()

    def _add_role(self, symbol: str, place: int) -> ttk.Combobox:
        """The symbol, or a patch of its colour, and a choice of its role."""
        theme, (row, column) = self.theme, divmod(place, _SYMBOLS_A_ROW)
        colour = self.form.shown.colours.get(symbol)
        text = "" if colour else symbol[:6] if symbol.strip() else tr("blank")
        patch = tk.Label(self._roles, text=text, font=theme.strong, relief="solid", borderwidth=1)
        patch.configure(background=colour or theme.palette.field, foreground=theme.palette.text)
        patch.configure(width=3 if len(text) < 2 else 0)
        patch.grid(row=row, column=2 * column, sticky="ew", pady=theme.px(3))
        names = [str(name) for name in ROLE_NAMES.values()]
        box = ttk.Combobox(self._roles, values=names, state="readonly", width=8)
        box.grid(row=row, column=2 * column + 1, padx=(theme.px(4), theme.px(14)))

        def choose(_: object) -> None:
            self.form.change("role", (symbol, list(ROLE_NAMES)[box.current()]))

        box.bind("<<ComboboxSelected>>", choose)
        return box


def _number_in(box: ttk.Spinbox) -> int:
    """0 while it holds no number."""
    with suppress(ValueError):
        return int(half_width(box.get()))
    return 0


def _put_number(box: ttk.Spinbox, number: int) -> None:
    """Leave the box alone if the number is 0, since it may be half typed."""
    if number and _number_in(box) != number:
        box.set(number)
