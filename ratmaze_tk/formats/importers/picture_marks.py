"""Find the start and the granary in a picture, as spots of any colour."""

from bisect import bisect
from itertools import islice
from math import dist
from typing import NamedTuple

from PIL import Image, ImageChops

from ratmaze_tk.formats.importers import pixels
from ratmaze_tk.formats.importers.colour_cells import group_colours
from ratmaze_tk.formats.importers.grid_lines import PictureCells
from ratmaze_tk.formats.importers.pixels import (
    GREEN,
    RED,
    Colour,
    ColourLayers,
    rank_as_start,
    threshold,
)
from ratmaze_tk.model.maze import Cell

_MAX_SPOTS = 40  # specks included
_MAX_MARKS = 4
_MAX_GROUPED = 1_000_000  # cells
_CS50_GOAL = (0, 171, 28)  # that course's solver paints the start red, and the goal this green


class Marks(NamedTuple):
    """What a picture marks. `unused` are spots that may be ends, but were not taken for them."""

    starts: list[Cell]
    goals: list[Cell]
    unused: list[Cell]
    is_guess: bool = False
    """Whether no custom says which of the two is the start."""


def find_marks(layers: ColourLayers, cells: PictureCells) -> Marks:
    """Green is the start and red the granary. Of other colours, blue comes first and red last."""
    has_paint = layers.paint.getbbox() is not None
    spots = [_find_spots(mask, cells) for mask in pixels.split_paint(layers)] if has_paint else [[]]
    greens, reds = spots[0], spots[-1]
    found = list(dict.fromkeys(cell for hue in spots for cell in hue))
    colours, lone = _count_road_colours(layers, cells)
    if len(lone) > 2:  # a short route may be one cell
        lone = {
            cell: colour for cell, colour in lone.items() if rank_as_start(colour) in (GREEN, RED)
        }
    if len(greens) == len(reds) == 1:
        found = greens + reds
    elif len(found) != 2 and not (greens and reds) and len(lone) == 2:
        found = sorted(lone, key=lambda cell: rank_as_start(lone[cell]))
    if len(found) == 2:
        first, last = (_colour_at(layers, cells, cell) for cell in found)
        if _is_red_the_start(first, last, colours):
            return Marks(found[1:], found[:1], [], is_guess=True)
        return Marks(found[:1], found[1:], [], is_guess=not (greens and reds))
    if len(greens + reds) == 2 and not (greens and reds):
        return Marks((greens + reds)[:1], (greens + reds)[1:], [], is_guess=True)
    unused = [cell for cell in found if cell not in greens + reds]
    return Marks(greens, reds, unused + _find_letters(layers, cells))


def _find_spots(mask: Image.Image, cells: PictureCells) -> list[Cell]:
    """The cells that one colour marks: none if it draws a route, by a line or by dots."""
    lines, found = cells.grid_lines, set()
    boxes = list(islice(pixels.find_spots(mask), _MAX_SPOTS + 1))
    sizes = [max(right - left, bottom - top) for left, top, right, bottom in boxes]
    reach = 2 * (lines.wall + lines.room)
    if len(boxes) > _MAX_SPOTS or max(sizes, default=0) > reach:
        return []
    for (left, top, right, bottom), size in zip(boxes, sizes, strict=True):
        # A mark just outside the maze belongs to the door beside it.
        x, y = (left + right) / 2 - cells.box[0], (top + bottom) / 2 - cells.box[1]
        col, row = bisect(lines.across[1:-1], x), bisect(lines.down[1:-1], y)
        is_speck = 3 * size <= max(sizes) or 6 * size < lines.room
        if not is_speck and not cells.walls.getpixel((col, row)):
            found.add((row, col))
    return sorted(found) if len(found) <= _MAX_MARKS else []


def _count_road_colours(
    layers: ColourLayers, cells: PictureCells
) -> tuple[dict[Colour, int], dict[Cell, Colour]]:
    """How many roads have each vivid colour, and those roads whose colour is theirs alone."""
    if cells.walls.width * cells.walls.height > _MAX_GROUPED or not layers.paint.getbbox():
        return {}, {}
    means = Image.merge("RGB", [cells.average(band) for band in layers.image.split()])
    means.paste((0, 0, 0), mask=cells.walls)
    codes, groups = group_colours(means)
    vivid = {colour: code for code, colour in enumerate(groups) if pixels.chroma(colour) > 90}
    counts = {colour: codes.count(code) for colour, code in vivid.items()}
    lone = {divmod(codes.index(vivid[c]), means.width): c for c in counts if counts[c] == 1}
    return counts, lone


def _colour_at(layers: ColourLayers, cells: PictureCells, cell: Cell) -> Colour:
    lines, (row, col) = cells.grid_lines, cell
    x = cells.box[0] + (lines.across[col] + lines.across[col + 1]) / 2
    y = cells.box[1] + (lines.down[row] + lines.down[row + 1]) / 2
    return tuple(layers.image.crop((int(x), int(y), int(x) + 1, int(y) + 1)).tobytes())


def _is_red_the_start(first: Colour, last: Colour, road_colours: dict[Colour, int]) -> bool:
    """A solver's picture shows the cells that it explored in a paler shade of the start."""
    is_tinted = any(
        count > 2 and rank_as_start(colour) == RED and dist(colour, last) > 40 and min(colour) > 60
        for colour, count in road_colours.items()
    )
    is_green_and_red = (rank_as_start(first), rank_as_start(last)) == (GREEN, RED)
    return is_green_and_red and (is_tinted or dist(first, _CS50_GOAL) < 8)


def _find_letters(layers: ColourLayers, cells: PictureCells) -> list[Cell]:
    """The few roads that have something on them in the colour of the walls."""
    if cells.grid_lines.room < 8 or layers.paint.getbbox():  # JPEG darkens the edges of paint
        return []
    darkness = ImageChops.invert(layers.darkness) if cells.light_walls else layers.darkness
    ink = cells.average(threshold(darkness, 100))
    marked = ImageChops.subtract(threshold(ink, 16), cells.walls)
    if pixels.area(marked) > _MAX_MARKS:
        return []
    return [divmod(at, marked.width) for at, pixel in enumerate(marked.tobytes()) if pixel]
