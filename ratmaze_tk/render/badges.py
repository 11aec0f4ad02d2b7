"""Small round and rounded things that float over the board."""

from math import cos, sin

from PIL import Image, ImageDraw

from ratmaze_tk.render import sprites
from ratmaze_tk.render.palettes import Palette

_OVERSIZE = 3


def halo(size: int, palette: Palette) -> Image.Image:
    """A disc that makes a figure stand out on a board of tiny cells."""
    image, draw = _sheet(size, size)
    _disc(draw, image.width, 0.5, palette)
    return image.reduce(_OVERSIZE)


def pointer(size: int, angle: float, palette: Palette) -> Image.Image:
    """The granary on a disc, with a tip that points at `angle`, clockwise from the right."""
    image, draw = _sheet(size, size)
    side, tip = image.width, ((0.5, angle), (0.28, angle + 0.7), (0.28, angle - 0.7))
    corners = [(side * (0.5 + far * cos(way)), side * (0.5 + far * sin(way))) for far, way in tip]
    draw.polygon(corners, palette.route, palette.field, side // 40)
    _disc(draw, side, 0.33, palette)
    image = image.reduce(_OVERSIZE)
    granary = sprites.granary(size * 9 // 20)
    image.alpha_composite(granary, ((size - granary.width) // 2,) * 2)
    return image


def card(width: int, height: int, radius: int, palette: Palette) -> Image.Image:
    image, draw = _sheet(width, height)
    box, radius = (0, 0, image.width - 1, image.height - 1), radius * _OVERSIZE
    draw.rounded_rectangle(box, radius, palette.field, palette.accent, radius // 6)
    return image.reduce(_OVERSIZE)


def _sheet(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (width * _OVERSIZE, height * _OVERSIZE))
    return image, ImageDraw.Draw(image)


def _disc(draw: ImageDraw.ImageDraw, side: int, radius: float, palette: Palette) -> None:
    near, far = side * (0.5 - radius), side * (0.5 + radius) - 1
    draw.ellipse((near, near, far, far), palette.field, palette.accent, round(side * radius / 7))
