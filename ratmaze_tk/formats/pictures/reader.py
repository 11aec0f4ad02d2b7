"""From a picture file to a grid: # wall, . road, S green, G red and + any other colour."""

import io
import struct
import warnings
from bisect import bisect
from itertools import groupby, islice

from PIL import Image

from ratmaze_tk.formats.exports.png import own_png
from ratmaze_tk.formats.grid import NATIVE_ROLES, Grid, too_large
from ratmaze_tk.formats.pictures import masks
from ratmaze_tk.formats.pictures.cells import Cells
from ratmaze_tk.formats.pictures.inks import Inks, above, separate
from ratmaze_tk.formats.pictures.walls import find_cells, is_intricate, within_frame
from ratmaze_tk.formats.reading import FormatError, Role
from ratmaze_tk.formats.text.drawings import thin_walled
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import MAX_SIDE

MAX_PIXELS = 40_000_000
MAX_PIXELS_A_SIDE = 4 * MAX_SIDE

_STRIP = 64  # pixels
_MAX_SPOTS = 40  # specks included
_SYMBOLS = (*NATIVE_ROLES, "+")
_WALL, _ROAD, _START, _GOAL, _PAINT = range(5)
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error)


def picture(data: bytes) -> Grid:
    image = _opened(data)
    if grid := own_png(image):
        return grid
    if max(image.size) > MAX_SIDE and _has_too_many_cells(image):
        raise too_large()
    inks = separate(image)
    inks = within_frame(inks) if inks else None
    cells = find_cells(inks) if inks else None
    marks = _marks(inks, cells) if inks and cells else {}
    if not (inks and cells and (len(set(marks.values())) == 2 or is_intricate(cells))):
        raise FormatError(Phrase("This picture is not a maze: no clear square grid was found."))
    cols, rows = cells.walls.size
    if max(rows, cols) > MAX_SIDE:
        raise too_large()
    codes = cells.walls.point(lambda wall: _WALL if wall else _ROAD)
    paint = masks.averaged(inks.paint.crop(cells.box), cells.lattice.across, cells.lattice.down)
    codes.paste(_PAINT, mask=above(paint, 200))
    for (row, col), code in marks.items():
        codes.putpixel((col, row), code)
    known, notes = dict(NATIVE_ROLES), _notes(inks, cells, sorted(marks.values()))
    if painted := codes.histogram()[_PAINT]:
        notes.append(Phrase("Cells in other colours (+) were read as road."))
    if painted < codes.histogram()[_ROAD]:  # more than that could be walls, so ask
        known["+"] = Role.ROAD
    grid = Grid(cols, codes.tobytes(), _SYMBOLS, known=known, notes=tuple(notes))
    return grid if cells.lattice.wall == cells.lattice.room else thin_walled(grid)


def _opened(data: bytes) -> Image.Image:
    """The size is in the header, so a huge picture is refused before it is unpacked."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image = Image.open(io.BytesIO(data), formats=["PNG", "BMP", "GIF", "JPEG"])
            if image.width * image.height <= MAX_PIXELS and max(image.size) <= MAX_PIXELS_A_SIDE:
                image.load()
                if image.mode == "P" and image.palette is None:
                    raise ValueError("no palette")
                return image
    except Image.DecompressionBombError:
        pass
    except _DAMAGE as error:
        raise FormatError(Phrase("The picture is damaged or incomplete.")) from error
    raise FormatError(
        Phrase(
            "The picture is too large. The limit is {millions} million pixels, and {side} a side.",
            millions=MAX_PIXELS // 10**6,
            side=MAX_PIXELS_A_SIDE,
        )
    )


def _has_too_many_cells(image: Image.Image) -> bool:
    """A strip through the middle tells at once, if the picture is in plain colours."""
    x, y = image.width // 2, image.height // 2
    across = masks.turned(image.crop((0, y, image.width, y + _STRIP)).convert("L"))
    down = image.crop((x, 0, x + _STRIP, image.height)).convert("L")
    return any(
        strip.getcolors(8) and len(list(groupby(masks.rows_of(strip)))) > MAX_SIDE + 2  # margins
        for strip in (across, down)
    )


def _marks(inks: Inks, cells: Cells) -> dict[tuple[int, int], int]:
    """Green is the start and red the granary. Two of one colour are the two ends."""
    greens, reds = _spots(inks.green, cells), _spots(inks.red, cells)
    if len(greens + reds) == 2 and not (greens and reds):
        return dict(zip(greens + reds, (_START, _GOAL), strict=True))
    return dict.fromkeys(greens, _START) | dict.fromkeys(reds, _GOAL)


def _spots(colour: Image.Image, cells: Cells) -> list[tuple[int, int]]:
    """The cells that this colour marks: none if it draws a route, by a line or by dots."""
    lattice, found = cells.lattice, set()
    boxes = list(islice(masks.spots(colour), _MAX_SPOTS + 1))
    sizes = [max(right - left, bottom - top) for left, top, right, bottom in boxes]
    if len(boxes) > _MAX_SPOTS or max(sizes, default=0) > 2 * (lattice.wall + lattice.room):
        return []
    for (left, top, right, bottom), size in zip(boxes, sizes, strict=True):
        # A mark just outside the maze belongs to the door beside it.
        x, y = (left + right) / 2 - cells.box[0], (top + bottom) / 2 - cells.box[1]
        col, row = bisect(lattice.across[1:-1], x), bisect(lattice.down[1:-1], y)
        if 3 * size > max(sizes) and not cells.walls.getpixel((col, row)):
            found.add((row, col))
    return sorted(found) if len(found) <= 4 else []


def _notes(inks: Inks, cells: Cells, marks: list[int]) -> list[Phrase]:
    cols, rows = cells.walls.size
    notes = [
        Phrase(
            "The picture was read as {rows} × {cols} cells, with the {shade} colour (#) as wall.",
            rows=rows,
            cols=cols,
            shade=Phrase("lighter") if cells.light_walls else Phrase("darker"),
        )
    ]
    if cells.box != (0, 0, *inks.paint.size):
        notes.append(Phrase("The margin round the maze was left out."))
    if marks == [_START, _GOAL] and not (inks.green.getbbox() and inks.red.getbbox()):
        notes.append(Phrase("Of the two marks, the upper or left one was taken as the start."))
    return notes
