"""Choose between the candidate readings of a grid, or ask.

The rule: each candidate scores the points of the signs that it shows. The best is read if it leads
by MARGIN, and otherwise the user is asked. docs/formats.md has the same table.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from ratmaze_tk.formats.importers.candidates import Assumption, Candidate, build_candidate
from ratmaze_tk.formats.importers.symbol_grid import (
    ROADS,
    WALLS,
    SymbolGrid,
    find_doors,
    quote_symbols,
)
from ratmaze_tk.formats.importers.symbol_roles import Proposal, propose_roles, symbols_with
from ratmaze_tk.formats.reading import AmbiguousError, FormatError, Hints, Reading, Role
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.level import Level
from ratmaze_tk.search.padded_grid import PaddedGrid, flood_fill
from ratmaze_tk.search.shortest import shortest_route

MARGIN = 3
FAVOUR = 8
"""The points for a choice that custom, a legend or the file's other mazes speak for."""

_LONG_RING = 20  # a shorter ring can be nearly all one symbol by chance
_MAX_FLOODED = 10_000  # cells


class Sign(NamedTuple):
    """Something that the maze that was meant shows more often than the same grid inside out."""

    points: int
    is_shown: Callable[[SymbolGrid, Candidate], bool]


def _is_closed(grid: SymbolGrid, candidate: Candidate) -> bool:
    """The outer wall has no door."""
    return candidate.maze.has_outer_wall


def _is_walled(grid: SymbolGrid, candidate: Candidate) -> bool:
    """The outer wall has two doors at most, and no door is a corner that leads nowhere."""
    maze = candidate.maze
    doors = find_doors(grid, maze.cells)
    if min(maze.rows, maze.cols) < 3 or len(doors) > 2:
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
    Sign(13, _is_closed),
    Sign(7, _is_walled),
    Sign(7, _is_framed),
    Sign(16, _fits_ends),
    Sign(11, _fits_plainly),
    Sign(2, _is_open),
    Sign(9, _joins_corners),
    Sign(2, _is_textbook),
    Sign(3, _is_roomy),
    Sign(3, _is_whole),
    Sign(3, _has_route),
)
"""The slow ones come last, since they are skipped when they cannot change the result."""


def measure_lead(grid: SymbolGrid, first: Candidate, second: Candidate, is_favoured: bool) -> int:
    """How many points the first candidate is ahead of the second."""
    lead, left = FAVOUR * is_favoured, sum(sign.points for sign in SIGNS)
    for points, is_shown in SIGNS:
        if abs(lead) - left >= MARGIN:
            break
        lead += points * (is_shown(grid, first) - is_shown(grid, second))
        left -= points
    return lead


def interpret(grid: SymbolGrid, hints: Hints) -> Reading:
    """The best reading. Raises AmbiguousError for a doubt or, if strict, for a guess."""
    proposal = propose_roles(grid, hints)
    rivals = _build_rivals(grid, proposal, hints)
    lead = measure_lead(grid, rivals[0], rivals[1], proposal.is_favoured) if rivals[1:] else MARGIN
    best, *others = rivals if lead >= 0 else rivals[::-1]
    if best.error:
        if others and not others[0].error and (abs(lead) < MARGIN or _are_given(grid, hints, best)):
            best, others = others[0], []
            lead = MARGIN if hints.start or hints.goal else 0
        else:
            raise FormatError(best.error, best.roles)
    wall_flags = tuple(dict.fromkeys(_wall_flag(rival) for rival in (best, *rivals)))
    wall_flags = () if grid.colours else wall_flags
    doubts = [Assumption(doubt) for doubt in grid.doubts]
    doubts += _doubt_roles(grid, proposal, best, abs(lead) < MARGIN, wall_flags) + best.doubts
    guesses = [Assumption(guess) for guess in grid.guesses]
    notes = [*grid.notes, *best.notes]
    if hints.walls is None and not hints.roles:
        if any(not rival.error for rival in others):
            guesses.append(Assumption(_describe_walls(best), wall_flags))
        elif not _are_walls_plain(grid, best):
            notes.append(_describe_walls(best))
    guesses += _guess_marks(proposal, best, hints) + best.guesses
    told = (*notes, *(guess.message for guess in guesses))
    reading = Reading(Level(best.maze), False, told, best.roles)
    if doubts and not hints.roles:
        raise AmbiguousError(doubts[0].message, reading, doubts[0].flags)
    if guesses and hints.strict:
        raise refuse_guess(guesses[0], reading)
    return reading


def refuse_guess(guess: Assumption, reading: Reading) -> AmbiguousError:
    message = Phrase("{guess} A strict reading allows no such guess.", guess=guess.message)
    return AmbiguousError(message, reading, guess.flags)


def _build_rivals(grid: SymbolGrid, proposal: Proposal, hints: Hints) -> list[Candidate]:
    rivals, errors = [], []
    for roles in proposal.choices:
        try:
            rivals.append(build_candidate(grid, roles, hints, proposal.trail))
        except MazeError as error:
            errors.append(FormatError(error.message, roles))
    if not rivals:
        raise errors[0]
    return rivals


def _are_given(grid: SymbolGrid, hints: Hints, misfit: Candidate) -> bool:
    """Whether the user's ends rule a candidate out. They cannot break open a closed outer wall."""
    return bool(hints.start or hints.goal) and not _is_closed(grid, misfit)


def _doubt_roles(
    grid: SymbolGrid, proposal: Proposal, best: Candidate, is_level: bool, flags: tuple[str, ...]
) -> list[Assumption]:
    doubts = []
    stray = proposal.stray
    if proposal.suspect and shortest_route(best.maze) is None:
        stray = proposal.suspect
    if stray is not None:
        message = Phrase(
            "{place}: it is not clear whether {symbol} is wall or road.",
            place=grid.place(grid.find(stray)),
            symbol=quote_symbols([stray]),
        )
        both = (Candidate(best.maze, best.roles | {stray: r}) for r in (Role.ROAD, Role.WALL))
        doubts.append(Assumption(message, tuple(map(_wall_flag, both)) if flags else ()))
    if is_level:
        first, second = proposal.choices
        message = Phrase(
            "The maze can be read in two ways: it is not clear which of {symbols} is wall.",
            symbols=quote_symbols(sorted(s for s in first if first[s] is not second[s])),
        )
        doubts.append(Assumption(message, flags))
    return doubts


def _are_walls_plain(grid: SymbolGrid, best: Candidate) -> bool:
    """Whether the format, the legend or the look of the symbols says what is wall and road."""
    walls, roads = (symbols_with(best.roles, role) for role in (Role.WALL, Role.ROAD))
    is_stated = Role.WALL in grid.legend.values() and set(walls) <= grid.legend.keys()
    looks_so = WALLS.issuperset(walls) and (len(roads) < 2 or set(roads) <= ROADS | {" "})
    return (
        bool(grid.known)
        or (is_stated and len(roads) < 2)
        or (looks_so and bool(walls or set(roads) <= ROADS))
    )


def _describe_walls(best: Candidate) -> Phrase:
    walls, roads = (symbols_with(best.roles, role) for role in (Role.WALL, Role.ROAD))
    if not walls:
        return Phrase("Read {roads} as road.", roads=quote_symbols(roads))
    if not roads:
        return Phrase("Read {walls} as wall.", walls=quote_symbols(walls))
    return Phrase(
        "Read {walls} as wall and {roads} as road.",
        walls=quote_symbols(walls),
        roads=quote_symbols(roads),
    )


def _guess_marks(proposal: Proposal, best: Candidate, hints: Hints) -> list[Assumption]:
    guesses = []
    for symbol in proposal.odd_marks if not hints.roles else ():
        quoted, role = quote_symbols([symbol]), best.roles[symbol]
        if role is Role.START and not hints.start:
            message = Phrase("Read {symbols} as the start.", symbols=quoted)
            guesses.append(Assumption(message, ("--start ROW,COLUMN",)))
        elif role is Role.GOAL and not hints.goal:
            message = Phrase("Read {symbols} as the granary.", symbols=quoted)
            guesses.append(Assumption(message, ("--goal ROW,COLUMN",)))
    return guesses


def _wall_flag(candidate: Candidate) -> str:
    """Written so that it can be pasted into a shell, on Windows too."""
    walls = symbols_with(candidate.roles, Role.WALL)
    value = ("" if all(len(wall) == 1 for wall in walls) else ",").join(walls)
    if value.isalnum():
        return f"--wall {value}"
    if re.search(r"""["$`\\!]""", value):
        return "--wall SYMBOLS"  # no quoting suits every shell
    return f'--wall="{value}"' if value.startswith("-") else f'--wall "{value}"'
