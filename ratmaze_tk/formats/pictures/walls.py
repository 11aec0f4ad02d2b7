"""Which of a picture's two colours is the wall, and whether it looks like a maze at all."""

import re
from dataclasses import replace

from PIL import ImageChops

from ratmaze_tk.formats.pictures import masks
from ratmaze_tk.formats.pictures.cells import Cells, cells_of
from ratmaze_tk.formats.pictures.inks import Inks, above

_PALE, _SOLID = 40, 200  # degrees of darkness


def within_frame(inks: Inks) -> Inks:
    """With no outer wall, a pale frame shows where the maze ends. Numbers may stand outside it."""
    if not inks.paint.getbbox():
        return inks
    walls = ImageChops.subtract(above(inks.darkness, _SOLID), inks.paint)
    if masks.outer_wall(walls):
        return inks
    frame = masks.outer_wall(ImageChops.lighter(above(inks.darkness, _PALE), inks.paint))
    inside = walls.crop(frame)
    if not (frame and (box := inside.getbbox())) or masks.area(inside) < 0.9 * masks.area(walls):
        return inks
    gaps = box[0], box[1], inside.width - box[2], inside.height - box[3]
    thickness = min(gaps)  # some wall touches the frame
    if not 0 < thickness <= min(inside.size) / 20:
        return inks
    left, top, right, bottom = (gap if gap <= thickness + 2 else thickness for gap in gaps)
    box = frame[0] + left, frame[1] + top, frame[2] - right, frame[3] - bottom
    return Inks(*(layer.crop(box) for layer in vars(inks).values()))


def find_cells(inks: Inks) -> Cells | None:
    """Walls are dark, unless only the light colour is built like a maze."""
    dark = cells_of(ImageChops.subtract(inks.darkness, inks.paint))
    if not dark and inks.paint.getbbox():  # JPEG leaves a dark fringe round a coloured line
        dark = cells_of(ImageChops.subtract(inks.darkness, masks.grown(inks.paint)))
        dark = dark if dark and dark.lattice.wall >= 10 else None  # or walls went with the fringe
    if dark and _is_walled_in(dark):
        return dark
    light = cells_of(ImageChops.subtract(ImageChops.invert(inks.darkness), inks.paint))
    if light and _is_walled_in(light) and _has_posts(light):
        return replace(light, light_walls=True)
    return dark


def is_intricate(cells: Cells) -> bool:
    """Walls and roads often meet, as they do not in an icon or a diagram; or there are doors."""
    inside = cells.walls.crop((1, 1, cells.walls.width - 1, cells.walls.height - 1))
    meetings = sum(masks.row_changes(inside) + masks.row_changes(masks.turned(inside)))
    return meetings >= 0.2 * inside.width * inside.height or len(_doors(cells)) == 2


def _doors(cells: Cells) -> list[int]:
    """The widths of the gaps in each side of the outer ring."""
    rows = masks.rows_of(cells.walls)
    sides = rows[0], rows[-1], bytes(row[0] for row in rows), bytes(row[-1] for row in rows)
    return [len(door) for side in sides for door in re.findall(b"\0+", side)]


def _is_walled_in(cells: Cells) -> bool:
    """The outer ring is wall, with a few doors. With none, a ring of odd width may be a margin."""
    doors, lattice = _doors(cells), cells.lattice
    if doors:
        return len(doors) <= 4 and 2 * sum(doors) < sum(cells.walls.size)
    is_snug = abs(lattice.down[1] - lattice.wall) <= 1 and lattice.wall <= lattice.room
    return is_snug and 0 in masks.rows_of(cells.walls)[1]


def _has_posts(cells: Cells) -> bool:
    """As in most generated mazes, rooms lie between walls that meet at every second cell."""
    rows = masks.rows_of(cells.walls)
    posts = b"".join(row[::2] for row in rows[::2])
    rooms = b"".join(row[1::2] for row in rows[1::2])
    is_slender = cells.lattice.wall <= cells.lattice.room
    return is_slender and 255 not in rooms and posts.count(0) <= 0.1 * len(posts) and len(posts) > 9
