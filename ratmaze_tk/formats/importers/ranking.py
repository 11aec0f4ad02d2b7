"""Choose between the candidate readings of a grid, or ask.

The outer wall counts for more than a route does. Otherwise a maze with no route would be read
inside out, and solved along its border.
"""

from ratmaze_tk.formats.importers.candidates import Candidate, build_candidate
from ratmaze_tk.formats.importers.symbol_grid import SymbolGrid, quote_symbols
from ratmaze_tk.formats.importers.symbol_roles import (
    RoleChoices,
    Roles,
    list_role_choices,
    symbols_with,
)
from ratmaze_tk.formats.reading import (
    NATIVE_ROLES,
    AmbiguousError,
    FormatError,
    Hints,
    Reading,
    Role,
)
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.level import Level
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.search.padded_grid import PaddedGrid, flood_fill
from ratmaze_tk.search.shortest import shortest_route

_SMALL_RING = 20  # a ring shorter than this can be nearly all one symbol by chance
_MAX_FLOODED = 10_000  # cells; beyond that, the ring is evidence enough


def interpret(grid: SymbolGrid, hints: Hints) -> Reading:
    """The best reading, with a note for each assumption. Raises AmbiguousError if in doubt."""
    options = list_role_choices(grid, hints)
    rivals = _candidates(grid, options, hints)
    best, sure = rivals[0], True
    if len(rivals) > 1:
        best, sure = choose(grid, rivals[0], rivals[1], options.by_custom)
    notes = grid.notes + _role_notes(grid, best.roles, hints) + best.notes
    reading = Reading(Level(best.maze), False, notes, best.roles)
    if not hints.roles:  # they are the user's answer, so never ask again
        _ask_if_in_doubt(grid, reading, options.stray, sure, best.missing)
    return reading


def _candidates(grid: SymbolGrid, options: RoleChoices, hints: Hints) -> list[Candidate]:
    """Drop a reading that puts an end in a wall, unless that would open up a closed ring."""
    rivals, errors = [], []
    for roles in options.choices:
        try:
            rivals.append(build_candidate(grid, roles, hints))
        except FormatError as error:
            if (hints.start or hints.goal) and _is_walled_in(grid, roles):
                raise
            errors.append(error)
    if not rivals:
        raise next((e for e in errors if _is_walled_in(grid, e.roles)), errors[0])
    return rivals


def _is_walled_in(grid: SymbolGrid, roles: Roles) -> bool:
    return openings(grid, grid.mask(roles.keys() - symbols_with(roles, Role.WALL))) == 0


def _role_notes(grid: SymbolGrid, roles: Roles, hints: Hints) -> tuple[Phrase, ...]:
    """Name the roles that neither the user nor the format has given."""
    given = {**(grid.known or NATIVE_ROLES), **hints.roles}
    guessed = {symbol: role for symbol, role in roles.items() if given.get(symbol) is not role}
    notes = []
    walls, roads = symbols_with(roles, Role.WALL), symbols_with(roles, Role.ROAD)
    if hints.walls is None and {Role.WALL, Role.ROAD} & set(guessed.values()):
        if walls and roads:
            notes.append(
                Phrase(
                    "Read {walls} as wall and {roads} as road.",
                    walls=quote_symbols(walls),
                    roads=quote_symbols(roads),
                )
            )
        elif walls:
            notes.append(Phrase("Read {walls} as wall.", walls=quote_symbols(walls)))
        else:
            notes.append(Phrase("Read {roads} as road.", roads=quote_symbols(roads)))
    if (starts := symbols_with(guessed, Role.START)) and not hints.start:
        notes.append(Phrase("Read {symbols} as the start.", symbols=quote_symbols(starts)))
    if (goals := symbols_with(guessed, Role.GOAL)) and not hints.goal:
        notes.append(Phrase("Read {symbols} as the granary.", symbols=quote_symbols(goals)))
    return tuple(notes)


def _ask_if_in_doubt(
    grid: SymbolGrid, guess: Reading, stray: str | None, sure: bool, missing: str | None
) -> None:
    wall_flag = _wall_flag(symbols_with(dict(guess.roles), Role.WALL))
    if stray is not None:
        message = Phrase(
            "{place}: it is not clear whether {symbol} is wall or road.",
            place=grid.place(grid.find(stray)),
            symbol=quote_symbols([stray]),
        )
        raise AmbiguousError(message, guess, wall_flag)
    if not sure:
        plain = (s for s, role in guess.roles.items() if role in (Role.WALL, Role.ROAD))
        message = Phrase(
            "The maze can be read in two ways: it is not clear which of {symbols} is wall.",
            symbols=quote_symbols(sorted(plain)),
        )
        raise AmbiguousError(message, guess, wall_flag)
    if missing == "start":
        message = Phrase("The granary is marked, but the start (S) is not.")
        raise AmbiguousError(message, guess, "--start {},{}".format(*guess.maze.start))
    if missing == "goal":
        message = Phrase("The start is marked, but the granary (G) is not.")
        raise AmbiguousError(message, guess, "--goal {},{}".format(*guess.maze.goal))


def _wall_flag(walls: list[str]) -> str:
    """Written so that it can be pasted into a shell, on Windows too."""
    value = ("" if all(len(wall) == 1 for wall in walls) else ",").join(walls)
    if value.isalnum():
        return f"--wall {value}"
    return f'--wall="{value}"' if value.startswith("-") else f'--wall "{value}"'


def choose(
    grid: SymbolGrid, usual: Candidate, other: Candidate, by_custom: bool
) -> tuple[Candidate, bool]:
    """The likelier reading, and whether the evidence is enough to act on."""
    if by_custom:
        if _has_route(usual) or not _has_route(other):
            return usual, True
        return other, openings(grid, usual.maze.cells) <= 2 and _has_dead_corner(usual.maze)
    if _is_enclosed(grid, usual.maze) == _is_enclosed(grid, other.maze):
        return _by_route(grid, usual, other)
    if _is_enclosed(grid, usual.maze):
        return _by_ring(grid, usual, other, is_usual=True)
    return _by_ring(grid, other, usual, is_usual=False)


def _by_ring(
    grid: SymbolGrid, walled: Candidate, field: Candidate, is_usual: bool
) -> tuple[Candidate, bool]:
    """Seen inside out, a small field with two walls on its edge has a ring with two doors too."""
    if walled.maze.has_outer_wall:
        return walled, True
    route, is_field = shortest_route(walled.maze), _is_diagonal(field.maze)
    is_roomy, is_whole = _is_roomy(grid, walled.maze), _is_whole(grid, walled.maze)
    if is_field and route and (route.steps <= 2 or not (route.turns or (is_roomy and is_whole))):
        return field, False  # so plain a route may be a wall that cuts the field in two
    if _is_framed(grid, walled.maze):
        return walled, True
    if is_field and not (is_roomy and (is_whole or is_usual)):
        return field, not is_usual and not is_whole and _has_route(field)
    if (is_usual and is_roomy) or route is not None or not _has_route(field):
        return walled, True
    return field, False


def _by_route(grid: SymbolGrid, usual: Candidate, other: Candidate) -> tuple[Candidate, bool]:
    """A route counts only if the reading without one looks less like a maze."""
    usual_has_route, other_has_route = _has_route(usual), _has_route(other)
    if usual_has_route == other_has_route:
        likely = [rival for rival in (usual, other) if _is_framed(grid, rival.maze)]
        if usual_has_route and not likely:
            likely = [rival for rival in (usual, other) if _crosses_a_field(grid, rival.maze)]
            if not likely and _is_diagonal(usual.maze) and not _is_whole(grid, other.maze):
                return usual, True
        return (likely[0], True) if len(likely) == 1 else (usual, False)
    solved, stuck = (usual, other) if usual_has_route else (other, usual)
    if _is_framed(grid, stuck.maze):
        return stuck, False
    if _could_be_meant(stuck, solved) and not _is_framed(grid, solved.maze):
        return stuck, False
    return solved, True


def openings(grid: SymbolGrid, roads: bytes) -> int:
    return sum(roads[at] for at in grid.ring)


def _has_route(candidate: Candidate) -> bool:
    return shortest_route(candidate.maze) is not None


def _is_enclosed(grid: SymbolGrid, maze: Maze) -> bool:
    """The ring is wall, with two openings at most."""
    has_inside = min(maze.rows, maze.cols) > 2
    return has_inside and openings(grid, maze.cells) <= 2 and not _has_dead_corner(maze)


def _has_dead_corner(maze: Maze) -> bool:
    """An end in a corner that leads nowhere is no doorway."""
    corners = {(row, col) for row in (0, maze.rows - 1) for col in (0, maze.cols - 1)}
    return any(end in corners and not any(maze.neighbours(end)) for end in (maze.start, maze.goal))


def _is_framed(grid: SymbolGrid, maze: Maze) -> bool:
    """The ring is nearly all wall, and far more so than the inside."""
    ring, gaps = len(grid.ring), openings(grid, maze.cells)
    inside = len(maze.cells) - ring
    if ring < _SMALL_RING or not inside:
        return False
    return gaps / ring <= 0.1 and (maze.cells.count(1) - gaps) / inside >= gaps / ring + 0.25


def _is_roomy(grid: SymbolGrid, maze: Maze) -> bool:
    inside = len(maze.cells) - len(grid.ring)
    return maze.cells.count(1) - openings(grid, maze.cells) >= 0.45 * inside


def _is_diagonal(maze: Maze) -> bool:
    return (maze.start, maze.goal) == ((0, 0), (maze.rows - 1, maze.cols - 1))


def _crosses_a_field(grid: SymbolGrid, maze: Maze) -> bool:
    """From corner to corner, and not along what may be an outer wall with several doors."""
    return _is_diagonal(maze) and openings(grid, maze.cells) < 0.7 * len(grid.ring)


def _is_whole(grid: SymbolGrid, maze: Maze) -> bool:
    """Each road can be reached from an end. Walls that are read as roads lie about in pieces."""
    if len(grid.cells) > _MAX_FLOODED:
        return True
    padded = PaddedGrid.of(maze)
    unseen = bytearray(padded.cells)
    for end in (padded.start, padded.goal):
        for _ in flood_fill(unseen, end, padded.moves):
            pass
    return not any(unseen)


def _could_be_meant(stuck: Candidate, solved: Candidate) -> bool:
    """It alone runs from corner to corner, or it is mostly road, or it is as in the textbooks."""
    is_diagonal, is_textbook = _is_diagonal(stuck.maze), stuck.roles.get("1") is Role.WALL
    if is_diagonal != _is_diagonal(solved.maze):
        return is_diagonal
    is_open = 2 * stuck.maze.cells.count(1) > len(stuck.maze.cells)
    has_more_road = stuck.maze.cells.count(1) > solved.maze.cells.count(1)
    return (is_textbook or has_more_road) if is_diagonal else (is_textbook and is_open)
