from ratmaze_tk.model.conventions import CLASSIC, COURSES, Conventions
from ratmaze_tk.search.algorithms import ALGORITHMS
from ratmaze_tk.search.narration import trace
from tests.boards import level


def told(drawing, name, conventions=CLASSIC):
    algorithm, drawn = ALGORITHMS[name], level(drawing)
    graph = algorithm.graph_for(drawn, conventions.directions_for(drawn))
    return [str(sentence) for sentence in trace(graph, algorithm, conventions)]


def test_a_trace_follows_the_order_and_the_origin_of_a_course():
    assert told("S./.G", "dfs", COURSES["yan"]) == [
        "Step to (1, 1), and push it on the stack.",
        "Step to (1, 2), and push it on the stack.",
        "Step to (2, 2), and push it on the stack.",
        "Found a route of 2 steps.",
    ]
    assert "fork at (1, 2)" in told("S.../#.#./#..G", "dead-end", Conventions(origin=1))[-1]


def test_the_outcome_has_the_length_as_the_course_counts_it_and_the_cost_of_any_mud():
    assert told("S#/#G", "bfs", COURSES["leetcode"])[-1] == "Found a route of 2 cells."
    assert told("S9G/...", "bfs")[-1] == "Found a route of 2 steps. It costs 10."
    assert told("S9G/...", "dijkstra")[-1] == "Found a route of 4 steps. It costs 4."


def test_a_state_is_told_with_its_keys_its_crumbs_and_its_cat():
    sentences = told("Sa*G#@", "dfs", Conventions(origin=1))
    assert sentences[1] == "Step to (1, 2 | a *1 @1,6), and push it on the stack."
