"""The searches by name, and how they compare on one maze."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import Cell, Maze
from ratmaze_tk.search.best_first import a_star, greedy_best_first
from ratmaze_tk.search.bfs import bidirectional, breadth_first
from ratmaze_tk.search.dfs import backtracking, depth_first
from ratmaze_tk.search.events import Outcome, Search, Step
from ratmaze_tk.search.graph import GridGraph, MazeGraph, as_graph, new_node_set
from ratmaze_tk.search.pencil_methods import dead_end_filling, wall_follower

QUEUE, STACK, HEAP = Phrase("Queue"), Phrase("Stack"), Phrase("Heap")


@dataclass(frozen=True)
class Algorithm:
    """A search as the menu and `--algorithm` offer it. `container` holds its frontier."""

    name: str
    label: Phrase
    container: Phrase
    search: Callable[[Any], Search[Any]]
    grid_only: bool = False

    def steps(self, board: Maze | MazeGraph[Any]) -> Search[Any]:
        """Begin the search. Raise TypeError if it needs a grid and is given another graph."""
        graph = as_graph(board)
        if self.grid_only and not isinstance(graph, GridGraph):
            raise TypeError(f"{self.name} can search only a GridGraph")
        return self.search(graph)


ALGORITHMS: Mapping[str, Algorithm] = {
    algorithm.name: algorithm
    for algorithm in (
        Algorithm("bfs", Phrase("Breadth first"), QUEUE, breadth_first),
        Algorithm("dfs", Phrase("Depth first"), STACK, depth_first),
        Algorithm("greedy", Phrase("Greedy best-first"), HEAP, greedy_best_first),
        Algorithm("astar", Phrase("A*"), HEAP, a_star),
        Algorithm(
            "bidirectional", Phrase("Bidirectional search"), QUEUE, bidirectional, grid_only=True
        ),
        Algorithm("wall-follower", Phrase("Wall follower"), STACK, wall_follower, grid_only=True),
        Algorithm("dead-end", Phrase("Dead-end filling"), STACK, dead_end_filling, grid_only=True),
        Algorithm("all-routes", Phrase("All routes by backtracking"), STACK, backtracking),
    )
}


@dataclass(frozen=True)
class Score:
    """`visited` counts the nodes stood on. `steps` is the path's length, if one was found."""

    algorithm: str
    visited: int
    peak_frontier: int
    steps: int | None


def run(board: Maze | MazeGraph[Any], algorithm: Algorithm) -> tuple[Score, Outcome[Cell]]:
    """Run a search to its end."""
    graph = as_graph(board)
    visited = new_node_set(graph)
    frontier_size = peak = 0
    search = algorithm.steps(graph)
    while isinstance(event := next(search), Step):
        visited.add(event.current)
        frontier_size += event.frontier_change
        peak = max(peak, frontier_size)
    steps = len(event.path) - 1 if event.path else None
    return Score(algorithm.name, len(visited), peak, steps), event.on_cells(graph.cell)


def compare(maze: Maze) -> Iterator[Score]:
    """The score of each search that looks for a single route."""
    for algorithm in ALGORITHMS.values():
        if algorithm.search is not backtracking:
            yield run(maze, algorithm)[0]
