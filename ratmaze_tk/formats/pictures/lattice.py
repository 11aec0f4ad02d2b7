"""From the places where a picture changes colour to the lines between its cells.

Between two edges lies a band. A band is one cell, or several where neighbours look alike.
"""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import mean, median

Lines = Sequence[float]
"""Places along one side of the picture, in pixels, with both ends."""


@dataclass(frozen=True)
class Lattice:
    across: Lines
    down: Lines
    wall: float
    """How thick a wall is. It differs from `room` where thin walls part wide rooms."""
    room: float


def edges_in(changes: list[int], blur: int, weakest: float) -> Lines:
    """The peaks among the numbers of pixels that differ from the one before, at each place."""
    left, edges = [*changes, 0], [0, len(changes)]
    for at in sorted(range(len(changes)), key=lambda at: -changes[at]):
        if not left[at] or not blur < at < len(changes) - blur:
            continue
        near = slice(at - blur, at + blur + 1)
        is_fringe = weakest > 1 and 3 * left[at] < max(changes[at - 1 : at + 2])
        if sum(left[near]) >= weakest and not is_fringe:
            edges.append(at)
            left[near] = [0] * (2 * blur + 1)
    return sorted(edges)


def _bands(edges: Lines) -> list[float]:
    return [after - before for before, after in pairwise(edges)]


def _smallest(bands: list[float]) -> float:
    """The usual width of the narrowest bands, which rounding makes differ a little."""
    least = min(bands)
    return mean(band for band in bands if band <= 1.5 * least)


def _is_near(length: float, wanted: float, unit: float) -> bool:
    return abs(length - wanted) <= max(0.3 * unit, 1 if unit > 1 else 0)


def rooms(across: Lines, down: Lines) -> Lattice | None:
    """Walls of one thickness alternate with rooms of another. The outer wall may have its own."""
    sides = [_bands(across), _bands(down)]
    walls = [band for bands in sides for band in bands[2:-1:2]]
    if not walls or any(len(bands) % 2 == 0 or len(bands) < 3 for bands in sides):
        return None
    wall, widths = median(walls), [_smallest(bands[1::2]) for bands in sides]
    room = min(widths)
    if abs(room - wall) < 0.2 * wall or (len(walls) < 4 and room < 4 * wall):
        return None
    if not all(_is_near(band, wall, max(wall, min(room / 2, 3))) for band in walls):
        return None
    lines = [_parted(edges, wall, room) for edges in (across, down)]
    if not all(lines):  # the rooms may be oblong
        lines = [_parted(across, wall, widths[0]), _parted(down, wall, widths[1])]
    return Lattice(lines[0], lines[1], wall, room) if all(lines) else None


def _parted(edges: Lines, wall: float, room: float) -> Lines:
    """Put back the lines on which no wall happens to stand."""
    lines = [edges[0]]
    for begin, end in zip(edges[1:-1:2], edges[2::2], strict=True):
        span = end - begin + wall
        count = round(span / (room + wall))
        if not count or not _is_near(span, count * (room + wall), room):
            return []
        for at in range(count):
            lines += [begin + at * span / count, begin + (at + 1) * span / count - wall]
    return [*lines, edges[-1]]


def regular(across: Lines, down: Lines, wall: float, room: float) -> Lattice | None:
    """Walls and rooms of these sizes, where some edges are missing because neighbours are alike."""
    if abs(room - wall) < 0.2 * wall:
        return None
    sides = []
    for edges in (across, down):
        lines = _parted([0, wall, edges[-1] - wall, edges[-1]], wall, room)
        if not lines or not all(_is_on(lines, edge, min(wall, room)) for edge in edges):
            return None
        sides.append(lines)
    is_evident = len(across) + len(down) >= 0.6 * sum(map(len, sides))
    return Lattice(sides[0], sides[1], wall, room) if is_evident else None


def _is_on(lines: Lines, edge: float, unit: float) -> bool:
    after = bisect(lines, edge)
    return any(abs(line - edge) <= 0.3 * unit for line in lines[after - 1 : after + 1])


def blocks(across: Lines, down: Lines) -> Lattice | None:
    """All cells are of one size: square, or oblong as in a spreadsheet."""
    sides = [_bands(across), _bands(down)]
    oblong = _smallest(sides[0][1:-1] or sides[0]), _smallest(sides[1][1:-1] or sides[1])
    square, rim = min(oblong), min(map(min, sides))
    if min(map(len, sides)) >= 8:
        tries = [oblong, (square, square)] if square > 2 else [(square, square)]
    else:  # too few bands to be sure that one of them is a single cell
        tries = [(unit, unit) for unit in (rim, square, square / 2) if unit > 3 or unit == square]
    for wide, high in tries:
        lines = _divided(across, wide), _divided(down, high)
        if all(lines):
            return Lattice(*lines, min(wide, high), min(wide, high))
    return None


def _divided(edges: Lines, unit: float) -> Lines:
    lines = [edges[0]]
    for begin, end in pairwise(edges):
        count = round((end - begin) / unit)
        if not count or not _is_near(end - begin, count * unit, unit):
            if begin != edges[0] and end != edges[-1]:
                return []
            count = 1  # a frame, or a margin in the wall's colour
        lines += [begin + (end - begin) * (at + 1) / count for at in range(count)]
    return lines
