"""PNG pictures for a report. A comment gives the size, so that any of them reads back exactly."""

import io
import re
from collections.abc import Iterator
from itertools import groupby
from math import cos, radians, sin

from PIL import Image, ImageDraw, PngImagePlugin

from ratmaze_tk.formats import picture_style
from ratmaze_tk.formats.picture_style import Point
from ratmaze_tk.formats.reading import CodedCells
from ratmaze_tk.model.direction import OFFSETS
from ratmaze_tk.model.maze import MAX_SIDE, Cell, Maze
from ratmaze_tk.model.route import Route

# A ring round an end has two entries of one colour, and so remembers the cells beneath it.
_WALL, _ROAD, _START_RING, _GOAL_RING = 0, 1, 2, 4
_START, _GOAL, _ROUTE, _RULE, _FRAME, _NUMBER = range(6, 12)
_SYMBOLS = bytes([0, 1, 0, 1, 0, 1, 2, 3]).ljust(256, b"\1")  # places in NATIVE_ROLES
_BORDER = 6  # pixels
_DIGIT_HEIGHT, _DIGIT_WEIGHT = 0.42, 0.06  # cells
_PRINTED_INCHES = 5.5

_ADVANCE = 1.5  # from one digit to the next


def to_png(maze: Maze, route: Route | None) -> bytes:
    style = picture_style.style_for(maze.rows, maze.cols)
    side = style.pixels
    board = _floor(maze, side)
    for cell, ring in ((maze.start, _START_RING), (maze.goal, _GOAL_RING)):
        _draw_ring(board, cell, style.ring_radius * side, side, ring)
    pen = ImageDraw.Draw(board)
    if route is not None:
        for leg in _legs(route, side, style.route_width):
            pen.rectangle(leg, _ROUTE)
        for head in picture_style.arrowheads(route) if style.is_annotated else ():
            pen.polygon([(x * side - 0.5, y * side - 0.5) for x, y in head], _ROUTE)
    _draw_ends(pen, maze, side)
    picture = _add_frame(board, style)
    picture.putpalette(_palette(style))
    comment = PngImagePlugin.PngInfo()
    comment.add_text("Comment", f"Rat Maze, {maze.rows} x {maze.cols} cells")
    dots = max(256, max(picture.size) / _PRINTED_INCHES)
    picture.save(file := io.BytesIO(), "PNG", pnginfo=comment, dpi=(dots, dots))
    return file.getvalue()


def _palette(style: picture_style.PictureStyle) -> bytes:
    rings = picture_style.START, picture_style.START, picture_style.GOAL, picture_style.GOAL
    others = (
        picture_style.START,
        picture_style.GOAL,
        style.route,
        picture_style.RULE,
        picture_style.FRAME,
        picture_style.NUMBER,
    )
    return bytes.fromhex(
        "".join(colour[1:] for colour in (style.wall, picture_style.ROAD, *rings, *others))
    )


def _margins(style: picture_style.PictureStyle) -> tuple[int, int]:
    """The pixels above and left of the cells, and those below and right of them."""
    return (style.pixels, style.pixels // 4) if style.is_annotated else (_BORDER, _BORDER)


def _add_frame(board: Image.Image, style: picture_style.PictureStyle) -> Image.Image:
    side, (before, after) = style.pixels, _margins(style)
    right, bottom = before + board.width, before + board.height
    picture = Image.new("L", (right + after, bottom + after), _ROAD)
    picture.paste(_FRAME, (before - _BORDER, before - _BORDER, right + _BORDER, bottom + _BORDER))
    picture.paste(board, (before, before))
    if style.is_annotated:
        pen = ImageDraw.Draw(picture)
        for number, (x, y) in picture_style.numbers(board.height // side, board.width // side):
            centre = before + x * side, before + y * side
            for stroke in _digit_strokes(number, centre, _DIGIT_HEIGHT * side):
                pen.line(stroke, _NUMBER, round(_DIGIT_WEIGHT * side), joint="curve")
    return picture


def _floor(maze: Maze, side: int) -> Image.Image:
    """Walls and roads, the roads ruled so that steps can be counted."""
    cells = Image.frombytes("L", (maze.cols, maze.rows), maze.cells)
    board = cells.resize((maze.cols * side, maze.rows * side), Image.Resampling.NEAREST)
    if side >= picture_style.RULED_FROM:
        roads = board.point(lambda index: 255 * (index == _ROAD))
        across = [(0, y, board.width, y + 1) for y in range(side, board.height, side)]
        down = [(x, 0, x + 1, board.height) for x in range(side, board.width, side)]
        for rule in across + down:
            board.paste(_RULE, rule, roads.crop(rule))
    return board


def _draw_ring(board: Image.Image, cell: Cell, radius: float, side: int, ring: int) -> None:
    if not (reach := round(radius)):
        return
    x, y = cell[1] * side + side // 2, cell[0] * side + side // 2
    box = x - reach, y - reach, x + reach + 1, y + reach + 1
    mask = Image.new("L", (2 * reach + 1, 2 * reach + 1))
    ImageDraw.Draw(mask).ellipse((0, 0, 2 * reach, 2 * reach), outline=255, width=reach // 4)
    beneath = board.crop(box).point(lambda index: ring + (_SYMBOLS[index] != _WALL))
    board.paste(beneath, box, mask)


def _legs(route: Route, side: int, width: float) -> Iterator[tuple[int, int, int, int]]:
    """A rectangle for each straight stretch."""
    near = round(side * (1 - width) / 2)
    far = max(near, side - 1 - near)
    row, col = route.start
    for move, run in groupby(route.moves):
        (down, right), length = OFFSETS[move], len(list(run))
        top, bottom = sorted((row, row := row + down * length))
        left, last = sorted((col, col := col + right * length))
        yield left * side + near, top * side + near, last * side + far, bottom * side + far


def _draw_ends(pen: ImageDraw.ImageDraw, maze: Maze, side: int) -> None:
    def corners(cell: Cell, shape: tuple[tuple[float, float], ...]) -> list[tuple[int, int]]:
        left, top = cell[1] * side, cell[0] * side
        return [(left + round(x * (side - 1)), top + round(y * (side - 1))) for x, y in shape]

    if side < picture_style.RULED_FROM:  # too small for a shape
        pen.rectangle(corners(maze.start, ((0, 0), (1, 1))), _START)
        pen.rectangle(corners(maze.goal, ((0, 0), (1, 1))), _GOAL)
    else:
        near, far = 0.5 - picture_style.START_RADIUS, 0.5 + picture_style.START_RADIUS
        pen.ellipse(corners(maze.start, ((near, near), (far, far))), _START)
        pen.polygon(corners(maze.goal, picture_style.GOAL_SHAPE), _GOAL)


def read_own_png(image: Image.Image) -> CodedCells | None:
    """The cells of a picture that `to_png` wrote, unless it has been resized or recoloured."""
    said = re.fullmatch(r"Rat Maze, (\d{1,4}) x (\d{1,4}) cells", str(image.info.get("Comment")))
    if not said:
        return None
    rows, cols = int(said[1]), int(said[2])
    if not (0 < rows <= MAX_SIDE and 0 < cols <= MAX_SIDE):
        return None
    style = picture_style.style_for(rows, cols)
    if bytes(image.getpalette() or ()) != _palette(style):
        return None
    before, after = _margins(style)
    right, bottom = before + cols * style.pixels, before + rows * style.pixels
    if image.size != (right + after, bottom + after):
        return None
    centres = image.resize((cols, rows), Image.Resampling.NEAREST, (before, before, right, bottom))
    cells = centres.tobytes().translate(_SYMBOLS)
    return cols, cells


def _arc(y: float, half_height: float, begin: int, end: int) -> list[Point]:
    """Part of an ellipse as wide as a digit. Degrees run clockwise from three o'clock."""
    angles = (radians(begin + (end - begin) * step / 24) for step in range(25))
    return [(0.5 + 0.5 * cos(angle), y + half_height * sin(angle)) for angle in angles]


# Each digit is one stroke in a box 1 wide and 2 high.
_SIX = _arc(1, 1, 305, 170) + _arc(1.4, 0.6, 180, 540)
_STROKES: dict[str, list[Point]] = {
    "0": _arc(1, 1, 0, 360),
    "1": [(0.15, 0.35), (0.6, 0), (0.6, 2)],
    "2": [*_arc(0.5, 0.5, 190, 395), (0, 2), (1, 2)],
    "3": _arc(0.47, 0.47, 205, 460) + _arc(1.47, 0.53, 260, 520),
    "4": [(0.78, 2), (0.78, 0), (-0.05, 1.4), (1.05, 1.4)],
    "5": [(0.9, 0), (0.15, 0), *_arc(1.37, 0.63, 220, 510)],
    "6": _SIX,
    "7": [(0, 0), (1, 0), (0.35, 2)],
    "8": _arc(0.46, 0.46, 90, 450) + _arc(1.46, 0.54, 270, 630),
    "9": [(1 - x, 2 - y) for x, y in _SIX],
}


def _digit_strokes(number: int, centre: Point, height: float) -> Iterator[list[Point]]:
    """The line to draw for each digit. Using no font makes a picture alike on every computer."""
    digits, unit = str(number), height / 2
    left = centre[0] - unit * (_ADVANCE * (len(digits) - 1) + 1) / 2
    top = centre[1] - unit
    for place, digit in enumerate(digits):
        yield [(left + unit * (x + _ADVANCE * place), top + unit * y) for x, y in _STROKES[digit]]
