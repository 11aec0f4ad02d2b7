"""Draw the plain shapes of an SVG file as a picture, for the picture reader to find its cells.

Lines, paths, polygons, rectangles and circles are drawn, with their transforms and simple styles.
A curve becomes a straight line, and the text S or G becomes a green or a red dot.
"""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

from ratmaze_tk.formats.importers.markup import Element, walk_xml
from ratmaze_tk.formats.importers.symbol_grid import GOALS, STARTS
from ratmaze_tk.formats.reading import FormatError
from ratmaze_tk.i18n import Phrase

MAX_POINTS = 600_000

_SIDE = 6000  # pixels at most
_PIXELS_A_STEP = 24  # for the shortest usual line, if the picture has room
_MAX_PAINTED = 40  # times the picture's area, so that stacked shapes cannot take for ever
_NUMBER = re.compile(r"[-+]?(?:\d{1,12}\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?")
_COMMAND = re.compile(r"([MmLlHhVvZzCcSsQqTtAa])([^MmLlHhVvZzCcSsQqTtAa]*)")
_ARGUMENTS = dict(zip("MLHVCSQTA", (2, 2, 1, 1, 6, 4, 4, 2, 7), strict=True))
_UNDRAWN = {"defs", "clipPath", "mask", "marker", "pattern", "symbol"}
_SHAPES = {"line", "path", "polyline", "polygon", "rect", "circle", "ellipse", "text"}

Point = tuple[float, float]
Colour = tuple[int, ...]
Style = dict[str, str]


class _Shape(NamedTuple):
    """An outline in the document's coordinates. `fill` or `stroke` may be None."""

    points: list[Point]
    fill: Colour | None
    stroke: Colour | None
    width: float


def draw_svg(text: str) -> Image.Image:
    """The picture, on white, at a scale that suits its lines. Raises FormatError."""
    shapes = _read_shapes(text)
    lengths = sorted(
        length
        for shape in shapes
        for a, b in pairwise(shape.points)
        if (length := math.dist(a, b)) > 1e-6 and (a[0] == b[0] or a[1] == b[1])
    )
    if not lengths:
        raise FormatError(Phrase("This picture is not a maze: no clear square grid was found."))
    pad = max(shape.width for shape in shapes) / 2
    xs, ys = zip(*(point for shape in shapes for point in shape.points), strict=True)
    width, height = max(xs) - min(xs) + 2 * pad, max(ys) - min(ys) + 2 * pad
    step = lengths[len(lengths) // 10]
    scale = min(_PIXELS_A_STEP / step, _SIDE / max(width, height))
    scale = math.floor(scale * step) / step or scale  # whole pixels keep the cells alike
    left, top = (math.ceil(pad * scale) - min(side) * scale for side in (xs, ys))
    is_backdrop = {(min(xs), min(ys)), (max(xs), max(ys))} <= set(shapes[0].points)
    paper = shapes[0].fill if is_backdrop and shapes[0].fill else "white"
    picture = Image.new("RGB", (round(width * scale) + 1, round(height * scale) + 1), paper)
    pen, painted = ImageDraw.Draw(picture), 0
    for shape in shapes:
        points = [(round(left + x * scale), round(top + y * scale)) for x, y in shape.points]
        painted += _draw(pen, points, shape, max(1, round(shape.width * scale)))
        if painted > _MAX_PAINTED * max(1_000_000, picture.width * picture.height):
            raise _too_many_error()
    return (
        picture
        if pad
        else picture.crop((0, 0, max(1, picture.width - 1), max(1, picture.height - 1)))
    )


def _draw(
    pen: ImageDraw.ImageDraw, points: list[tuple[int, int]], shape: _Shape, width: int
) -> int:
    """Draw one shape, and give about how many pixels that took."""
    xs, ys = zip(*points, strict=True)
    painted = 0
    if shape.fill and len(set(xs)) > 1 and len(set(ys)) > 1:
        painted = (max(xs) - min(xs) + len(points)) * (max(ys) - min(ys))
        if len(set(xs)) == len(set(ys)) == 2 and len(set(points)) == 4:
            pen.rectangle((min(xs), min(ys), max(xs) - 1, max(ys) - 1), shape.fill)
        else:
            pen.polygon(points, shape.fill)
    near, far = width // 2, (width - 1) // 2
    for (x, y), (to_x, to_y) in pairwise(points) if shape.stroke else ():
        painted += (abs(x - to_x) + abs(y - to_y) + width) * width
        if x == to_x or y == to_y:  # square ends, so that walls meet
            pen.rectangle(
                (min(x, to_x) - near, min(y, to_y) - near, max(x, to_x) + far, max(y, to_y) + far),
                shape.stroke,
            )
        else:
            pen.line((x, y, to_x, to_y), shape.stroke, width)
    return painted


def _too_many_error() -> FormatError:
    return FormatError(Phrase("The SVG picture has too many shapes. Save it as PNG."))


def _read_shapes(text: str) -> list[_Shape]:
    rules: dict[str, Style] = {}
    shapes: list[_Shape] = []
    points = 0
    for element in walk_xml(text):
        lineage = list(element.lineage())[::-1]
        if element.tag == "style":
            for block in element.text.split("}"):
                selectors, _, declarations = block.partition("{")
                for selector in selectors.split(","):
                    rules.setdefault(selector.strip().rpartition(" ")[2], {}).update(
                        _declared(declarations)
                    )
        elif not _UNDRAWN.isdisjoint(outer.tag for outer in lineage):
            continue
        elif element.tag in ("use", "image"):
            raise FormatError(
                Phrase("The SVG picture holds copies or other pictures. Save it as PNG.")
            )
        elif element.tag in _SHAPES:
            for shape in _styled(element, lineage, rules):
                shapes.append(shape)
                if (points := points + len(shape.points)) > MAX_POINTS:
                    raise _too_many_error()
    return shapes


def _declared(css: str) -> Style:
    pairs = (declaration.partition(":") for declaration in css.split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs}


def _styled(element: Element, lineage: list[Element], rules: dict[str, Style]) -> Iterator[_Shape]:
    style = {"fill": "black", "stroke": "none", "stroke-width": "1"}
    for outer in lineage:
        classes = (f".{name}" for name in outer.attributes.get("class", "").split())
        style |= outer.attributes
        for selector in (outer.tag, *classes, f"#{outer.attributes.get('id')}"):
            style |= rules.get(selector, {})
        style |= _declared(outer.attributes.get("style", ""))
    fill, stroke = _colour(style["fill"]), _colour(style["stroke"])
    if element.tag == "text":
        mark = element.text.strip()
        fill, stroke = (
            (0, 160, 0) if mark in STARTS else (220, 0, 0) if mark in GOALS else None,
            None,
        )
    if style.get("display") == "none" or not (fill or stroke):
        return
    a, b, c, d, e, f = _transform(lineage)
    width = abs(_length(style["stroke-width"])) * math.hypot(a, b) if stroke else 0
    for outline in _outlines(element, style):
        points = [(round(a * x + c * y + e, 4), round(b * x + d * y + f, 4)) for x, y in outline]
        if len(points) > 1 and all(abs(v) < 1e9 for point in points for v in (*point, width)):
            yield _Shape(points, fill, stroke, width)


def _colour(text: str) -> Colour | None:
    try:
        return None if text in ("none", "transparent") else ImageColor.getrgb(text)[:3]
    except ValueError:
        return 0, 0, 0


def _numbers(text: str) -> list[float]:
    if len(text) > 20 * MAX_POINTS:
        raise _too_many_error()
    return [float(number) for number in _NUMBER.findall(text)]


def _length(text: str) -> float:
    return 0 if "%" in text else (*_numbers(text), 0)[0]


def _transform(lineage: list[Element]) -> tuple[float, ...]:
    """The matrix (a, b, c, d, e, f) from an element's coordinates to the document's."""
    a, b, c, d, e, f = 1.0, 0.0, 0.0, 1.0, 0.0, 0.0
    text = " ".join(outer.attributes.get("transform", "") for outer in lineage)
    for name, arguments in re.findall(r"(matrix|translate|scale|rotate)\s*\(([^()]*)\)", text):
        n = _numbers(arguments) or [0]
        if name == "rotate":
            cos, sin, (x, y) = (
                math.cos(math.radians(n[0])),
                math.sin(math.radians(n[0])),
                [*n, 0, 0][1:3],
            )
            n = [cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y]
        elif name != "matrix":
            n = [n[0], 0, 0, n[-1], 0, 0] if name == "scale" else [1, 0, 0, 1, *n, 0]
        g, h, i, j, k, m = [*n, 0, 0, 0, 0, 0][:6]
        a, b, c, d, e, f = (
            a * g + c * h,
            b * g + d * h,
            a * i + c * j,
            b * i + d * j,
            a * k + c * m + e,
            b * k + d * m + f,
        )
    return a, b, c, d, e, f


def _outlines(element: Element, style: Style) -> list[list[Point]]:
    def get(names: str) -> list[float]:
        return [_length(element.attributes.get(name, "")) for name in names.split()]

    match element.tag:
        case "line":
            x, y, to_x, to_y = get("x1 y1 x2 y2")
            return [[(x, y), (to_x, to_y)]]
        case "rect":
            x, y, width, height = get("x y width height")
            corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
            return [corners] if width and height else []
        case "path":
            return _trace(element.attributes.get("d", ""))
        case "polyline" | "polygon":
            return _trace(
                "M" + element.attributes.get("points", "") + "z" * (element.tag == "polygon")
            )
        case "text":
            (x, y), size = get("x y"), _length(style.get("font-size", "16")) / 3
            x += 0 if style.get("text-anchor") == "middle" else size
            y -= 0 if style.get("dominant-baseline") in ("middle", "central") else size
            across = down = size
        case _:
            x, y, radius, across, down = get("cx cy r rx ry")
            across, down = radius or across, radius or down
    angles = (0.1 + turn * math.tau / 12 for turn in range(13))
    return [[(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]]


def _trace(path: str) -> list[list[Point]]:
    """The outlines in a path's `d`."""
    outlines: list[list[Point]] = [[]]
    x = y = 0.0
    for count, found in enumerate(_COMMAND.finditer(path)):
        command, numbers = found[1].upper(), _numbers(found[2])
        if count > MAX_POINTS:
            raise _too_many_error()
        if command == "Z":
            x, y = outlines[-1][0] if outlines[-1] else (x, y)
            outlines[-1].append((x, y))
            continue
        taken = _ARGUMENTS[command]
        for at in range(taken, len(numbers) + 1, taken):
            from_x, from_y = (x, y) if found[1].islower() else (0, 0)
            if command != "V":
                x = from_x + numbers[at - (1 if command == "H" else 2)]
            if command != "H":
                y = from_y + numbers[at - 1]
            if command == "M" and at == taken:
                outlines.append([])
            outlines[-1].append((x, y))
    return outlines
