"""Row and column numbers along the maze's edges, so that a cell named in a text can be found."""

import tkinter as tk
from typing import Literal

from ratmaze_tk.controller.screen import Scene
from ratmaze_tk.render.viewport import Viewport
from ratmaze_tk.view.look import Look

_TAG = "rulers"
_STEPS = [step * 10**power for power in range(5) for step in (1, 2, 5)]


class Rulers:
    def __init__(self, canvas: tk.Canvas, look: Look) -> None:
        self._canvas, self._look = canvas, look
        self._shown: Viewport | None = None
        self._level = canvas.create_line(0, 0, 0, 0)  # marks this layer's place in the stack

    def show(self, scene: Scene, view: Viewport) -> None:
        if self._shown == (shown := view if scene.rulers else None):
            return
        self._shown = shown
        canvas, look = self._canvas, self._look
        canvas.delete(_TAG)
        if not shown:
            return
        gap, tall = look.px(3), look.small.metrics("linespace")
        wide = look.small.measure(str(max(view.rows, view.cols) - 1)) + gap
        # Where the maze runs out of the view, the numbers lie over it on a band of their own.
        left, top = max(view.left, wide + gap), max(view.top, tall + gap)
        for band in ((0, 0, view.width, top), (0, 0, left, view.height)):
            canvas.create_rectangle(band, fill=look.palette.table, width=0, tags=_TAG)
        rows, cols = view.visible()
        for row in _spaced(rows, tall / view.cell):
            if (y := view.centre_of((row, 0))[1]) >= top:
                self._write(row, left - gap, y, "e")
        for col in _spaced(cols, wide / view.cell):
            if (x := view.centre_of((0, col))[0]) >= left:
                self._write(col, x, top - gap // 2, "s")
        canvas.tag_lower(_TAG, self._level)

    def _write(self, number: int, x: float, y: float, anchor: Literal["e", "s"]) -> None:
        font, ink = self._look.small, self._look.palette.muted
        self._canvas.create_text(x, y, text=number, anchor=anchor, font=font, fill=ink, tags=_TAG)


def _spaced(numbers: range, cells_a_label: float) -> range:
    """All of them if they fit, else round ones with room to spare."""
    needed = cells_a_label if cells_a_label <= 1 else 2 * cells_a_label
    step = next((step for step in _STEPS if step >= needed), _STEPS[-1])
    return range(-(-numbers.start // step) * step, numbers.stop, step)
