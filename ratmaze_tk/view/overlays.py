"""The layers that lie over the terrain: rulers, sprites, confetti and the banner."""

import tkinter as tk
from itertools import islice, product, zip_longest
from math import atan2, cos, pi, sin, tau
from random import Random
from typing import Literal

from ratmaze_tk.render import sprites
from ratmaze_tk.render.scene import Banner, Scene, Sprite, SpriteKind
from ratmaze_tk.render.viewport import Point, Viewport
from ratmaze_tk.view.theme import Theme
from ratmaze_tk.view.widgets import ImageCache

_RULER_STEPS = [step * 10**power for power in range(5) for step in (1, 2, 5)]

_SMALLEST_FIGURE = 22
_SMALLEST_CURSOR = 9
_FIGURE_TO_CELL = 1.25
_POINTER = 64
_POINTER_ANGLES = 24
_Placed = tuple[str, tuple[float, float], tk.PhotoImage]  # a tag, a centre and an image

_CONFETTI_PIECES = 48
_CONFETTI_COLOURS = ("#ffc628", "#e69f00", "#56b4e9", "#0072b2", "#009e73", "#cc79a7")

_ROUTE_CELLS_WEIGHED = 300
_END_WEIGHT = 1000  # covering the rat or the granary is worse than covering any route


class RulerLayer:
    """Row and column numbers, so that a cell named in a text can be found."""

    def __init__(self, canvas: tk.Canvas, theme: Theme) -> None:
        self._canvas, self._theme = canvas, theme
        self._shown: Viewport | None = None
        self._level = canvas.create_line(0, 0, 0, 0)  # marks this layer's place in the stack

    def show(self, scene: Scene, view: Viewport) -> None:
        if self._shown == (shown := view if scene.rulers else None):
            return
        self._shown = shown
        canvas, theme = self._canvas, self._theme
        canvas.delete("rulers")
        if not shown:
            return
        gap, tall = theme.px(3), theme.small.metrics("linespace")
        wide = theme.small.measure(str(max(view.rows, view.cols) - 1)) + gap
        # Where the maze runs out of the view, the numbers lie over it on a band of their own.
        left, top = max(view.left, wide + gap), max(view.top, tall + gap)
        for band in ((0, 0, view.width, top), (0, 0, left, view.height)):
            canvas.create_rectangle(band, fill=theme.palette.table, width=0, tags="rulers")
        rows, cols = view.visible()
        for row in _spaced(rows, tall / view.cell):
            if (y := view.centre_of((row, 0))[1]) >= top:
                self._write(row, left - gap, y, "e")
        for col in _spaced(cols, wide / view.cell):
            if (x := view.centre_of((0, col))[0]) >= left:
                self._write(col, x, top - gap // 2, "s")
        canvas.tag_lower("rulers", self._level)

    def _write(self, number: int, x: float, y: float, anchor: Literal["e", "s"]) -> None:
        font, ink = self._theme.small, self._theme.palette.muted
        self._canvas.create_text(
            x, y, text=number, anchor=anchor, font=font, fill=ink, tags="rulers"
        )


def _spaced(numbers: range, cells_a_label: float) -> range:
    """All of them if they fit, else round ones with room to spare."""
    needed = cells_a_label if cells_a_label <= 1 else 2 * cells_a_label
    step = next((step for step in _RULER_STEPS if step >= needed), _RULER_STEPS[-1])
    return range(-(-numbers.start // step) * step, numbers.stop, step)


class SpriteLayer:
    """The sprites, the cursor, the alarm's frame, and a pointer to a granary out of view."""

    def __init__(self, canvas: tk.Canvas, theme: Theme) -> None:
        self._canvas, self._theme = canvas, theme
        self._images = ImageCache(canvas, theme.palette)
        self._size = 0
        self._placed: dict[str, object] = {}
        self._items: dict[str, int] = {}
        palette, px = theme.palette, theme.px
        for name, colour, width in (
            ("cursor-edge", palette.field, px(5)),
            ("cursor", palette.accent, px(3)),
            ("alarm", palette.alarm, px(6)),
        ):
            self._items[name] = canvas.create_rectangle(0, 0, 0, 0, outline=colour, width=width)
        self._items["pointer"] = canvas.create_image(0, 0, tags="pointer")
        self._drawn: list[_Placed] = []
        self._sprite_items: list[int] = []

    def show(self, scene: Scene, view: Viewport) -> None:
        size = max(round(view.cell * _FIGURE_TO_CELL), self._theme.px(_SMALLEST_FIGURE))
        if size != self._size:
            self._size = size
            self._images.clear()
        shown = not scene.terrain.hidden
        self._show_sprites(scene.sprites if shown else (), view)
        granary = scene.find(SpriteKind.GRANARY)
        self._point_at(view.centre_of(granary.at) if granary and shown else None, view)
        self._frame_cursor(scene.cursor, view)
        self._outline("alarm", view.bounds if scene.alarm else None)

    def _show_sprites(self, figures: tuple[Sprite, ...], view: Viewport) -> None:
        canvas, size, get = self._canvas, self._size, self._images.get
        wanted: list[_Placed] = []
        if size > 2 * view.cell:
            halo = get(sprites.halo, size * 3 // 2, self._theme.palette)
            ends = (sprite for sprite in figures if sprite.kind is not SpriteKind.GHOST)
            wanted += [("halo", view.centre_of(sprite.at), halo) for sprite in ends]
        for kind, at, facing, stride in figures:
            image = get(sprites.figure, kind, size, facing, stride % 2)
            wanted.append((kind.name.lower(), view.centre_of(at), image))
        while len(self._sprite_items) < len(wanted):
            self._sprite_items.append(canvas.create_image(0, 0))
            canvas.tag_lower(self._sprite_items[-1], "pointer")
        for item, new, old in zip_longest(self._sprite_items, wanted, self._drawn):
            if new != old:
                tag, at, picture = new or ("", (0, 0), "")
                canvas.coords(item, *at)
                canvas.itemconfigure(item, image=picture, tags=tag)
        self._drawn = wanted

    def _point_at(self, target: tuple[float, float] | None, view: Viewport) -> None:
        if not target or (0 <= target[0] < view.width and 0 <= target[1] < view.height):
            return self._place("pointer", (0, 0), None)
        size, middle_x, middle_y = self._theme.px(_POINTER), view.width / 2, view.height / 2
        right, down = target[0] - middle_x, target[1] - middle_y
        reach = max(
            abs(right) / max(middle_x - size / 2, 1), abs(down) / max(middle_y - size / 2, 1)
        )
        angle = round(atan2(down, right) / tau * _POINTER_ANGLES) * tau / _POINTER_ANGLES
        image = self._images.get(sprites.pointer, size, angle, self._theme.palette)
        return self._place("pointer", (middle_x + right / reach, middle_y + down / reach), image)

    def _frame_cursor(self, cursor: Point | None, view: Viewport) -> None:
        box = None
        if cursor:
            (x, y), half = (
                view.centre_of(cursor),
                max(view.cell, self._theme.px(_SMALLEST_CURSOR)) / 2,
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


class ConfettiLayer:
    """A short shower from the granary when the rat arrives."""

    def __init__(self, canvas: tk.Canvas, theme: Theme) -> None:
        self._canvas, self._theme = canvas, theme
        self._falling = False

    def show(self, scene: Scene, view: Viewport) -> None:
        if self._falling:
            self._canvas.delete("confetti")
        granary, age = scene.find(SpriteKind.GRANARY), scene.celebration
        self._falling = age is not None
        if age is None or granary is None:
            return
        source_x, source_y = view.centre_of(granary.at)
        random, reach = Random(0), min(view.width, view.height)  # the same throw in every frame
        for piece in range(_CONFETTI_PIECES):
            way, speed = random.uniform(0.2, 0.8) * pi, random.uniform(0.7, 1.9) * reach
            x = source_x + cos(way) * speed * age / 2
            y = source_y - sin(way) * speed * age + 1.5 * reach * age**2
            size = self._theme.px(6) * (1 - age**3)
            spin = size * abs(cos(piece + 12 * age))
            box, colour = (
                (x - size, y - spin, x + size, y + spin),
                _CONFETTI_COLOURS[piece % len(_CONFETTI_COLOURS)],
            )
            self._canvas.create_oval(box, fill=colour, width=0, tags="confetti")


class BannerLayer:
    """The banner's card, placed where it hides least."""

    def __init__(self, canvas: tk.Canvas, theme: Theme) -> None:
        self._canvas, self._theme = canvas, theme
        self._images = ImageCache(canvas, theme.palette)
        self._shown: object = None

    def show(self, scene: Scene, view: Viewport) -> None:
        if self._shown == (shown := scene.banner and (scene.banner, view)):
            if scene.celebration is not None:
                self._canvas.tag_raise("card")
            return
        self._shown = shown
        self._canvas.delete("card")
        if scene.banner:
            self._images.clear()
            width, height = self._draw(scene.banner, view.width - self._theme.px(80))
            self._canvas.move("card", *self._best_place(scene, view, width, height))

    def _draw(self, banner: Banner, widest: int) -> tuple[int, int]:
        """Hang the card from (0, 0) by the middle of its top edge, and return its size."""
        canvas, theme, px = self._canvas, self._theme, self._theme.px
        back = canvas.create_image(0, 0, anchor="n", tags="card")
        fonts = [theme.figure if banner.title.isdigit() else theme.title] + [theme.text] * 9
        y = px(12)
        for line, font in zip((banner.title, *banner.lines), fonts, strict=False):
            text = canvas.create_text(0, y, text=line, font=font, anchor="n", tags="card")
            canvas.itemconfigure(text, fill=theme.palette.text, width=widest, justify="center")
            y = canvas.bbox(text)[3] + px(3)
            if font is theme.title and banner.stars is not None:
                for number in range(3):
                    star = self._images.get(sprites.star, px(34), number < banner.stars)
                    canvas.create_image(
                        (number - 1) * px(38), y, image=star, anchor="n", tags="card"
                    )
                y += px(38)
        left, _, right, _ = canvas.bbox("card")
        width, height = right - left + px(48), y + px(10)
        image = self._images.get(sprites.card, width, height, px(12), theme.palette)
        canvas.itemconfigure(back, image=image)
        return width, height

    def _best_place(self, scene: Scene, view: Viewport, width: int, height: int) -> tuple[int, int]:
        terrain, margin, middle = scene.terrain, self._theme.px(18), view.width // 2
        if terrain.hidden:
            return middle, (view.height - height) // 2
        weights = [(sprite.at, _END_WEIGHT) for sprite in scene.sprites]
        for route in (terrain.route, terrain.walk):
            weights += [(cell, 1) for cell in islice(route or (), _ROUTE_CELLS_WEIGHED)]

        def covered(place: tuple[int, int]) -> int:
            return sum(
                weight
                for (x, y), weight in ((view.centre_of(at), weight) for at, weight in weights)
                if abs(x - place[0]) < (width + view.cell) / 2
                and abs(y - place[1] - height / 2) < (height + view.cell) / 2
            )

        aside = max(middle - width // 2 - margin, 0)
        across = middle, middle - aside, middle + aside
        return min(product(across, (margin, view.height - height - margin)), key=covered)
