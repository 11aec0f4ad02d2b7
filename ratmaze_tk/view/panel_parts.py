"""The pieces of the side panel. Each redraws only when what it is shown has changed."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from ratmaze_tk.controller.screen import Listing
from ratmaze_tk.render.tiles import Tile, blend
from ratmaze_tk.view.look import Look
from ratmaze_tk.view.pictures import Pictures


class Clock(ttk.Frame):
    def __init__(self, parent: tk.Misc, look: Look) -> None:
        super().__init__(parent)
        self._shown: object = None
        self._label, self._figure = ttk.Label(self), ttk.Label(self, font=look.figure)
        self._label.pack(fill="x")
        self._figure.pack(fill="x")

    def show(self, clock: tuple[str, str] | None, alarm: bool) -> None:
        if clock and self._shown != (clock, alarm):
            self._shown = clock, alarm
            self._label.configure(text=clock[0], style="Alarm.TLabel" if alarm else "Muted.TLabel")
            self._figure.configure(text=clock[1], style="Alarm.TLabel" if alarm else "TLabel")


class Meter(tk.Frame):
    """A plain bar. Windows' own would lag behind the clock, and cannot change colour."""

    def __init__(self, parent: tk.Misc, look: Look) -> None:
        self._palette = palette = look.palette
        trough = blend(palette.window, palette.text, 0.2)
        super().__init__(parent, height=look.px(8), background=trough)
        self._bar = tk.Frame(self)
        self._shown: object = None

    def show(self, share: float, alarm: bool) -> None:
        if self._shown != (shown := (round(share * 400), alarm)):
            self._shown = shown
            self._bar.configure(background=self._palette.alarm if alarm else self._palette.accent)
            self._bar.place(x=-1, width=1, relheight=1, relwidth=share)  # Tk has no width 0


class Figures(ttk.Frame):
    """Names on the left, values on the right."""

    def __init__(self, parent: tk.Misc, look: Look) -> None:
        super().__init__(parent)
        self._look = look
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
            value = ttk.Label(self, font=self._look.strong)
            name.grid(row=row, column=0, sticky="w", pady=self._look.px(1))
            value.grid(row=row, column=1, sticky="e")
            self._rows.append((name, value))


class Legend(ttk.Frame):
    def __init__(self, parent: tk.Misc, look: Look) -> None:
        super().__init__(parent)
        self._look = look
        self._pictures = Pictures(self, look.palette)
        self._shown: tuple[tuple[Tile, str], ...] = ()
        self.columnconfigure((0, 1), weight=1)

    def show(self, legend: tuple[tuple[Tile, str], ...]) -> None:
        if legend == self._shown:
            return
        self._shown, px = legend, self._look.px
        for label in self.winfo_children():
            label.destroy()
        for index, (tile, meaning) in enumerate(legend):
            sample = self._pictures.tile(tile, px(18))
            label = ttk.Label(self, image=sample, text=meaning, compound="left")
            label.grid(row=index // 2, column=index % 2, sticky="w", pady=px(1))


class RowList(ttk.Frame):
    def __init__(self, parent: tk.Misc, look: Look, choose: Callable[[int], None]) -> None:
        super().__init__(parent)
        self._choose = choose
        self._shown = Listing("", ())
        self._heading = ttk.Label(self, style="Muted.TLabel", width=1)
        self._box = box = tk.Listbox(self, height=1, width=1, takefocus=False, activestyle="none")
        box.configure(relief="flat", borderwidth=look.px(3), exportselection=False)
        box.configure(highlightthickness=1, highlightbackground=look.palette.border)
        bar = ttk.Scrollbar(self, command=box.yview, takefocus=False)
        box.configure(yscrollcommand=bar.set)
        self._heading.pack(fill="x", pady=(0, look.px(2)))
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
