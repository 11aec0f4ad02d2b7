"""Pillow's pictures as Tk's. A Tk picture vanishes with its last reference, so they are kept."""

import io
import tkinter as tk
from collections.abc import Callable, Hashable

from PIL import Image

from ratmaze_tk.render.palettes import Palette
from ratmaze_tk.render.tiles import Tile, draw_tile


def photo(owner: tk.Misc, image: Image.Image) -> tk.PhotoImage:
    """By way of formats that Tk reads itself, since ImageTk fails on some builds of Python."""
    if image.mode == "RGB":
        header = b"P6 %d %d 255 " % image.size
        return tk.PhotoImage(master=owner, data=header + image.tobytes(), format="ppm")
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=0)
    return tk.PhotoImage(master=owner, data=file.getvalue(), format="png")


class Pictures:
    def __init__(self, owner: tk.Misc, palette: Palette) -> None:
        self._owner = owner
        self._palette = palette
        self._kept: dict[Hashable, tk.PhotoImage] = {}

    def get(self, draw: Callable[..., Image.Image], *arguments: Hashable) -> tk.PhotoImage:
        """What `draw(*arguments)` gives, drawn only the first time."""
        if (key := (draw, arguments)) not in self._kept:
            self._kept[key] = photo(self._owner, draw(*arguments))
        return self._kept[key]

    def tile(self, tile: Tile, size: int) -> tk.PhotoImage:
        return self.get(draw_tile, tile, size, self._palette)

    def clear(self) -> None:
        self._kept.clear()
