"""The rat: from above with its nose up, as a ghost, and face on for the icon."""

from ratmaze_tk.render.brush import (
    INK,
    Brush,
    Point,
    blob,
    curve,
    disc,
    mirrored,
    oval,
    symmetric,
    tapered,
)

_FUR, _FUR_SHADE, _FUR_LIGHT = "#aca7b0", "#8d8794", "#cbc7ce"
_PINK, _NOSE = "#f5a9b4", "#f0728c"
_WHISKER = "#857d84"  # halfway between the palest floor and the darkest
_GHOST_BODY, _GHOST_EDGE = "#e4f1ff70", "#6f93c4"

_BODY = symmetric((50, 36), (65, 43), (71, 58), (69, 72), (60, 81), (50, 83))
_HEAD = symmetric((50, 6), (55, 10), (62, 21), (67, 34), (62, 45), (50, 49))
_EAR = (70.5, 38)
_EYE = (57.5, 25)
_TAILS = (
    curve((50, 78), (48, 88), (38, 94), (23, 92), (12, 82), (9, 68), (12, 56)),
    curve((50, 78), (53, 88), (64, 94), (79, 91), (88, 81), (89, 68), (93, 58)),
)


def draw_rat(brush: Brush, stride: int) -> None:
    """Stride 0 and stride 1 swing the tail and swap the feet."""
    brush.outlined(tapered(_TAILS[stride], 7.5, 2.2), _PINK)
    for foot in _feet(stride):
        brush.outlined(foot, _PINK)
    brush.outlined(_BODY, _FUR_SHADE)
    brush.fill(symmetric((50, 38), (63, 45), (67, 58), (65, 70), (58, 77), (50, 78.5)), _FUR)
    brush.fill(oval(50, 63, 8, 10), "#bab5bd")
    _draw_head(brush)


def _feet(stride: int) -> list[list[Point]]:
    """A trot: each forefoot goes with the hind foot on the other side."""
    reaching = [oval(72, 53, 6.5, 3.3, -15), oval(69, 79, 7.5, 3.8, 50)]
    tucked = [oval(69, 57, 6, 3.3, 20), oval(73, 69, 7, 3.8, -15)]
    right, left = (tucked, reaching) if stride else (reaching, tucked)
    return [*right, *map(mirrored, left)]


def _draw_head(brush: Brush) -> None:
    if brush.detailed:
        for tip in ((75, 7), (79, 14), (77, 21)):
            for whisker in _pair(curve((55, 15), (66, (tip[1] + 13) / 2 - 0.5), tip)):
                brush.line(whisker, _WHISKER, max(1.1, 0.5 * brush.pixel))
    for ear in _pair(disc(*_EAR, 10.5)):
        brush.outlined(ear, _FUR)
    for lining in _pair(disc(_EAR[0] + 0.7, _EAR[1] - 0.3, 7.6)):
        brush.fill(lining, _PINK)
    brush.line(_HEAD[:19], INK, 2 * brush.edge)
    brush.line(mirrored(_HEAD[:19]), INK, 2 * brush.edge)
    brush.fill(_HEAD, _FUR_LIGHT)
    brush.outlined(oval(50, 7.5, 4, 3.3), _NOSE)
    for eye in _pair(oval(*_EYE, max(3.3, 0.75 * brush.pixel), max(4, 0.85 * brush.pixel))):
        brush.fill(eye, "#17111a")
    if brush.detailed:
        for x in (_EYE[0], 100 - _EYE[0]):
            brush.fill(disc(x - 0.8, _EYE[1] - 1.4, 1.2), "#ffffff")


def draw_ghost(brush: Brush) -> None:
    """A rat in a sheet: see-through, with hollow eyes and a ragged hem for feet and tail."""
    hem = [(72, 62), (75, 80), (73, 91), (65, 85), (58, 94), (50, 86)]
    parts = [symmetric((50, 34), (65, 43), *hem), _HEAD, *_pair(disc(*_EAR, 10.5))]
    for part in parts:
        brush.line([*part, part[0]], _GHOST_EDGE, 2.4 * brush.edge)
    for part in parts:
        brush.fill(part, _GHOST_BODY)
    for lining in _pair(disc(*_EAR, 6)):
        brush.fill(lining, "#a9c4e890")
    for eye in _pair(oval(*_EYE, 3.6, 4.8)):
        brush.fill(eye, "#2c4166d0")
    brush.fill(oval(50, 7.5, 4.6, 4), _GHOST_EDGE)


def draw_paws(brush: Brush, colour: str) -> None:
    """Two prints, one ahead of the other."""
    for x, y in ((37, 67), (63, 39)):
        brush.fill(
            blob((x, y - 5), (x + 7, y + 3), (x + 4, y + 9), (x - 4, y + 9), (x - 7, y + 3)), colour
        )
        for aside, ahead in ((-10, 5), (-4, 12), (4, 12), (10, 5)):
            brush.fill(oval(x + aside, y - ahead, 2.9, 4.3, 3 * aside), colour)


def draw_face(brush: Brush) -> None:
    """The rat looking out at you."""
    for ear in _pair(disc(73, 30, 16.5)):
        brush.outlined(ear, _FUR)
    for lining in _pair(disc(73, 30.5, 11.5)):
        brush.fill(lining, _PINK)
    if brush.detailed:
        brush.outlined([(45.5, 80), (54.5, 80), (54, 90), (46, 90)], "#ffffff")
        brush.line([(50, 80), (50, 90)], INK, 1)
    head = symmetric((50, 30), (66, 35), (76, 52), (70, 67), (58, 80), (50, 83))
    brush.outlined(head, "#dad6dd")
    brush.fill(symmetric((50, 56), (56, 63), (62, 73), (57, 80.5), (50, 83)), "#f6f3f5")
    for x in (38.5, 61.5):
        brush.fill(oval(x, 54, max(4.4, brush.pixel), max(5.4, 1.1 * brush.pixel)), "#17111a")
        if brush.detailed:
            brush.fill(disc(x - 1.2, 52, 1.7), "#ffffff")
    brush.fill(symmetric((50, 69), (56.5, 71), (54, 77), (50, 79)), _NOSE)
    if brush.detailed:
        for tip in ((89, 64), (90, 73), (86, 82)):
            for whisker in _pair(curve((64, 68 + (tip[1] - 64) / 4), (77, tip[1] / 2 + 34), tip)):
                brush.line(whisker, INK, max(1.1, 0.5 * brush.pixel))


def _pair(shape: list[Point]) -> tuple[list[Point], list[Point]]:
    return shape, mirrored(shape)
