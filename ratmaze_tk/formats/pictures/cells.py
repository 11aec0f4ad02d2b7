"""Find the cells in a picture's inks, and which of its two colours is the wall."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from PIL import Image, ImageChops

from ratmaze_tk.formats.pictures import masks
from ratmaze_tk.formats.pictures.inks import Box, Inks, above
from ratmaze_tk.formats.pictures.lattice import Lattice, Lines, edges_in, fit


@dataclass(frozen=True)
class Cells:
    box: Box
    """The part of the picture that the maze fills."""
    lattice: Lattice
    walls: Image.Image
    """A mask with one pixel a cell."""
    light_walls: bool = False


def find_cells(inks: Inks) -> Cells | None:
    """Walls are dark, unless only the light colour is built like a maze."""
    dark = _cells(ImageChops.subtract(inks.darkness, inks.paint))
    if dark and _is_walled_in(dark):
        return dark
    light = _cells(ImageChops.subtract(ImageChops.invert(inks.darkness), inks.paint))
    if light and _is_walled_in(light) and _has_posts(light):
        return replace(light, light_walls=True)
    return dark


def _cells(tones: Image.Image) -> Cells | None:
    mask, is_sharp = _wall_mask(tones)
    box = masks.outer_wall(mask) or _without_margin(mask)
    mask = mask.crop(box)
    thin, wide = sorted(masks.short_runs(mask))
    changes = masks.row_changes(masks.turned(mask)), masks.row_changes(mask)
    # First overlook specks and lettering. A sharp picture may then be taken at its word.
    for blur, weakest in [((thin - 1) // 2, 0.75 * wide), (0, 0)][: 1 + is_sharp]:
        across, down = (edges_in(side, blur, weakest) for side in changes)
        lattice = fit(across, down)
        if not lattice or min(len(lattice.across), len(lattice.down)) < 4:
            continue
        if not is_sharp and lattice.wall + lattice.room < 4:
            continue
        if lattice.room == 1 and thin > 1:
            continue  # these would be the pixels of some other drawing
        if not all(map(_are_on_lines, changes, (lattice.across, lattice.down))):
            continue
        means = masks.averaged(mask, lattice.across, lattice.down)
        muddled = sum(means.histogram()[64:192])
        if muddled <= (
            0 if is_sharp and lattice.room < 8 else 2 + means.width * means.height / 200
        ):
            return _without_rules(Cells(box, lattice, above(means, 160)))
    return None


def _wall_mask(tones: Image.Image) -> tuple[Image.Image, bool]:
    """Also whether the picture is sharp: it has next to no tones between its two colours."""
    if sum(tones.histogram()[64:192]) < tones.width * tones.height / 2000:
        return above(tones, 127), True
    faint = above(tones, 72)  # a hairline that falls between two pixels is grey in both
    wall, road = masks.short_runs(faint)
    return faint if wall <= 3 and road >= 2 * wall else above(tones, 127), False


def _without_margin(mask: Image.Image) -> Box:
    """With no outer wall, blank rows are roads, unless they lie on all four sides."""
    whole, box = (0, 0, *mask.size), mask.getbbox()
    return box if box and all(map(int.__ne__, box, whole)) else whole


def _are_on_lines(changes: list[int], lines: Lines) -> bool:
    """In a photograph, or a round maze, the colour changes everywhere."""
    reach = max(1, round(max(b - a for a, b in pairwise(lines[1:-1])) / 8))
    near = {round(line) + off for line in lines for off in range(-reach, reach + 1)}
    return sum(count for at, count in enumerate(changes) if at in near) >= 0.85 * sum(changes)


def _rows(mask: Image.Image) -> list[bytes]:
    pixels = mask.tobytes()
    return [pixels[at : at + mask.width] for at in range(0, len(pixels), mask.width)]


def _without_rules(cells: Cells) -> Cells:
    """Thin lines that are all alike, between cells that differ, are graph paper and no walls."""
    if cells.lattice.wall * 2 > cells.lattice.room:
        return cells
    rows = _rows(cells.walls)
    squares = b"".join(row[1::2] for row in rows[1::2])
    rules = b"".join([*rows[2:-1:2], *(row[2:-1:2] for row in rows[1::2])])
    if len(set(squares)) == 1 or 0.02 < rules.count(0) / len(rules) < 0.98:
        return cells
    across, down = cells.lattice.across, cells.lattice.down
    lattice = Lattice(
        [*across[1:-1:2], across[-1]], [*down[1:-1:2], down[-1]], *[cells.lattice.room] * 2
    )
    walls = Image.frombytes("L", (cells.walls.width // 2, len(rows) // 2), squares)
    return Cells(cells.box, lattice, walls)


def _is_walled_in(cells: Cells) -> bool:
    """The outer ring is wall with a few doors, and about as thick as the other walls."""
    rows, lattice = _rows(cells.walls), cells.lattice
    sides = rows[0], rows[-1], bytes(row[0] for row in rows), bytes(row[-1] for row in rows)
    doors = [door for side in sides for door in re.findall(b"\0+", side)]
    is_shut = len(doors) <= 4 and 4 * sum(map(len, doors)) < sum(map(len, sides))
    is_margin = not doors and (0 not in rows[1] or lattice.down[1] > 1.4 * lattice.wall + 1)
    return is_shut and not is_margin


def _has_posts(cells: Cells) -> bool:
    """As in most generated mazes, rooms lie between walls that meet at every second cell."""
    rows = _rows(cells.walls)
    posts = b"".join(row[::2] for row in rows[::2])
    rooms = b"".join(row[1::2] for row in rows[1::2])
    is_slender = cells.lattice.wall <= cells.lattice.room
    return is_slender and 255 not in rooms and posts.count(0) <= 0.1 * len(posts) and len(posts) > 9
