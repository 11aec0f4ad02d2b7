"""Find a lattice on which each cell of a picture is plainly wall or road."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise
from math import gcd

from PIL import Image, ImageChops

from ratmaze_tk.formats.pictures import masks
from ratmaze_tk.formats.pictures.inks import Box, above
from ratmaze_tk.formats.pictures.lattice import Lattice, Lines, blocks, edges_in, regular, rooms

_FAINT = (40, 72)  # if the walls depend on which of these tones counts, they cannot be trusted


@dataclass(frozen=True)
class Cells:
    box: Box
    """The part of the picture that the maze fills."""
    lattice: Lattice
    walls: Image.Image
    """A mask with one pixel a cell."""
    light_walls: bool = False


def cells_of(tones: Image.Image) -> Cells | None:
    """The cells, if the high tones are the walls."""
    solid = above(tones, 127)
    if sum(tones.histogram()[64:192]) < tones.width * tones.height / 2000:
        return _cells_in(solid, is_sharp=True)
    wall, road = masks.short_runs(above(tones, _FAINT[-1]))
    if wall <= 3 and road >= 2 * wall:  # a hairline that falls between two pixels is grey in both
        tries = (_cells_in(above(tones, level), is_sharp=False) for level in _FAINT)
        found = [cells for cells in tries if cells and cells.walls.getbbox()]  # not bare paper
        if found:
            return found[-1] if found[0].walls == found[-1].walls else None
    return _cells_in(solid, is_sharp=False)


def _cells_in(mask: Image.Image, is_sharp: bool) -> Cells | None:
    box = masks.outer_wall(mask, fringe=0 if is_sharp else 2) or _without_margin(mask)
    mask = mask.crop(box)
    changes = masks.row_changes(masks.turned(mask)), masks.row_changes(mask)
    for lattice in _lattices(mask, changes, is_sharp):
        if min(len(lattice.across), len(lattice.down)) < 4:
            continue
        if all(map(_are_on_lines, changes, (lattice.across, lattice.down))):
            means = masks.averaged(mask, lattice.across, lattice.down)
            if _is_clear(means, lattice):
                return _coarsest(Cells(box, lattice, _with_posts(above(means, 160), lattice)))
    return None


def _coarsest(cells: Cells) -> Cells:
    """Specks within the roads can split every cell into several that are alike."""
    lattice, walls = cells.lattice, cells.walls
    wide, high = _repeats(masks.turned(walls)), _repeats(walls)
    across, down = lattice.across[::wide], lattice.down[::high]
    if lattice.wall != lattice.room or wide == high == 1 or min(len(across), len(down)) < 4:
        return cells
    side = down[1] - down[0]
    if abs(across[1] - across[0] - side) > side / 5:
        return cells
    walls = walls.resize((len(across) - 1, len(down) - 1), Image.Resampling.NEAREST)
    return Cells(cells.box, Lattice(across, down, side, side), walls)


def _repeats(walls: Image.Image) -> int:
    """The greatest n for which the rows come in groups of n that are alike."""
    return gcd(*(len(list(alike)) for _, alike in groupby(masks.rows_of(walls))))


def _with_posts(walls: Image.Image, lattice: Lattice) -> Image.Image:
    """Where thin walls could meet is always wall, as in a drawing, or routes would cut corners."""
    if lattice.wall >= lattice.room:
        return walls
    rows = [bytearray(row) for row in masks.rows_of(walls)]
    for row in rows[::2]:
        row[::2] = b"\xff" * len(row[::2])
    return Image.frombytes("L", walls.size, b"".join(rows))


def _lattices(
    mask: Image.Image, changes: tuple[list[int], list[int]], is_sharp: bool
) -> Iterator[Lattice]:
    """First overlook rules, lettering and specks. A sharp picture may then be taken at its word."""

    def edges(blur: int, weakest: float) -> list[Lines]:
        return [edges_in(side, blur, weakest) for side in changes]

    wall, road = masks.short_runs(mask)
    thin, wide = sorted((wall, road))
    ruled = blocks(*edges(thin + 1, wide)) if wide >= 4 * thin else None
    if ruled and _is_ruled(mask if wall < road else ImageChops.invert(mask), ruled):
        yield ruled
    blur = thin // 2 - (thin == 2)
    tries: list[tuple[Callable[[Lines, Lines], Lattice | None], int, float]]
    tries = [(rooms, blur, weakest) for weakest in (3 * wide, 1.5 * wide) if wide > 2 * thin]
    tries += [(rooms, blur, 0.75 * wide), (rooms, blur, 0.75 * thin)]
    tries += [(partial(regular, wall=wall, room=road), blur, 0.75 * thin)]
    tries += [(blocks, blur, 0.75 * wide)]
    tries += [(rooms, 0, 0), (blocks, 0, 0)] if is_sharp else [(blocks, 2 * thin // 3, wide)]
    # Cells far smaller than the strokes would be the mere pixels of some other drawing.
    smallest = max(0.45 * thin + 0.2, 0 if is_sharp else 2.5)
    for fit, blur, weakest in tries:
        lattice = fit(*edges(blur, weakest))
        if lattice and max(lattice.wall, lattice.room) >= smallest:
            yield lattice


def _without_margin(mask: Image.Image) -> Box:
    """With no outer wall, blank rows are roads, unless they lie on all four sides."""
    whole, box = (0, 0, *mask.size), mask.getbbox()
    return box if box and all(map(int.__ne__, box, whole)) else whole


def _are_on_lines(changes: list[int], lines: Lines) -> bool:
    """In a photograph, or a round maze, the colour changes everywhere."""
    reach = max(1, round(max(b - a for a, b in pairwise(lines[1:-1])) / 6))
    near = {round(line) + off for line in lines for off in range(-reach, reach + 1)}
    return sum(count for at, count in enumerate(changes) if at in near) >= 0.8 * sum(changes)


def _is_ruled(mask: Image.Image, lattice: Lattice) -> bool:
    """Lines that all run from side to side are graph paper, and no walls."""
    reach = round(lattice.room / 4)
    shares = []
    for side, lines in ((masks.turned(mask), lattice.across), (mask, lattice.down)):
        counts = [count / side.width for count in masks.row_counts(side)]
        shares += [counts[max(0, round(at) - reach) : round(at) + reach] for at in lines[1:-1]]
    return all(max(near) > 0.95 for near in shares)


def _is_clear(means: Image.Image, lattice: Lattice) -> bool:
    """Each cell is plainly wall or road, but for a few that are large enough to bear a letter."""
    rows = masks.rows_of(means.point(lambda mean: 56 < mean < 200))
    if lattice.wall == lattice.room:
        return sum(row.count(1) for row in rows) <= (4 if lattice.room >= 8 else 0)
    return not any(1 in row[1 - at % 2 :: 2] for at, row in enumerate(rows))
