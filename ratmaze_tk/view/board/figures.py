"""What stands on the board: the rat, its ghost, the granary, the cursor, and ways to find them."""

import tkinter as tk
from math import atan2, tau

from ratmaze_tk.controller.screen import Scene
from ratmaze_tk.render import sprites
from ratmaze_tk.render.viewport import Point, Viewport
from ratmaze_tk.view.look import Look
from ratmaze_tk.view.pictures import Pictures

_SMALLEST_FIGURE = 22
_SMALLEST_CURSOR = 9
_FIGURE_TO_CELL = 1.25
_POINTER = 64
_POINTER_ANGLES = 24


class FigureLayer:
    def __init__(self, canvas: tk.Canvas, look: Look) -> None:
        self._canvas, self._look = canvas, look
        self._pictures = Pictures(canvas, look.palette)
        self._size = 0
        self._placed: dict[str, object] = {}
        self._items: dict[str, int] = {}
        palette, px = look.palette, look.px
        for name in ("granary-halo", "rat-halo"):
            self._items[name] = canvas.create_image(0, 0, tags=name)
        for name, colour, width in (
            ("cursor-edge", palette.field, px(5)),
            ("cursor", palette.accent, px(3)),
            ("alarm", palette.alarm, px(6)),
        ):
            self._items[name] = canvas.create_rectangle(0, 0, 0, 0, outline=colour, width=width)
        for name in ("granary", "ghost", "rat", "pointer"):
            self._items[name] = canvas.create_image(0, 0, tags=name)

    def show(self, scene: Scene, view: Viewport) -> None:
        look, get = self._look, self._pictures.get
        size = max(round(view.cell * _FIGURE_TO_CELL), look.px(_SMALLEST_FIGURE))
        if size != self._size:
            self._size = size
            self._pictures.clear()
        rat, ghost, shown = scene.rat, scene.ghost, not scene.terrain.hidden
        halo = get(sprites.halo, size * 3 // 2, look.palette) if size > 2 * view.cell else None
        figures: dict[str, tuple[Point, tk.PhotoImage | None]] = {
            "granary-halo": (scene.granary, halo),
            "rat-halo": (rat.at, halo),
            "granary": (scene.granary, get(sprites.granary, size)),
            "ghost": (ghost.at, get(sprites.ghost, size, ghost.facing))
            if ghost
            else ((0, 0), None),
            "rat": (rat.at, get(sprites.rat, size, rat.facing, rat.stride)),
        }
        for name, (point, image) in figures.items():
            self._place(name, view.centre_of(point), image if shown else None)
        self._point_at(view.centre_of(scene.granary) if shown else None, view)
        self._frame_cursor(scene.cursor, view)
        self._outline("alarm", view.bounds if scene.alarm else None)

    def _point_at(self, target: tuple[float, float] | None, view: Viewport) -> None:
        if not target or (0 <= target[0] < view.width and 0 <= target[1] < view.height):
            return self._place("pointer", (0, 0), None)
        size, middle_x, middle_y = self._look.px(_POINTER), view.width / 2, view.height / 2
        right, down = target[0] - middle_x, target[1] - middle_y
        reach = max(
            abs(right) / max(middle_x - size / 2, 1), abs(down) / max(middle_y - size / 2, 1)
        )
        angle = round(atan2(down, right) / tau * _POINTER_ANGLES) * tau / _POINTER_ANGLES
        image = self._pictures.get(sprites.pointer, size, angle, self._look.palette)
        return self._place("pointer", (middle_x + right / reach, middle_y + down / reach), image)

    def _frame_cursor(self, cursor: Point | None, view: Viewport) -> None:
        box = None
        if cursor:
            (x, y), half = (
                view.centre_of(cursor),
                max(view.cell, self._look.px(_SMALLEST_CURSOR)) / 2,
            )
            box = x - half, y - half, x + half, y + half
        self._outline("cursor-edge", box)
        self._outline("cursor", box)

    def _place(self, name: str, at: tuple[float, float], image: tk.PhotoImage | None) -> None:
        if self._placed.get(name) != (placed := image and (at, image)):
            self._placed[name] = placed
            self._canvas.coords(self._items[name], *at)
            self._canvas.itemconfigure(self._items[name], image=image or "")

    def _outline(self, name: str, box: tuple[float, ...] | None) -> None:
        if self._placed.get(name, ()) != box:
            self._placed[name] = box
            self._canvas.coords(self._items[name], list(box or (0, 0, 0, 0)))
            self._canvas.itemconfigure(self._items[name], state="normal" if box else "hidden")
