"""Choose between rival readings. The outer ring speaks first, and only then a route.

The other way round, a maze with no route would be turned inside out and solved along its border.
"""

from ratmaze_tk.formats.grid import Grid
from ratmaze_tk.formats.meaning.ends import Candidate
from ratmaze_tk.formats.reading import Role
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.solvers.shortest import shortest_route

_SMALL_RING = 20  # a ring shorter than this can be nearly all one symbol by chance


def choose(
    grid: Grid, usual: Candidate, other: Candidate, by_custom: bool
) -> tuple[Candidate, bool]:
    """The likelier reading, and whether the evidence is enough to act on."""
    if by_custom:
        if _has_route(usual) or not _has_route(other):
            return usual, True
        return other, openings(grid, usual.maze.cells) <= 2 and _has_dead_corner(usual.maze)
    if _is_enclosed(grid, usual.maze) != _is_enclosed(grid, other.maze):
        walled, rival = (usual, other) if _is_enclosed(grid, usual.maze) else (other, usual)
        # Seen inside out, an open field with a few walls has a ring too, but hardly any road.
        is_likely = _is_framed(grid, walled.maze) or (
            walled is usual and _is_roomy(grid, usual.maze)
        )
        if walled.maze.has_outer_wall or is_likely or _has_route(walled) or not _has_route(rival):
            return walled, True
        return rival, False
    usual_has_route, other_has_route = _has_route(usual), _has_route(other)
    if usual_has_route == other_has_route:
        likely = [rival for rival in (usual, other) if _is_framed(grid, rival.maze)]
        if usual_has_route and not likely:
            likely = [rival for rival in (usual, other) if _crosses_a_field(grid, rival.maze)]
        return (likely[0], True) if len(likely) == 1 else (usual, False)
    solved, stuck = (usual, other) if usual_has_route else (other, usual)
    if _is_framed(grid, stuck.maze):
        return stuck, False
    if _is_textbook(stuck, solved) and not _is_framed(grid, solved.maze):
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


def _is_textbook(candidate: Candidate, rival: Candidate) -> bool:
    """1 is the wall, and the way lies from corner to corner, or at least most cells are road."""
    maze = candidate.maze
    is_open = 2 * maze.cells.count(1) > len(maze.cells)
    fits = _is_diagonal(maze) or (is_open and not _is_diagonal(rival.maze))
    return fits and candidate.roles.get("1") is Role.WALL
