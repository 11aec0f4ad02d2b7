"""The game's artwork. Each function returns a new RGBA image, `size` pixels square.

Pale shapes with dark outlines read on every floor: the outline on a light one, the shape on a dark.
"""

import math

from PIL import Image, ImageDraw

from ratmaze_tk.model.direction import Direction
from ratmaze_tk.render.brush import Brush, Point
from ratmaze_tk.render.granary_art import draw_granary
from ratmaze_tk.render.palettes import Palette
from ratmaze_tk.render.rat_art import draw_face, draw_ghost, draw_paws, draw_rat
from ratmaze_tk.render.scene import SpriteKind

_GOLD, _GOLD_SHADE, _GOLD_EDGE = "#ffc628", "#f0a514", "#8a551f"
_UNEARNED = "#8b8790"
_OVERSIZE = 3

_TURNS_FROM_UP = {
    Direction.LEFT: Image.Transpose.ROTATE_90,
    Direction.DOWN: Image.Transpose.ROTATE_180,
    Direction.RIGHT: Image.Transpose.ROTATE_270,
}


def figure(kind: SpriteKind, size: int, facing: Direction, stride: int = 0) -> Image.Image:
    """The picture of a sprite."""
    if kind is SpriteKind.RAT:
        return rat(size, facing, stride)
    return ghost(size, facing) if kind is SpriteKind.GHOST else granary(size)


def rat(size: int, facing: Direction, stride: int = 0) -> Image.Image:
    """Seen from above. Even and odd strides are the two frames of its run."""
    brush = Brush(size)
    draw_rat(brush, stride % 2)
    return _turned(brush.finish(), facing)


def ghost(size: int, facing: Direction) -> Image.Image:
    """The rat of an earlier run."""
    brush = Brush(size)
    draw_ghost(brush)
    return _turned(brush.finish(), facing)


def footprint(size: int, facing: Direction, colour: str) -> Image.Image:
    brush = Brush(size)
    draw_paws(brush, colour)
    return _turned(brush.finish(), facing)


def granary(size: int) -> Image.Image:
    brush = Brush(size)
    draw_granary(brush)
    return brush.finish()


def star(size: int, earned: bool) -> Image.Image:
    """Solid gold if earned, and hollow if not."""
    brush = Brush(size)
    corners = [_star_corner(number) for number in range(10)]
    if earned:
        brush.outlined(corners, _GOLD, ink=_GOLD_EDGE)
        for tip in range(0, 10, 2):
            brush.fill([(50, 54), corners[tip], corners[tip + 1]], _GOLD_SHADE)
    else:
        brush.line([*corners, corners[0]], _UNEARNED, 2.6 * brush.edge)
    return brush.finish()


def icon(size: int) -> Image.Image:
    """The application's icon: the rat's face on a tile the colour of grain."""
    brush = Brush(size)
    corners = [(18, 18), (82, 18), (82, 82), (18, 82)]
    brush.line([*corners, corners[0]], _GOLD_SHADE, 34)  # a broad line rounds them
    brush.fill(corners, _GOLD_SHADE)
    draw_face(brush)
    return brush.finish()


def _star_corner(number: int) -> Point:
    radius, angle = (22 if number % 2 else 45), math.tau * number / 10
    return 50 + radius * math.sin(angle), 54 - radius * math.cos(angle)


def _turned(image: Image.Image, facing: Direction) -> Image.Image:
    return image if facing is Direction.UP else image.transpose(_TURNS_FROM_UP[facing])


def halo(size: int, palette: Palette) -> Image.Image:
    """A disc that makes a figure stand out on a board of tiny cells."""
    image, draw = _sheet(size, size)
    _disc(draw, image.width, 0.5, palette)
    return image.reduce(_OVERSIZE)


def pointer(size: int, angle: float, palette: Palette) -> Image.Image:
    """The granary on a disc, with a tip that points at `angle`, clockwise from the right."""
    image, draw = _sheet(size, size)
    side, tip = image.width, ((0.5, angle), (0.28, angle + 0.7), (0.28, angle - 0.7))
    corners = [
        (side * (0.5 + far * math.cos(way)), side * (0.5 + far * math.sin(way))) for far, way in tip
    ]
    draw.polygon(corners, palette.route, palette.field, side // 40)
    _disc(draw, side, 0.33, palette)
    image = image.reduce(_OVERSIZE)
    goal = granary(size * 9 // 20)
    image.alpha_composite(goal, ((size - goal.width) // 2,) * 2)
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
