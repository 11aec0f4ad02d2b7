import networkx
import pytest

from ratmaze_tk.model.conventions import COURSES
from ratmaze_tk.search.algorithms import ALGORITHMS, run
from ratmaze_tk.search.events import PopStale
from ratmaze_tk.search.graph import graph_for
from ratmaze_tk.storage.builtin import EXAMPLES
from tests.boards import graph_of


def example(name):
    return next(each for each in EXAMPLES if each.name == name).read_level()


@pytest.mark.parametrize("course", ["classic", "yan", "li", "lanqiao"])
@pytest.mark.parametrize("name", ["three-roads", "marsh", "puddles"])
def test_breadth_first_greedy_and_dijkstra_all_differ(name, course):
    level = example(name)
    graph = graph_for(level, COURSES[course].directions)
    scores = [run(graph, ALGORITHMS[each])[0] for each in ("bfs", "greedy", "dijkstra")]
    assert len({score.steps for score in scores}) == len({score.cost for score in scores}) == 3
    peer = graph_of(level.maze), level.maze.start, level.maze.goal
    assert scores[0].steps == networkx.shortest_path_length(*peer)
    assert scores[2].cost == networkx.dijkstra_path_length(*peer, lambda _, to, __: level.cost(to))


def test_a_star_drops_a_stale_entry_among_the_puddles():
    assert PopStale in map(type, ALGORITHMS["astar"].steps(graph_for(example("puddles"))))
