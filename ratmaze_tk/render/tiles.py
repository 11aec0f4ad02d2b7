"""One road cell with all that lies on it, drawn large and shrunk: a canvas does not antialias."""

from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

from ratmaze_tk.model.direction import OFFSETS, Direction
from ratmaze_tk.render import sprites
from ratmaze_tk.render.palettes import Palette
from ratmaze_tk.render.terrain import HEAT_LEVELS, SIDE_BITS, Shade

_OVERSIZE = 3


class Tile(NamedTuple):
    """A Shade, and this cell's byte from each of the terrain's tracks."""

    shade: int = 0
    route: int = 0
    walk: int = 0
    footprints: int = 0
    cursor: bool = False  # for legends: on the board, the cursor is a figure of its own


ROUTE_SAMPLE = Tile(route=SIDE_BITS["L"] | SIDE_BITS["R"] << 4)
WALK_SAMPLE = Tile(walk=ROUTE_SAMPLE.route)


def shade_colour(shade: int, palette: Palette) -> str:
    if shade < Shade.HEAT:
        return (palette.floor, palette.frontier, palette.visited, palette.abandoned, palette.hot)[
            shade
        ]
    return blend(palette.floor, palette.hot, 0.15 + 0.85 * (shade - Shade.HEAT) / HEAT_LEVELS)


def blend(base: str, tint: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(base), ImageColor.getrgb(tint), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def draw_tile(tile: Tile, size: int, palette: Palette) -> Image.Image:
    ground = shade_colour(tile.shade, palette)
    pen = _Pen(size * _OVERSIZE, ground)
    if not tile.route:  # an arrow on top of a symbol is a blot
        _draw_symbol(pen, tile.shade, blend(ground, palette.text, 0.65))
    pen.line(tile.route, 0.3 if tile.walk else 0.12, palette.route)
    if not tile.walk:
        for move in _moves_out(tile.route):
            pen.arrow(move, palette.route)
    pen.line(tile.walk, 0.12, palette.walk)
    if tile.cursor:
        pen.draw.rectangle(pen.points((-0.5, -0.5), (0.5, 0.5)), None, palette.accent, size // 2)
    image = pen.image.reduce(_OVERSIZE)
    for move in _moves_out(tile.footprints)[:1]:
        paw = sprites.footprint(size, Direction(move), blend(ground, palette.text, 0.4))
        image.paste(paw, mask=paw)
    return image


def _moves_out(track: int) -> list[str]:
    return [move for move, bit in SIDE_BITS.items() if track >> 4 & bit]


def _draw_symbol(pen: "_Pen", shade: int, ink: str) -> None:
    """Each state has a shape as well as a colour."""
    stroke = max(round(pen.size * 0.07), 1)
    if shade == Shade.FRONTIER:
        pen.draw.ellipse(pen.points((-0.24, -0.24), (0.24, 0.24)), outline=ink, width=stroke)
    elif shade == Shade.VISITED:
        pen.draw.ellipse(pen.points((-0.08, -0.08), (0.08, 0.08)), fill=ink)
    elif shade == Shade.ABANDONED:
        for side in (-0.16, 0.16):
            pen.draw.line(pen.points((-side, -0.16), (side, 0.16)), fill=ink, width=stroke)
    elif shade == Shade.EVERY_ROUTE:
        corners = pen.points((0, -0.34), (0.34, 0), (0, 0.34), (-0.34, 0))
        pen.draw.polygon(corners, fill="white", outline="black", width=stroke)


class _Pen:
    """Draws in a cell's own units: (0, 0) is the centre, and the sides are half a unit away."""

    def __init__(self, size: int, ground: str) -> None:
        self.size = size
        self.image = Image.new("RGB", (size, size), ground)
        self.draw = ImageDraw.Draw(self.image)

    def points(self, *points: tuple[float, float]) -> list[tuple[float, float]]:
        return [((x + 0.5) * self.size - 0.5, (y + 0.5) * self.size - 0.5) for x, y in points]

    def line(self, track: int, width: float, colour: str) -> None:
        half = width / 2
        for move in SIDE_BITS:
            down, right = OFFSETS[move]
            if (track | track >> 4) & SIDE_BITS[move]:
                near, far = (min(right, 0), min(down, 0)), (max(right, 0), max(down, 0))
                corners = (near[0] - half, near[1] - half), (far[0] + half, far[1] + half)
                self.draw.rectangle(self.points(*corners), fill=colour)

    def arrow(self, move: str, colour: str) -> None:
        down, right = OFFSETS[move]
        shape = ((0.3, 0.0), (-0.13, 0.25), (-0.13, -0.25))
        turned = ((on * right - off * down, on * down + off * right) for on, off in shape)
        self.draw.polygon(self.points(*turned), fill=colour)
