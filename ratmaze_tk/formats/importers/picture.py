"""From a picture file to a grid: # wall, . road, S green, G red and + any other colour."""

import io
import re
import struct
import warnings
from bisect import bisect
from dataclasses import replace
from itertools import groupby, islice

from PIL import Image, ImageChops

from ratmaze_tk.formats.importers import pixels
from ratmaze_tk.formats.importers.drawings import mark_thin_walled
from ratmaze_tk.formats.importers.grid_lines import PictureCells, find_grid_cells
from ratmaze_tk.formats.importers.pixels import ColourLayers, separate_colours, threshold
from ratmaze_tk.formats.importers.symbol_grid import SymbolGrid, native_grid
from ratmaze_tk.formats.png import read_own_png
from ratmaze_tk.formats.reading import NATIVE_ROLES, FormatError, Role, too_large_error
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import MAX_SIDE

MAX_PIXELS = 40_000_000
MAX_PIXELS_A_SIDE = 4 * MAX_SIDE

_STRIP = 64  # pixels
_MAX_SPOTS = 40  # specks included
_SYMBOLS = (*NATIVE_ROLES, "+")
_WALL, _ROAD, _START, _GOAL, _PAINT = range(5)
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error)

_PALE, _SOLID = 40, 200  # degrees of darkness


def read_picture(data: bytes) -> SymbolGrid:
    """The cells of a PNG, BMP, GIF or JPEG picture."""
    image = _open_image(data)
    if own := read_own_png(image):
        return native_grid(*own)
    if max(image.size) > MAX_SIDE and _has_too_many_cells(image):
        raise too_large_error()
    layers = separate_colours(image)
    layers = crop_to_frame(layers) if layers else None
    cells = find_cells(layers) if layers else None
    marks = _marks(layers, cells) if layers and cells else {}
    if not (layers and cells and (len(set(marks.values())) == 2 or is_intricate(cells))):
        raise FormatError(Phrase("This picture is not a maze: no clear square grid was found."))
    cols, rows = cells.walls.size
    if max(rows, cols) > MAX_SIDE:
        raise too_large_error()
    codes = cells.walls.point(lambda wall: _WALL if wall else _ROAD)
    paint = pixels.average_cells(
        layers.paint.crop(cells.box), cells.grid_lines.across, cells.grid_lines.down
    )
    codes.paste(_PAINT, mask=threshold(paint, 200))
    for (row, col), code in marks.items():
        codes.putpixel((col, row), code)
    known, notes = dict(NATIVE_ROLES), _notes(layers, cells, sorted(marks.values()))
    if painted := codes.histogram()[_PAINT]:
        notes.append(Phrase("Cells in other colours (+) were read as road."))
    if painted < codes.histogram()[_ROAD]:  # more than that could be walls, so ask
        known["+"] = Role.ROAD
    grid = SymbolGrid(cols, codes.tobytes(), _SYMBOLS, known=known, notes=tuple(notes))
    return grid if cells.grid_lines.wall == cells.grid_lines.room else mark_thin_walled(grid)


def _open_image(data: bytes) -> Image.Image:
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
    across = pixels.transpose(image.crop((0, y, image.width, y + _STRIP)).convert("L"))
    down = image.crop((x, 0, x + _STRIP, image.height)).convert("L")
    return any(
        strip.getcolors(8) and len(list(groupby(pixels.rows_of(strip)))) > MAX_SIDE + 2  # margins
        for strip in (across, down)
    )


def _marks(layers: ColourLayers, cells: PictureCells) -> dict[tuple[int, int], int]:
    """Green is the start and red the granary. Two of one colour are the two ends."""
    greens, reds = _spots(layers.green, cells), _spots(layers.red, cells)
    if len(greens + reds) == 2 and not (greens and reds):
        return dict(zip(greens + reds, (_START, _GOAL), strict=True))
    return dict.fromkeys(greens, _START) | dict.fromkeys(reds, _GOAL)


def _spots(colour: Image.Image, cells: PictureCells) -> list[tuple[int, int]]:
    """The cells that this colour marks: none if it draws a route, by a line or by dots."""
    grid_lines, found = cells.grid_lines, set()
    boxes = list(islice(pixels.find_spots(colour), _MAX_SPOTS + 1))
    sizes = [max(right - left, bottom - top) for left, top, right, bottom in boxes]
    if len(boxes) > _MAX_SPOTS or max(sizes, default=0) > 2 * (grid_lines.wall + grid_lines.room):
        return []
    for (left, top, right, bottom), size in zip(boxes, sizes, strict=True):
        # A mark just outside the maze belongs to the door beside it.
        x, y = (left + right) / 2 - cells.box[0], (top + bottom) / 2 - cells.box[1]
        col, row = bisect(grid_lines.across[1:-1], x), bisect(grid_lines.down[1:-1], y)
        if 3 * size > max(sizes) and not cells.walls.getpixel((col, row)):
            found.add((row, col))
    return sorted(found) if len(found) <= 4 else []


def _notes(layers: ColourLayers, cells: PictureCells, marks: list[int]) -> list[Phrase]:
    cols, rows = cells.walls.size
    notes = [
        Phrase(
            "The picture was read as {rows} × {cols} cells, with the {shade} colour (#) as wall.",
            rows=rows,
            cols=cols,
            shade=Phrase("lighter") if cells.light_walls else Phrase("darker"),
        )
    ]
    if cells.box != (0, 0, *layers.paint.size):
        notes.append(Phrase("The margin round the maze was left out."))
    if marks == [_START, _GOAL] and not (layers.green.getbbox() and layers.red.getbbox()):
        notes.append(Phrase("Of the two marks, the upper or left one was taken as the start."))
    return notes


def crop_to_frame(layers: ColourLayers) -> ColourLayers:
    """With no outer wall, a pale frame shows where the maze ends. Numbers may stand outside it."""
    if not layers.paint.getbbox():
        return layers
    walls = ImageChops.subtract(threshold(layers.darkness, _SOLID), layers.paint)
    if pixels.outer_wall(walls):
        return layers
    frame = pixels.outer_wall(ImageChops.lighter(threshold(layers.darkness, _PALE), layers.paint))
    inside = walls.crop(frame)
    if not (frame and (box := inside.getbbox())) or pixels.area(inside) < 0.9 * pixels.area(walls):
        return layers
    gaps = box[0], box[1], inside.width - box[2], inside.height - box[3]
    thickness = min(gaps)  # some wall touches the frame
    if not 0 < thickness <= min(inside.size) / 20:
        return layers
    left, top, right, bottom = (gap if gap <= thickness + 2 else thickness for gap in gaps)
    box = frame[0] + left, frame[1] + top, frame[2] - right, frame[3] - bottom
    return ColourLayers(*(layer.crop(box) for layer in vars(layers).values()))


def find_cells(layers: ColourLayers) -> PictureCells | None:
    """Walls are dark, unless only the light colour is built like a maze."""
    dark = find_grid_cells(ImageChops.subtract(layers.darkness, layers.paint))
    if not dark and layers.paint.getbbox():  # JPEG leaves a dark fringe round a coloured line
        dark = find_grid_cells(ImageChops.subtract(layers.darkness, pixels.dilate(layers.paint)))
        dark = (
            dark if dark and dark.grid_lines.wall >= 10 else None
        )  # or walls went with the fringe
    if dark and _is_walled_in(dark):
        return dark
    light = find_grid_cells(ImageChops.subtract(ImageChops.invert(layers.darkness), layers.paint))
    if light and _is_walled_in(light) and _has_posts(light):
        return replace(light, light_walls=True)
    return dark


def is_intricate(cells: PictureCells) -> bool:
    """Walls and roads often meet, as they do not in an icon or a diagram; or there are doors."""
    inside = cells.walls.crop((1, 1, cells.walls.width - 1, cells.walls.height - 1))
    meetings = sum(pixels.row_changes(inside) + pixels.row_changes(pixels.transpose(inside)))
    return meetings >= 0.2 * inside.width * inside.height or len(_doors(cells)) == 2


def _doors(cells: PictureCells) -> list[int]:
    """The widths of the gaps in each side of the outer ring."""
    rows = pixels.rows_of(cells.walls)
    sides = rows[0], rows[-1], bytes(row[0] for row in rows), bytes(row[-1] for row in rows)
    return [len(door) for side in sides for door in re.findall(b"\0+", side)]


def _is_walled_in(cells: PictureCells) -> bool:
    """The outer ring is wall, with a few doors. With none, a ring of odd width may be a margin."""
    doors, grid_lines = _doors(cells), cells.grid_lines
    if doors:
        return len(doors) <= 4 and 2 * sum(doors) < sum(cells.walls.size)
    is_snug = abs(grid_lines.down[1] - grid_lines.wall) <= 1 and grid_lines.wall <= grid_lines.room
    return is_snug and 0 in pixels.rows_of(cells.walls)[1]


def _has_posts(cells: PictureCells) -> bool:
    """As in most generated mazes, rooms lie between walls that meet at every second cell."""
    rows = pixels.rows_of(cells.walls)
    posts = b"".join(row[::2] for row in rows[::2])
    rooms = b"".join(row[1::2] for row in rows[1::2])
    is_slender = cells.grid_lines.wall <= cells.grid_lines.room
    return is_slender and 255 not in rooms and posts.count(0) <= 0.1 * len(posts) and len(posts) > 9
