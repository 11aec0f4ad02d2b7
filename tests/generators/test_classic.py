from itertools import islice

import networkx
import pytest

from ratmaze_tk.generators import Recipe, build
from ratmaze_tk.search.shortest import shortest_route
from tests.boards import graph_of


def is_hard_but_fair(maze):
    route = shortest_route(maze)
    return 28 <= route.steps <= 36 and route.turns <= 12


def test_a_thousand_seeds_differ_and_are_hard_but_fair():
    mazes = {build(Recipe(seed=seed)) for seed in range(1000)}
    assert len(mazes) == 1000
    for maze in mazes:
        assert maze.has_outer_wall
        assert is_hard_but_fair(maze)


@pytest.mark.parametrize("loops", [0, 1, None, 100])
def test_any_share_of_loops_is_fair_with_wrong_turns_and_a_choice_of_routes(loops):
    for seed in range(15):
        maze = build(Recipe(seed=seed, loops=loops))
        graph = graph_of(maze)
        routes = list(islice(networkx.shortest_simple_paths(graph, maze.start, maze.goal), 2))
        assert is_hard_but_fair(maze)
        assert sum(graph.degree[cell] > 2 for cell in shortest_route(maze)) >= 4
        assert len(routes) == (1 if loops == 0 else 2)
