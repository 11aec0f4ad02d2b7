"""Measurements on a mask: a picture whose pixels are 255 or 0."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, floor

from PIL import Image, ImageChops

from ratmaze_tk.formats.pictures.inks import Box

_SAMPLED_LINES = 61


def area(mask: Image.Image) -> int:
    return mask.histogram()[255]


def turned(image: Image.Image) -> Image.Image:
    """Rows become columns, so that one function serves both directions."""
    return image.transpose(Image.Transpose.TRANSPOSE)


def grown(mask: Image.Image) -> Image.Image:
    """Wider by two pixels all round."""
    for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1)) * 2:
        mask = ImageChops.lighter(mask, ImageChops.offset(mask, right, down))
    return mask


def rows_of(image: Image.Image) -> list[bytes]:
    pixels = image.tobytes()
    return [pixels[at : at + image.width] for at in range(0, len(pixels), image.width)]


def row_counts(mask: Image.Image) -> list[int]:
    return [row.count(255) for row in rows_of(mask)]


def row_changes(mask: Image.Image) -> list[int]:
    """For each row, how many pixels differ from those above them."""
    return [0, *row_counts(ImageChops.difference(mask, ImageChops.offset(mask, 0, 1)))[1:]]


def short_runs(mask: Image.Image) -> tuple[int, int]:
    """How long the shorter stretches of 255 are, and of 0. Specks are too few to count."""
    lines = [
        side.crop((0, y, side.width, y + 1)).tobytes()
        for side in (mask, turned(mask))
        for y in range(0, side.height, ceil(side.height / _SAMPLED_LINES))
    ]

    def short(run: bytes) -> int:
        lengths = sorted(len(found) for line in lines for found in re.findall(run, line))
        return lengths[len(lengths) // 7] if lengths else 1

    return short(rb"\xff+"), short(rb"\x00+")


def outer_wall(mask: Image.Image, fringe: int = 2) -> Box | None:
    """The box of a wall that runs nearly all round. Captions and arrows may lie outside it."""
    (top, bottom), (left, right) = _long_lines(mask), _long_lines(turned(mask))
    if min(right - left, bottom - top) < 3:
        return None
    inside = mask.crop(box := (left, top, right, bottom))
    rim = 2 * (inside.width + inside.height) - 4
    covered = area(inside) - area(inside.crop((1, 1, inside.width - 1, inside.height - 1)))
    if covered < 0.7 * rim:
        return None
    # What touches the wall from outside belongs to the maze, which has no outer wall then.
    near, around = (
        mask.crop((left - by, top - by, right + by, bottom + by)) for by in (fringe, fringe + 1)
    )
    return box if area(around) - area(near) < 0.03 * rim else None


def _long_lines(mask: Image.Image) -> tuple[int, int]:
    """From the first to the last row that is mostly set, and not broken up as lettering is."""
    rows = rows_of(mask)
    counts = [row.count(255) for row in rows]
    enough, stroke = 0.65 * max(counts), b"\xff" * (max(counts) // 6)
    long = [at for at, row in enumerate(rows) if counts[at] >= enough and stroke in row]
    return (long[0], long[-1] + 1) if long else (0, 0)


def averaged(mask: Image.Image, across: Sequence[float], down: Sequence[float]) -> Image.Image:
    """One pixel for each cell between these lines: the mean of all but its rim."""
    return turned(_averaged_rows(turned(_averaged_rows(mask, down)), across))


def _averaged_rows(mask: Image.Image, lines: Sequence[float]) -> Image.Image:
    if len(lines) - 1 == mask.height:
        return mask
    rows = Image.new("L", (mask.width, len(lines) - 1))
    for at, (top, bottom) in enumerate(pairwise(lines)):
        rim = (bottom - top + 1) // 5
        first = floor(top + rim + 0.5)
        band = mask.crop((0, first, mask.width, max(first + 1, floor(bottom - rim + 0.5))))
        rows.paste(band.resize((mask.width, 1), Image.Resampling.BOX), (0, at))
    return rows


def spots(mask: Image.Image) -> Iterator[Box]:
    """The boxes of the patches that blank rows or columns keep apart."""
    for rows in re.finditer(b"\1+", bytes(mask.getprojection()[1])):
        strip = mask.crop((0, rows.start(), mask.width, rows.end()))
        for cols in re.finditer(b"\1+", bytes(strip.getprojection()[0])):
            ink = strip.crop((cols.start(), 0, cols.end(), strip.height)).getbbox()
            assert ink is not None
            yield cols.start(), rows.start() + ink[1], cols.end(), rows.start() + ink[3]
