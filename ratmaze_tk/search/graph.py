"""What a search sees: a graph, of a level's cells or of its states, and tables of its nodes."""

from array import array
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from typing import Any, Protocol, TypeVar, cast

from ratmaze_tk.model import rules
from ratmaze_tk.model.direction import Direction, Directions
from ratmaze_tk.model.level import Level, Thing
from ratmaze_tk.model.maze import Cell, Maze

Node = TypeVar("Node", bound=Hashable)


class Graph(Protocol[Node]):
    """A search problem: where it starts, where it may end, and what leads where at what cost."""

    start: Node

    def is_goal(self, node: Node) -> bool: ...

    def neighbours(self, node: Node) -> Iterable[tuple[Node, int]]:
        """Each node one move away, with the cost of that move. Their order decides ties."""

    def heuristic(self, node: Node) -> int:
        """An estimate of the cost from here to a goal. It must be admissible: never too high."""


class MazeGraph(Graph[Node], Protocol[Node]):
    """A graph whose every node lies on a cell of a maze, so that a search of it can be drawn."""

    level: Level
    maze: Maze

    def cell(self, node: Node) -> Cell: ...


def manhattan(a: Cell, b: Cell) -> int:
    """The steps between two cells with four moves, if there were no walls."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def chebyshev(a: Cell, b: Cell) -> int:
    """The steps between two cells with eight moves, if there were no walls."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


class GridGraph:
    """The roads of a level, as a MazeGraph of cells. Mud counts; crumbs, doors and the cat do not.

    `directions` are the moves in the order to try them. By default they are the level's own.
    """

    def __init__(self, level: Level, directions: Directions | None = None) -> None:
        self.level, self.maze = level, level.maze
        self.start, self.goal = level.maze.start, level.maze.goal
        self.directions = directions or level.directions
        self._offsets = [direction.offset for direction in self.directions]
        self.diagonal = any(down and right for down, right in self._offsets)
        self._distance = chebyshev if self.diagonal else manhattan

    def is_goal(self, node: Cell) -> bool:
        return node == self.goal

    def neighbours(self, node: Cell) -> Iterator[tuple[Cell, int]]:
        maze, level = self.maze, self.level
        for down, right in self._offsets:  # Maze.neighbours, written out for speed
            row, col = node[0] + down, node[1] + right
            if 0 <= row < maze.rows and 0 <= col < maze.cols and maze.cells[row * maze.cols + col]:
                yield (row, col), level.cost((row, col)) if level.costs else 1

    def heuristic(self, node: Cell) -> int:
        return self._distance(node, self.goal)

    def cell(self, node: Cell) -> Cell:
        return node


class StateGraph:
    """The positions that play can reach, as a MazeGraph of states. Losing moves are left out.

    `directions` are as for a GridGraph. Where there is a cat, waiting is tried after them.
    """

    def __init__(self, level: Level, directions: Directions | None = None) -> None:
        self._grid = GridGraph(level, directions)
        self.level, self.maze = replace(level, diagonal=self._grid.diagonal), level.maze
        self.start = rules.initial_state(level)
        waiting = (None,) if level.cells_with(Thing.CAT) else ()
        self._moves: tuple[Direction | None, ...] = (*self._grid.directions, *waiting)

    def is_goal(self, node: rules.State) -> bool:
        return rules.is_won(self.level, node)

    def neighbours(self, node: rules.State) -> Iterator[tuple[rules.State, int]]:
        for move in self._moves:
            after = rules.apply_move(self.level, node, move)
            if after is not None and not after.caught:
                yield after, rules.move_cost(self.level, node, move)

    def heuristic(self, node: rules.State) -> int:
        return self._grid.heuristic(node.rat)

    def cell(self, node: rules.State) -> Cell:
        return node.rat


def graph_for(level: Level, directions: Directions | None = None) -> MazeGraph[Any]:
    """The cells of a level, or its states if it has crumbs, keys, doors or a cat."""
    return StateGraph(level, directions) if level.items else GridGraph(level, directions)


def as_graph(board: Maze | MazeGraph[Any]) -> MazeGraph[Any]:
    """A bare maze stands for the grid of the classic game."""
    return GridGraph(Level(board)) if isinstance(board, Maze) else board


# A search keeps its notes in a set or a dict. Those cost some 150 bytes a node, and a grid can have
# 16 million, so for a grid the functions below give a stand-in that costs 1 to 4 bytes a cell.


def new_node_set(graph: Graph[Node]) -> set[Node]:
    """An empty set of nodes. Use only `in`, `len`, `add` and `remove`."""
    return cast(set[Node], _CellSet(graph.maze)) if isinstance(graph, GridGraph) else set()


def new_came_from(graph: Graph[Node]) -> dict[Node, Node | None]:
    """An empty dict from a node to its parent, or to None for a root. Use only `in` and `[]`."""
    if isinstance(graph, GridGraph):
        return cast(dict[Node, Node | None], _CellParents(graph.maze))
    return {}


def new_cost_so_far(graph: Graph[Node]) -> dict[Node, int]:
    """An empty dict from a node to a cost. Use only `in` and `[]`."""
    return cast(dict[Node, int], _CellNumbers(graph.maze)) if isinstance(graph, GridGraph) else {}


def reconstruct_path(came_from: dict[Node, Node | None], end: Node) -> list[Node]:
    """The nodes from the root to `end`, found by following parents back from `end`."""
    path = [end]
    while (parent := came_from[path[-1]]) is not None:
        path.append(parent)
    path.reverse()
    return path


_ABSENT, _NO_PARENT = -1, -2


class _CellSet:
    """A set of cells, in a byte for each cell of the maze."""

    def __init__(self, maze: Maze) -> None:
        self._cols = maze.cols
        self._members = bytearray(len(maze.cells))

    def __contains__(self, cell: Cell) -> bool:
        return self._members[cell[0] * self._cols + cell[1]] == 1

    def __len__(self) -> int:
        return self._members.count(1)

    def add(self, cell: Cell) -> None:
        self._members[cell[0] * self._cols + cell[1]] = 1

    def remove(self, cell: Cell) -> None:
        self._members[cell[0] * self._cols + cell[1]] = 0


class _CellArray:
    """An integer for each cell of the maze, which is _ABSENT until it is set."""

    def __init__(self, maze: Maze) -> None:
        self._cols = maze.cols
        self._values = array("i", [_ABSENT]) * len(maze.cells)

    def __contains__(self, cell: Cell) -> bool:
        return self._values[cell[0] * self._cols + cell[1]] != _ABSENT


class _CellNumbers(_CellArray):
    """A dict from a cell to a number that is not negative."""

    def __getitem__(self, cell: Cell) -> int:
        return self._values[cell[0] * self._cols + cell[1]]

    def __setitem__(self, cell: Cell, number: int) -> None:
        self._values[cell[0] * self._cols + cell[1]] = number


class _CellParents(_CellArray):
    """A dict from a cell to another cell, or to None."""

    def __getitem__(self, cell: Cell) -> Cell | None:
        index = self._values[cell[0] * self._cols + cell[1]]
        return None if index == _NO_PARENT else divmod(index, self._cols)

    def __setitem__(self, cell: Cell, parent: Cell | None) -> None:
        index = _NO_PARENT if parent is None else parent[0] * self._cols + parent[1]
        self._values[cell[0] * self._cols + cell[1]] = index
