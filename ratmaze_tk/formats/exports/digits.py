"""Numbers drawn with a pen, so that a picture needs no font and is the same on every computer."""

from collections.abc import Iterator
from math import cos, radians, sin

from ratmaze_tk.formats.exports.look import Point

_ADVANCE = 1.5  # from one digit to the next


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


def strokes(number: int, centre: Point, height: float) -> Iterator[list[Point]]:
    """The line to draw for each digit."""
    digits, unit = str(number), height / 2
    left = centre[0] - unit * (_ADVANCE * (len(digits) - 1) + 1) / 2
    top = centre[1] - unit
    for place, digit in enumerate(digits):
        yield [(left + unit * (x + _ADVANCE * place), top + unit * y) for x, y in _STROKES[digit]]
