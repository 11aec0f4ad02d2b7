"""Choose between rival readings. The outer ring speaks first, and only then a route.

The other way round, a maze with no route would be turned inside out and solved along its border.
"""

from ratmaze_tk.formats.grid import Grid
from ratmaze_tk.formats.meaning.ends import Candidate
from ratmaze_tk.formats.reading import Role
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.search.shortest import shortest_route

_SMALL_RING = 20  # a ring shorter than this can be nearly all one symbol by chance
_MAX_FLOODED = 10_000  # cells; beyond that, the ring is evidence enough


def choose(
    grid: Grid, usual: Candidate, other: Candidate, by_custom: bool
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
    grid: Grid, walled: Candidate, field: Candidate, is_usual: bool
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


def _by_route(grid: Grid, usual: Candidate, other: Candidate) -> tuple[Candidate, bool]:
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


def openings(grid: Grid, roads: bytes) -> int:
    return sum(roads[at] for at in grid.ring)


def _has_route(candidate: Candidate) -> bool:
    return shortest_route(candidate.maze) is not None


def _is_enclosed(grid: Grid, maze: Maze) -> bool:
    """The ring is wall, with two openings at most."""
    has_inside = min(maze.rows, maze.cols) > 2
    return has_inside and openings(grid, maze.cells) <= 2 and not _has_dead_corner(maze)


def _has_dead_corner(maze: Maze) -> bool:
    """An end in a corner that leads nowhere is no doorway."""
    corners = {(row, col) for row in (0, maze.rows - 1) for col in (0, maze.cols - 1)}
    return any(end in corners and not any(maze.neighbours(end)) for end in (maze.start, maze.goal))


def _is_framed(grid: Grid, maze: Maze) -> bool:
    """The ring is nearly all wall, and far more so than the inside."""
    ring, gaps = len(grid.ring), openings(grid, maze.cells)
    inside = len(maze.cells) - ring
    if ring < _SMALL_RING or not inside:
        return False
    return gaps / ring <= 0.1 and (maze.cells.count(1) - gaps) / inside >= gaps / ring + 0.25


def _is_roomy(grid: Grid, maze: Maze) -> bool:
    inside = len(maze.cells) - len(grid.ring)
    return maze.cells.count(1) - openings(grid, maze.cells) >= 0.45 * inside


def _is_diagonal(maze: Maze) -> bool:
    return (maze.start, maze.goal) == ((0, 0), (maze.rows - 1, maze.cols - 1))


def _crosses_a_field(grid: Grid, maze: Maze) -> bool:
    """From corner to corner, and not along what may be an outer wall with several doors."""
    return _is_diagonal(maze) and openings(grid, maze.cells) < 0.7 * len(grid.ring)


def _is_whole(grid: Grid, maze: Maze) -> bool:
    """Each road can be reached from an end. Walls that are read as roads lie about in pieces."""
    if len(grid.cells) > _MAX_FLOODED:
        return True
    reached = {maze.start, maze.goal}
    newest = set(reached)
    while newest := {near for cell in newest for near in maze.neighbours(cell)} - reached:
        reached |= newest
    return len(reached) == maze.cells.count(1)


def _could_be_meant(stuck: Candidate, solved: Candidate) -> bool:
    """It alone runs from corner to corner, or it is mostly road, or it is as in the textbooks."""
    is_diagonal, is_textbook = _is_diagonal(stuck.maze), stuck.roles.get("1") is Role.WALL
    if is_diagonal != _is_diagonal(solved.maze):
        return is_diagonal
    is_open = 2 * stuck.maze.cells.count(1) > len(stuck.maze.cells)
    has_more_road = stuck.maze.cells.count(1) > solved.maze.cells.count(1)
    return (is_textbook or has_more_road) if is_diagonal else (is_textbook and is_open)
