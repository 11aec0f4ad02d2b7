"""From a grid of symbols to a maze, saying all that was assumed and asking when in doubt."""

from ratmaze_tk.formats.grid import NATIVE_ROLES, Grid, listed
from ratmaze_tk.formats.meaning.ends import Candidate, candidate
from ratmaze_tk.formats.meaning.evidence import choose, openings
from ratmaze_tk.formats.meaning.roles import Options, Roles, having, options_for
from ratmaze_tk.formats.reading import AmbiguousError, FormatError, Hints, Reading, Role
from ratmaze_tk.i18n import Phrase


def interpret(grid: Grid, hints: Hints) -> Reading:
    options = options_for(grid, hints)
    rivals = _candidates(grid, options, hints)
    best, sure = rivals[0], True
    if len(rivals) > 1:
        best, sure = choose(grid, rivals[0], rivals[1], options.by_custom)
    notes = grid.notes + _role_notes(grid, best.roles, hints) + best.notes
    reading = Reading(best.maze, False, notes, best.roles)
    if not hints.roles:  # they are the user's answer, so never ask again
        _ask_if_in_doubt(grid, reading, options.stray, sure, best.missing)
    return reading


def _candidates(grid: Grid, options: Options, hints: Hints) -> list[Candidate]:
    """Drop a reading that puts an end in a wall, unless that would open up a closed ring."""
    rivals, errors = [], []
    for roles in options.choices:
        try:
            rivals.append(candidate(grid, roles, hints))
        except FormatError as error:
            if (hints.start or hints.goal) and _is_walled_in(grid, roles):
                raise
            errors.append(error)
    if not rivals:
        raise next((e for e in errors if _is_walled_in(grid, e.roles)), errors[0])
    return rivals


def _is_walled_in(grid: Grid, roles: Roles) -> bool:
    return openings(grid, grid.mask(roles.keys() - having(roles, Role.WALL))) == 0


def _role_notes(grid: Grid, roles: Roles, hints: Hints) -> tuple[Phrase, ...]:
    """Name the roles that neither the user nor the format has given."""
    given = {**(grid.known or NATIVE_ROLES), **hints.roles}
    guessed = {symbol: role for symbol, role in roles.items() if given.get(symbol) is not role}
    notes = []
    walls, roads = having(roles, Role.WALL), having(roles, Role.ROAD)
    if hints.walls is None and {Role.WALL, Role.ROAD} & set(guessed.values()):
        if walls and roads:
            notes.append(
                Phrase(
                    "Read {walls} as wall and {roads} as road.",
                    walls=listed(walls),
                    roads=listed(roads),
                )
            )
        elif walls:
            notes.append(Phrase("Read {walls} as wall.", walls=listed(walls)))
        else:
            notes.append(Phrase("Read {roads} as road.", roads=listed(roads)))
    if (starts := having(guessed, Role.START)) and not hints.start:
        notes.append(Phrase("Read {symbols} as the start.", symbols=listed(starts)))
    if (goals := having(guessed, Role.GOAL)) and not hints.goal:
        notes.append(Phrase("Read {symbols} as the granary.", symbols=listed(goals)))
    return tuple(notes)


def _ask_if_in_doubt(
    grid: Grid, guess: Reading, stray: str | None, sure: bool, missing: str | None
) -> None:
    wall_flag = _wall_flag(having(dict(guess.roles), Role.WALL))
    if stray is not None:
        message = Phrase(
            "{place}: it is not clear whether {symbol} is wall or road.",
            place=grid.place(grid.find(stray)),
            symbol=listed([stray]),
        )
        raise AmbiguousError(message, guess, wall_flag)
    if not sure:
        plain = (s for s, role in guess.roles.items() if role in (Role.WALL, Role.ROAD))
        message = Phrase(
            "The maze can be read in two ways: it is not clear which of {symbols} is wall.",
            symbols=listed(sorted(plain)),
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
