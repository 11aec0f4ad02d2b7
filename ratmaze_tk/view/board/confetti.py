"""A short shower from the granary when the rat arrives."""

import tkinter as tk
from math import cos, pi, sin
from random import Random

from ratmaze_tk.controller.screen import Scene
from ratmaze_tk.render.viewport import Viewport
from ratmaze_tk.view.look import Look

_PIECES = 48
_COLOURS = ("#ffc628", "#e69f00", "#56b4e9", "#0072b2", "#009e73", "#cc79a7")
_TAG = "confetti"


class Confetti:
    def __init__(self, canvas: tk.Canvas, look: Look) -> None:
        self._canvas, self._look = canvas, look
        self._falling = False

    def show(self, scene: Scene, view: Viewport) -> None:
        if self._falling:
            self._canvas.delete(_TAG)
        self._falling, age = scene.celebration is not None, scene.celebration or 0
        source_x, source_y = view.centre_of(scene.granary)
        random, reach = Random(0), min(view.width, view.height)  # the same throw in every frame
        for piece in range(_PIECES if self._falling else 0):
            way, speed = random.uniform(0.2, 0.8) * pi, random.uniform(0.7, 1.9) * reach
            x = source_x + cos(way) * speed * age / 2
            y = source_y - sin(way) * speed * age + 1.5 * reach * age**2
            size = self._look.px(6) * (1 - age**3)
            spin = size * abs(cos(piece + 12 * age))
            box, colour = (x - size, y - spin, x + size, y + spin), _COLOURS[piece % len(_COLOURS)]
            self._canvas.create_oval(box, fill=colour, width=0, tags=_TAG)
