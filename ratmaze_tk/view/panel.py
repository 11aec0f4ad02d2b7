"""The column beside the board. Each part redraws only when what it shows has changed."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from ratmaze_tk.controller.command_table import COMMANDS
from ratmaze_tk.controller.commands import Menu
from ratmaze_tk.controller.screen import Listing, Panel
from ratmaze_tk.render.tiles import Tile, blend
from ratmaze_tk.view.controls import ButtonGrid, Dispatcher, DropDown
from ratmaze_tk.view.theme import Theme
from ratmaze_tk.view.widgets import ImageCache, Paragraph

_WIDTH = 280
_PADDING = 12


class SidePanel(ttk.Frame):
    """Shows a `Panel`. A part with nothing to say takes no room."""

    def __init__(self, parent: tk.Misc, dispatcher: Dispatcher, theme: Theme) -> None:
        super().__init__(parent, width=theme.px(_WIDTH), padding=(theme.px(_PADDING), theme.px(6)))
        self._dispatcher = dispatcher
        self._shown: Panel | None = None
        wrap = theme.px(_WIDTH - 2 * _PADDING - 6)  # a label has a margin of its own
        self._title = Paragraph(self, theme.heading, wrap)
        self._choice = ttk.Menubutton(self, takefocus=False)
        self._clock = ClockLabel(self, theme)
        self._headline = Paragraph(self, theme.heading, wrap)
        self._meter = MeterBar(self, theme)
        self._figures = FigureTable(self, theme)
        self._text = Paragraph(self, theme.text, wrap)
        self._legend = LegendGrid(self, theme)
        self._listing = RowList(self, theme, self._choose)
        self._buttons = ButtonGrid(self, dispatcher, theme)
        self._parts = [part for part in self.winfo_children() if isinstance(part, tk.Widget)]
        self._visible = set(self._parts)
        for row, part in enumerate(self._parts):
            part.grid(row=row, column=0, sticky="nsew", pady=theme.px(3))
        self.columnconfigure(0, weight=1)
        self.rowconfigure(self._parts.index(self._listing), weight=1)
        self.grid_propagate(False)
        self._line = theme.text.metrics("linespace")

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
        self._choice["menu"] = DropDown(self._choice, self._dispatcher, Menu("", items))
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
        self._dispatcher.to_mode(lambda mode: mode.choose(row))


class ClockLabel(ttk.Frame):
    """A large figure under a small label."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent)
        self._shown: object = None
        self._label, self._figure = ttk.Label(self), ttk.Label(self, font=theme.figure)
        self._label.pack(fill="x")
        self._figure.pack(fill="x")

    def show(self, clock: tuple[str, str] | None, alarm: bool) -> None:
        if clock and self._shown != (clock, alarm):
            self._shown = clock, alarm
            self._label.configure(text=clock[0], style="Alarm.TLabel" if alarm else "Muted.TLabel")
            self._figure.configure(text=clock[1], style="Alarm.TLabel" if alarm else "TLabel")


class MeterBar(tk.Frame):
    """A plain bar. Windows' own would lag behind the clock, and cannot change colour."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        self._palette = palette = theme.palette
        trough = blend(palette.window, palette.text, 0.2)
        super().__init__(parent, height=theme.px(8), background=trough)
        self._bar = tk.Frame(self)
        self._shown: object = None

    def show(self, share: float, alarm: bool) -> None:
        if self._shown != (shown := (round(share * 400), alarm)):
            self._shown = shown
            self._bar.configure(background=self._palette.alarm if alarm else self._palette.accent)
            self._bar.place(x=-1, width=1, relheight=1, relwidth=share)  # Tk has no width 0


class FigureTable(ttk.Frame):
    """Names on the left, values on the right."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent)
        self._theme = theme
        self._shown: tuple[tuple[str, str], ...] = ()
        self._rows: list[tuple[ttk.Label, ttk.Label]] = []
        self.columnconfigure(1, weight=1)

    def show(self, figures: tuple[tuple[str, str], ...]) -> None:
        if len(figures) != len(self._rows):
            self._lay_out(len(figures))
        for row, (labels, figure) in enumerate(zip(self._rows, figures, strict=True)):
            if self._shown[row : row + 1] != (figure,):
                labels[0]["text"], labels[1]["text"] = figure
        self._shown = figures

    def _lay_out(self, count: int) -> None:
        for label in self.winfo_children():
            label.destroy()
        self._rows, self._shown = [], ()
        for row in range(count):
            name = ttk.Label(self, style="Muted.TLabel")
            value = ttk.Label(self, font=self._theme.strong)
            name.grid(row=row, column=0, sticky="w", pady=self._theme.px(1))
            value.grid(row=row, column=1, sticky="e")
            self._rows.append((name, value))


class LegendGrid(ttk.Frame):
    """Sample tiles with their meanings, two to a row."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent)
        self._theme = theme
        self._images = ImageCache(self, theme.palette)
        self._shown: tuple[tuple[Tile, str], ...] = ()
        self.columnconfigure((0, 1), weight=1)

    def show(self, legend: tuple[tuple[Tile, str], ...]) -> None:
        if legend == self._shown:
            return
        self._shown, px = legend, self._theme.px
        for label in self.winfo_children():
            label.destroy()
        for index, (tile, meaning) in enumerate(legend):
            sample = self._images.tile(tile, px(18))
            label = ttk.Label(self, image=sample, text=meaning, compound="left")
            label.grid(row=index // 2, column=index % 2, sticky="w", pady=px(1))


class RowList(ttk.Frame):
    """A scrolling list under a heading. A click on a row is passed to `choose`."""

    def __init__(self, parent: tk.Misc, theme: Theme, choose: Callable[[int], None]) -> None:
        super().__init__(parent)
        self._choose = choose
        self._shown = Listing("", ())
        self._heading = ttk.Label(self, style="Muted.TLabel", width=1)
        self._box = box = tk.Listbox(self, height=1, width=1, takefocus=False, activestyle="none")
        box.configure(relief="flat", borderwidth=theme.px(3), exportselection=False)
        box.configure(highlightthickness=1, highlightbackground=theme.palette.border)
        bar = ttk.Scrollbar(self, command=box.yview, takefocus=False)
        box.configure(yscrollcommand=bar.set)
        self._heading.pack(fill="x", pady=(0, theme.px(2)))
        bar.pack(side="right", fill="y")
        box.pack(fill="both", expand=True)
        box.bind("<Button-1>", self._clicked)
        # Tk's own bindings would take the focus, and select rows unasked.
        for event in ("<B1-Motion>", "<B1-Leave>", "<ButtonRelease-1>"):
            box.bind(event, lambda _: "break")

    def show(self, listing: Listing | None) -> None:
        if listing is None or listing == self._shown:
            return
        old, self._shown, box = self._shown, listing, self._box
        self._heading.configure(text=listing.heading)
        if listing.rows != old.rows:
            top = box.index("@0,0")
            box.delete(0, "end")
            box.insert(0, *listing.rows)
            box.yview(top if listing.heading == old.heading else 0)
        box.selection_clear(0, "end")
        if listing.selected is not None:
            box.selection_set(listing.selected)
            if (listing.selected, listing.heading) != (old.selected, old.heading):
                self.update_idletasks()  # a list cannot scroll to a row until it knows its height
                box.see(listing.selected)

    def _clicked(self, event: "tk.Event[tk.Listbox]") -> str:
        if self._shown.rows:
            self._choose(self._box.index(f"@0,{event.y}"))
        return "break"
