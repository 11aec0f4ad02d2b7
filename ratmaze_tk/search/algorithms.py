"""The searches by name, and how they compare on one maze."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.search.best_first import a_star, greedy_best_first
from ratmaze_tk.search.bfs import bidirectional, breadth_first
from ratmaze_tk.search.cell_tables import CellSet
from ratmaze_tk.search.dfs import depth_first, every_route
from ratmaze_tk.search.events import Outcome, Search, Step
from ratmaze_tk.search.pencil_methods import dead_end_filling, wall_follower

QUEUE, STACK, HEAP = Phrase("Queue"), Phrase("Stack"), Phrase("Heap")


@dataclass(frozen=True)
class Algorithm:
    name: str
    label: Phrase
    container: Phrase
    search: Callable[[Maze], Search]


ALGORITHMS: Mapping[str, Algorithm] = {
    algorithm.name: algorithm
    for algorithm in (
        Algorithm("bfs", Phrase("Breadth first"), QUEUE, breadth_first),
        Algorithm("dfs", Phrase("Depth first"), STACK, depth_first),
        Algorithm("greedy", Phrase("Greedy best-first"), HEAP, greedy_best_first),
        Algorithm("astar", Phrase("A*"), HEAP, a_star),
        Algorithm("bidirectional", Phrase("Bidirectional search"), QUEUE, bidirectional),
        Algorithm("wall-follower", Phrase("Wall follower"), STACK, wall_follower),
        Algorithm("dead-end", Phrase("Dead-end filling"), STACK, dead_end_filling),
        Algorithm("all-routes", Phrase("All routes by backtracking"), STACK, every_route),
    )
}


@dataclass(frozen=True)
class Score:
    """`visited` counts the cells stood on. `steps` is the route's length, if one was found."""

    algorithm: str
    visited: int
    peak_frontier: int
    steps: int | None


def run(maze: Maze, algorithm: Algorithm) -> tuple[Score, Outcome]:
    """Run a search to its end."""
    visited = CellSet(maze)
    frontier = peak = 0
    search = algorithm.search(maze)
    while isinstance(step := next(search), Step):
        visited.add(step.at or step.cell)
        frontier += step.change
        peak = max(peak, frontier)
    return Score(algorithm.name, len(visited), peak, step.route.steps if step.route else None), step


def compare(maze: Maze) -> Iterator[Score]:
    """The score of each search that looks for a single route."""
    for algorithm in ALGORITHMS.values():
        if algorithm.search is not every_route:
            yield run(maze, algorithm)[0]
