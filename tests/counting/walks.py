"""Answers found the slow and obvious way, and boards whose answers are known."""

from math import prod

from ratmaze_tk.counting.exact import ExactCount, HashedSweep
from ratmaze_tk.counting.work import finish
from ratmaze_tk.model.maze import Maze

# Corner to corner in an n × n room, from n = 2: https://oeis.org/A007764
ROOM_COUNTS = dict(
    enumerate(
        [
            2,
            12,
            184,
            8512,
            1262816,
            575780564,
            789360053252,
            3266598486981642,
            41044208702632496804,
            1568758030464750013214100,
            182413291514248049241470885236,
            64528039343270018963357185158482118,
            69450664761521361664274701548907358996488,
            227449714676812739631826459327989863387613323440,
            2266745568862672746374567396713098934866324885408319028,
        ],
        2,
    )
)


def every_route(maze, path=None):
    """Plain depth-first search."""
    path = path or (maze.start,)
    if path[-1] == maze.goal:
        yield path
        return
    for cell in maze.neighbours(path[-1]):
        if cell not in path:
            yield from every_route(maze, (*path, cell))


def hashed_count(maze):
    """The count by SIMPATH alone, even where the dense sweep would be chosen."""
    count = ExactCount(maze, 10**9)
    finish(count.prepare())
    return count.factor * prod(finish(HashedSweep(plan).count(10**9)) for plan in count.plans)


def rooms_in_a_row(side, rooms):
    """Each is entered at one corner and left at the opposite one, so their counts multiply."""
    rows = []
    for row in range(side):
        doors = ("." if row == (side - 1, 0)[number % 2] else "#" for number in range(rooms))
        rows.append("".join("." * side + door for door in doors)[:-1])
    cells = bytes(cell == "." for cell in "".join(rows))
    return Maze(side, len(rows[0]), cells, (0, 0), (rooms % 2 * (side - 1), len(rows[0]) - 1))


def with_detour(maze):
    """The same maze and one more route, by a corridor round it that joins start and granary.

    The start must be at the top left, and the granary on the right edge.
    """
    rows = ["." * (maze.cols + 2), "." + "#" * maze.cols + "."]
    for number, row in enumerate(maze.to_rows()):
        rows.append(row + (".." if "G" in row else "#." if number < maze.goal[0] else "##"))
    return Maze.from_rows(*rows)
