"""Make a maze from a grid and one choice of roles, by placing the start and the granary."""

from dataclasses import dataclass

from ratmaze_tk.formats.importers.symbol_grid import StatedEnds, SymbolGrid
from ratmaze_tk.formats.importers.symbol_roles import Roles, symbols_with
from ratmaze_tk.formats.reading import FormatError, Hints, Role
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import Cell, Maze
from ratmaze_tk.search.padded_grid import PaddedGrid, flood_fill


@dataclass(frozen=True)
class Candidate:
    """A maze that a grid may mean, and what was assumed to get it."""

    maze: Maze
    roles: Roles
    notes: tuple[Phrase, ...]
    missing: str | None
    """Which end, start or goal, is a mere guess although the other is marked."""


def build_candidate(grid: SymbolGrid, roles: Roles, hints: Hints) -> Candidate:
    """The maze that these roles make. A FormatError says why they make none."""
    roads = grid.mask([symbol for symbol in roles if roles[symbol] is not Role.WALL])
    errors = []
    for said in grid.stated_ends or (StatedEnds(),):
        try:
            return _place_ends(grid, roles, roads, hints, said)
        except MazeError as error:
            errors.append(error.message)
    raise FormatError(errors[0], roles)


def _place_ends(
    grid: SymbolGrid, roles: Roles, roads: bytes, hints: Hints, said: StatedEnds
) -> Candidate:
    starts, goals = (
        grid.mask(symbols_with(roles, Role.START)),
        grid.mask(symbols_with(roles, Role.GOAL)),
    )
    start = hints.start or _only_start(grid, starts)
    goal = hints.goal or _first(grid, goals)
    notes = list(said.notes if (said.start and not start) or (said.goal and not goal) else ())
    start, goal = start or said.start, goal or said.goal
    missing = None
    if start is None or goal is None:
        gaps = [cell for cell in _openings(grid, roads) if cell not in (start, goal)]
        if len(gaps) == (start is None) + (goal is None):
            start, goal = start or gaps[0], goal or gaps[-1]
        else:
            if (1 in starts) != (1 in goals):
                missing = "goal" if start else "start"
            start, goal = _far_apart(grid, roads, start, goal)
    maze = Maze(grid.rows, grid.cols, roads, start, goal)
    if not (hints.start or said.start or 1 in starts):
        notes.append(Phrase("No start is marked, so it was put at {cell}.", cell=start))
    if not (hints.goal or said.goal or 1 in goals):
        notes.append(Phrase("No granary is marked, so it was put at {cell}.", cell=goal))
    elif not hints.goal and goals.count(1) > 1:
        maze = Maze(grid.rows, grid.cols, roads, start, _nearest(maze, goals))
        notes.append(
            Phrase(
                "Of the {n} goals, the nearest by route was kept: {cell}.",
                n=goals.count(1),
                cell=maze.goal,
            )
        )
    return Candidate(maze, roles, tuple(notes), missing)


def _first(grid: SymbolGrid, mask: bytes) -> Cell | None:
    return divmod(mask.index(1), grid.cols) if 1 in mask else None


def _only_start(grid: SymbolGrid, starts: bytes) -> Cell | None:
    second = starts.find(1, starts.find(1) + 1)
    if second >= 0:
        raise MazeError(
            Phrase(
                "{place}: this is a second start. The first is at {cell}.",
                place=grid.place(second),
                cell=_first(grid, starts),
            )
        )
    return _first(grid, starts)


def _openings(grid: SymbolGrid, roads: bytes) -> list[Cell]:
    """The open cells of the outer ring; or, if it has just two wide doors, one cell of each."""
    ring = grid.ring
    open_ = sorted(at for at in ring if roads[at])
    if 2 < len(open_) <= len(ring) // 5:
        shut = next(turn for turn, at in enumerate(ring) if not roads[at])
        doors: list[list[int]] = [[]]
        for at in ring[shut:] + ring[:shut]:
            if roads[at]:
                doors[-1].append(at)
            elif doors[-1]:
                doors.append([])
        if len(doors := sorted(filter(None, doors), key=min)) == 2:
            open_ = [min(doors[0]), max(doors[1])]
    return [divmod(at, grid.cols) for at in open_]


def _far_apart(
    grid: SymbolGrid, roads: bytes, start: Cell | None, goal: Cell | None
) -> tuple[Cell, Cell]:
    """Take the first and the last road for the ends that are not known."""
    if roads.count(1) < 2:
        raise MazeError(Phrase("A maze needs at least two roads, for the start and the granary."))
    first, last = divmod(roads.index(1), grid.cols), divmod(roads.rindex(1), grid.cols)
    start = start or (last if goal == first else first)
    return start, goal or (first if start == last else last)


def _nearest(maze: Maze, goals: bytes) -> Cell:
    """The goal that the shortest route reaches first, or the maze's own if none can be reached."""
    grid = PaddedGrid.of(maze)
    layers = flood_fill(bytearray(grid.cells), grid.start, grid.moves)
    cells = (grid.cell(at) for layer in layers for at in layer if at != grid.start)
    return next((cell for cell in cells if goals[maze.index(cell)]), maze.goal)
