"""Boards for tests, and answers that owe nothing to the code under test."""

from random import Random

import networkx
from hypothesis import strategies

from ratmaze_tk.model.level import Item, Level, Thing
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.model.route import Route


def board(drawing):
    """A maze from rows that are joined by slashes: "S../.#./..G"."""
    return Maze.from_rows(*drawing.split("/"))


def room(rows, cols):
    """An open room, corner to corner."""
    return Maze(rows, cols, b"\1" * (rows * cols), (0, 0), (rows - 1, cols - 1))


def scattered(rows, cols, walls, seed):
    """Walls at random with that probability, and the ends anywhere. It may have no route."""
    random = Random(seed)
    cells = bytearray(random.random() >= walls for _ in range(rows * cols))
    start, goal = random.sample(range(rows * cols), 2)
    cells[start] = cells[goal] = 1
    return Maze(rows, cols, bytes(cells), divmod(start, cols), divmod(goal, cols))


def mazes(largest=6):
    """A Hypothesis strategy."""
    return strategies.builds(
        scattered,
        strategies.integers(1, largest),
        strategies.integers(2, largest),
        strategies.sampled_from([0, 0.1, 0.2, 0.3, 0.45]),
        strategies.integers(0, 10**6),
    )


def graph_of(maze):
    graph = networkx.grid_2d_graph(maze.rows, maze.cols)
    graph.remove_nodes_from([(r, c) for r, c in list(graph) if not maze.cells[r * maze.cols + c]])
    return graph


def level(drawing, diagonal=False):
    """A level from rows that are joined by slashes, with mud as digits and things as in a file."""
    rows = drawing.split("/")
    signs = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    maze = board("".join(sign if sign in "#SG/" else "." for sign in drawing))
    costs = bytes(int(sign) if sign.isdigit() else 1 for sign in signs.values())
    items = tuple(Item(cell, Thing(sign)) for cell, sign in signs.items() if sign in "*abcABC@")
    return Level(maze, costs, diagonal, items)


def way_home(maze):
    """The moves of a shortest route."""
    return Route.through(networkx.shortest_path(graph_of(maze), maze.start, maze.goal)).moves
