"""What every style promises."""

import pickle
from collections import Counter
from itertools import product

import networkx
import pytest

from ratmaze_tk.generators import STYLES, Recipe, build, construction
from ratmaze_tk.search.shortest import shortest_route
from tests.boards import graph_of

PERFECT = [style for style in STYLES if style not in ("scatter", "caves")]
# Where the centre falls on the lattice depends on each side's remainder by four.
SIZES = [*product(range(5, 13), repeat=2), (5, 41), (41, 5), (20, 20), (21, 21), (22, 33)]


def mazes(style, loops):
    for seed, (rows, cols) in enumerate(SIZES):
        maze = build(Recipe(style, rows, cols, seed, loops))
        assert (maze.rows, maze.cols) == (rows, cols)
        yield maze


def thick_walls(maze):
    """The top left cells of all 2 × 2 blocks of wall."""
    return [
        (row, col)
        for row, col in product(range(maze.rows - 1), range(maze.cols - 1))
        if not any(map(maze.is_road, product((row, row + 1), (col, col + 1))))
    ]


def dead_ends(maze):
    return sum(degree == 1 for _, degree in graph_of(maze).degree)


@pytest.mark.parametrize("style", STYLES)
def test_all_roads_are_joined_and_reach_every_side_of_a_whole_outer_wall(style):
    for maze in mazes(style, loops=50):
        graph, rows, cols = graph_of(maze), maze.rows, maze.cols
        assert (maze.start, maze.goal) == ((rows // 2, cols // 2), (rows - 2, cols - 2))
        assert networkx.is_connected(graph)
        assert {row for row, _ in graph} == set(range(1, rows - 1))
        assert {col for _, col in graph} == set(range(1, cols - 1))


@pytest.mark.parametrize("style", PERFECT)
def test_without_loops_a_perfect_style_is_a_tree_with_thin_walls(style):
    for maze in mazes(style, loops=0):
        assert networkx.is_tree(graph_of(maze))
        if maze.rows % 2 or maze.cols % 2:
            assert thick_walls(maze) == []
        elif min(maze.rows, maze.cols) > 8:
            assert len(thick_walls(maze)) == 1


@pytest.mark.parametrize("style", STYLES)
def test_a_thousand_seeds_at_the_games_size_are_solvable(style):
    # The classic style is slower to deal, and has a sweep of its own.
    for seed in range(50 if style == "classic" else 1000):
        maze = build(Recipe(style, seed=seed))
        assert (maze.start, maze.goal, maze.has_outer_wall) == ((10, 10), (18, 18), True)
        assert shortest_route(maze)


@pytest.mark.parametrize("style", STYLES)
def test_the_longest_sides_need_no_recursion(style):
    for rows, cols in ((5, 4096), (4096, 6)):
        assert shortest_route(build(Recipe(style, rows, cols)))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("size", [(5, 5), (6, 6), (20, 20), (21, 21), (13, 30), (30, 15)])
def test_the_construction_ends_in_the_maze(style, size):
    recipe = Recipe(style, *size, seed=3, loops=30)
    steps = pickle.loads(pickle.dumps(construction(recipe)))
    cells = bytearray(steps.first)
    for cell in steps.flips:
        cells[cell] ^= 1
    assert cells == build(recipe).cells
    assert 0 < len(steps.flips) < 2 * len(cells)


@pytest.mark.parametrize("style", PERFECT[1:])
def test_loops_open_their_share_of_the_dead_ends(style):
    none, half, full = (build(Recipe(style, 43, 43, 1, loops)) for loops in (0, 50, 100))
    assert 0.25 * dead_ends(none) < dead_ends(half) <= 0.5 * dead_ends(none)
    assert dead_ends(full) == 0
    assert set(graph_of(none)) < set(graph_of(half)) < set(graph_of(full))


def chi_squared(style, trees, each):
    counts = Counter(build(Recipe(style, 7, 7, seed)).cells for seed in range(trees * each))
    assert len(counts) <= trees
    return sum((count - each) ** 2 / each for count in counts.values()) + each * (
        trees - len(counts)
    )


def test_wilson_favours_no_maze_as_the_backtracker_does():
    trees = 192  # the spanning trees of 3 × 3 rooms: OEIS A007341
    limit = 257  # chi-squared with 191 degrees of freedom passes this once in a thousand times
    assert chi_squared("wilson", trees, each=60) < limit < chi_squared("backtracker", trees, each=5)
