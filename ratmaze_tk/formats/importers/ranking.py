"""The rule that ranks two readings of a grid: each scores the points of the signs that it shows.

docs/formats.md has the same table. The outer wall counts for more than a route does, or a maze
with no route would be read inside out, and solved along its border.
"""

from collections.abc import Callable
from typing import NamedTuple

from ratmaze_tk.formats.importers.candidates import Candidate
from ratmaze_tk.formats.importers.symbol_grid import MARKS, SymbolGrid, find_doors
from ratmaze_tk.formats.reading import Role
from ratmaze_tk.search.padded_grid import PaddedGrid, flood_fill
from ratmaze_tk.search.shortest import shortest_route

MARGIN = 4
"""With a smaller lead than this, the tie-breaks decide, or else the user is asked."""
FAVOUR = 8
"""The points for a reading that custom, a legend or the file's other mazes speak for."""

_LONG_RING = 16  # a shorter ring can be nearly all one symbol by chance
_MIN_CROSSED = 5  # cells a side; in a smaller grid, every door is near a corner
_MAX_FLOODED = 10_000  # cells


class Sign(NamedTuple):
    """Something that the maze that was meant shows more often than the same grid inside out."""

    points: int
    is_shown: Callable[[SymbolGrid, Candidate], bool]


def _is_closed(grid: SymbolGrid, candidate: Candidate) -> bool:
    """The outer wall has no door."""
    return candidate.maze.has_outer_wall


def _is_walled(grid: SymbolGrid, candidate: Candidate) -> bool:
    """The outer wall has no door, two, or a marked one; and none is a corner that leads nowhere."""
    maze = candidate.maze
    doors = find_doors(grid, maze.cells)
    if min(maze.rows, maze.cols) < 3 or len(doors) > 2:
        return False
    if len(doors) == 1 and grid.symbols[grid.cells[doors[0]]] not in MARKS | set("23"):
        return False
    corners = {0, maze.cols - 1, len(maze.cells) - maze.cols, len(maze.cells) - 1} & set(doors)
    return all(any(maze.neighbours(divmod(at, maze.cols))) for at in corners)


def _is_framed(grid: SymbolGrid, candidate: Candidate) -> bool:
    """The outer ring is long, and nine tenths wall."""
    ring = len(grid.ring)
    return ring >= _LONG_RING and 10 * len(find_doors(grid, candidate.maze.cells)) <= ring


def _fits_ends(grid: SymbolGrid, candidate: Candidate) -> bool:
    """The ends that are given lie on roads."""
    return candidate.error is None


def _fits_plainly(grid: SymbolGrid, candidate: Candidate) -> bool:
    """They do so when the file's coordinates are taken in the likeliest way."""
    ends = candidate.maze.start, candidate.maze.goal
    return any(ends == (way.start, way.goal) for way in grid.stated_ends[:1])


def _is_open(grid: SymbolGrid, candidate: Candidate) -> bool:
    """More than half of all the cells are road."""
    return 2 * candidate.maze.cells.count(1) > len(grid.cells)


def _is_textbook(grid: SymbolGrid, candidate: Candidate) -> bool:
    """1 is the wall."""
    return candidate.roles.get("1") is Role.WALL


def _joins_corners(grid: SymbolGrid, candidate: Candidate) -> bool:
    """The ends are the top left and the bottom right corner."""
    maze = candidate.maze
    return (maze.start, maze.goal) == ((0, 0), (maze.rows - 1, maze.cols - 1))


def _is_roomy(grid: SymbolGrid, candidate: Candidate) -> bool:
    """Inside the outer ring, at least half of the cells are road."""
    cells = candidate.maze.cells
    return 2 * (cells.count(1) - len(find_doors(grid, cells))) >= len(cells) - len(grid.ring)


def _is_whole(grid: SymbolGrid, candidate: Candidate) -> bool:
    """Every road can be reached from an end. Walls that are read as roads lie about in pieces."""
    if len(grid.cells) > _MAX_FLOODED:
        return False  # slow to find out, and other signs are plain in so large a grid
    padded = PaddedGrid.of(candidate.maze)
    unseen = bytearray(padded.cells)
    for end in (padded.start, padded.goal):
        for _ in flood_fill(unseen, end, padded.moves):
            pass
    return not any(unseen)


def _has_route(grid: SymbolGrid, candidate: Candidate) -> bool:
    """There is a route, and it turns: a straight one may be a wall that cuts the maze in two."""
    route = shortest_route(candidate.maze)
    return route is not None and route.turns > 0


SIGNS = (
    Sign(11, _is_closed),
    Sign(9, _is_walled),
    Sign(7, _is_framed),
    Sign(10, _fits_ends),
    Sign(16, _fits_plainly),
    Sign(3, _is_open),
    Sign(8, _joins_corners),
    Sign(2, _is_textbook),
    Sign(3, _is_roomy),
    Sign(2, _is_whole),
    Sign(4, _has_route),
)
"""The slow ones come last, since they are skipped when they cannot change the result."""


def _encloses_ends(grid: SymbolGrid, candidate: Candidate) -> bool:
    """The ends are given, and an outer wall surrounds at least as much road as wall."""
    return not candidate.guesses and _is_walled(grid, candidate) and _is_roomy(grid, candidate)


def _leads_across(grid: SymbolGrid, candidate: Candidate) -> bool:
    """There is an outer wall, and the ends are doors in opposite sides, by opposite corners."""
    maze = candidate.maze
    down, across = (abs(a - b) for a, b in zip(maze.start, maze.goal, strict=True))
    short_by = maze.rows - 1 - down, maze.cols - 1 - across
    is_across = min(short_by) == 0 and max(short_by) <= 2
    return is_across and min(maze.rows, maze.cols) >= _MIN_CROSSED and _is_walled(grid, candidate)


def _joins_ends(grid: SymbolGrid, candidate: Candidate) -> bool:
    """The ends are given, and a route joins them."""
    return not candidate.guesses and shortest_route(candidate.maze) is not None


def _frames_route(grid: SymbolGrid, candidate: Candidate) -> bool:
    """A route joins the given ends, within a long ring that is nine tenths wall."""
    return _is_framed(grid, candidate) and _joins_ends(grid, candidate)


def _joins_doors(grid: SymbolGrid, candidate: Candidate) -> bool:
    """There is an outer wall with doors, and a route that turns joins the ends."""
    maze = candidate.maze
    has_doors = _is_walled(grid, candidate) and not maze.has_outer_wall
    return has_doors and min(maze.rows, maze.cols) >= _MIN_CROSSED and _has_route(grid, candidate)


TIE_BREAKS = (_encloses_ends, _leads_across, _joins_ends, _frames_route, _joins_doors)


def break_tie(grid: SymbolGrid, first: Candidate, second: Candidate) -> int:
    """1 or -1, if the first or the second candidate alone meets a tie-break; otherwise 0."""
    for is_met in TIE_BREAKS:
        ours, theirs = (not rival.error and is_met(grid, rival) for rival in (first, second))
        if ours != theirs:
            return ours - theirs
    return 0


def measure_lead(grid: SymbolGrid, first: Candidate, second: Candidate, is_favoured: bool) -> int:
    """How many points the first candidate is ahead. Counting stops once the winner is certain."""
    lead, left = FAVOUR * is_favoured, sum(sign.points for sign in SIGNS)
    for points, is_shown in SIGNS:
        if abs(lead) - left >= MARGIN:
            break
        lead += points * (is_shown(grid, first) - is_shown(grid, second))
        left -= points
    return lead
