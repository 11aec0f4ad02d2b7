"""The card that announces things on the board, placed where it hides least."""

import tkinter as tk
from itertools import islice, product

from ratmaze_tk.controller.screen import Banner, Scene
from ratmaze_tk.render import sprites
from ratmaze_tk.render.viewport import Viewport
from ratmaze_tk.view.look import Look
from ratmaze_tk.view.pictures import Pictures

_TAG = "card"
_ROUTE_CELLS_WEIGHED = 300
_END_WEIGHT = 1000  # covering the rat or the granary is worse than covering any route


class Card:
    def __init__(self, canvas: tk.Canvas, look: Look) -> None:
        self._canvas, self._look = canvas, look
        self._pictures = Pictures(canvas, look.palette)
        self._shown: object = None

    def show(self, scene: Scene, view: Viewport) -> None:
        if self._shown == (shown := scene.banner and (scene.banner, view)):
            if scene.celebration is not None:
                self._canvas.tag_raise(_TAG)
            return
        self._shown = shown
        self._canvas.delete(_TAG)
        if scene.banner:
            self._pictures.clear()
            width, height = self._draw(scene.banner, view.width - self._look.px(80))
            self._canvas.move(_TAG, *self._best_place(scene, view, width, height))

    def _draw(self, banner: Banner, widest: int) -> tuple[int, int]:
        """Hang the card from (0, 0) by the middle of its top edge, and return its size."""
        canvas, look, px = self._canvas, self._look, self._look.px
        back = canvas.create_image(0, 0, anchor="n", tags=_TAG)
        fonts = [look.figure if banner.title.isdigit() else look.title] + [look.text] * 9
        y = px(12)
        for line, font in zip((banner.title, *banner.lines), fonts, strict=False):
            text = canvas.create_text(0, y, text=line, font=font, anchor="n", tags=_TAG)
            canvas.itemconfigure(text, fill=look.palette.text, width=widest, justify="center")
            y = canvas.bbox(text)[3] + px(3)
            if font is look.title and banner.stars is not None:
                for number in range(3):
                    star = self._pictures.get(sprites.star, px(34), number < banner.stars)
                    canvas.create_image((number - 1) * px(38), y, image=star, anchor="n", tags=_TAG)
                y += px(38)
        left, _, right, _ = canvas.bbox(_TAG)
        width, height = right - left + px(48), y + px(10)
        image = self._pictures.get(sprites.card, width, height, px(12), look.palette)
        canvas.itemconfigure(back, image=image)
        return width, height

    def _best_place(self, scene: Scene, view: Viewport, width: int, height: int) -> tuple[int, int]:
        terrain, margin, middle = scene.terrain, self._look.px(18), view.width // 2
        if terrain.hidden:
            return middle, (view.height - height) // 2
        weights = [(scene.rat.at, _END_WEIGHT), (scene.granary, _END_WEIGHT)]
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
