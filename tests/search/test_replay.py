import tracemalloc
from random import Random

import pytest

from ratmaze_tk.search import ALGORITHMS, Mark, Replay, dfs
from tests.boards import board, room, scattered

MAZES = [scattered(7, 8, 0.25, seed) for seed in range(12)] + [board("S/./G"), board("G.S")]


@pytest.fixture(autouse=True)
def _short_limit(monkeypatch):
    monkeypatch.setattr(dfs, "STEP_LIMIT", 150)


def picture(replay):
    return (
        bytes(replay.marks),
        replay.current,
        replay.frontier(100),
        replay.frontier_size,
        str(replay.sentence),
        replay.route,
        replay.routes_found,
    )


@pytest.mark.parametrize("algorithm", ALGORITHMS.values(), ids=ALGORITHMS)
class TestEachAlgorithm:
    def test_the_replay_shows_what_the_generator_does(self, algorithm):
        for maze in MAZES:
            replay, waiting = Replay(maze, algorithm), []
            *steps, outcome = algorithm.search(maze)
            for step in steps:
                if step.change < 0:
                    assert replay.frontier(1)[0].startswith(str(step.cell))
                    waiting.remove(step.cell)
                elif step.change > 0:
                    waiting.append(step.cell)
                replay.seek(replay.position + 1)
                assert str(replay.sentence) == str(step.sentence)
                assert replay.current == (step.at or step.cell)
                assert replay.frontier_size == len(waiting)
                if algorithm.name in ("dfs", "wall-follower", "all-routes"):
                    assert list(replay.route or []) == waiting
            replay.seek(10**9)
            assert (replay.sentence, replay.route) == (outcome.sentence, outcome.route)
            assert replay.complete
            assert replay.position == replay.known == len(steps) + 1

    def test_a_position_looks_the_same_however_it_is_reached(self, algorithm):
        for maze in MAZES:
            forwards, jumping = Replay(maze, algorithm), Replay(maze, algorithm)
            pictures = [picture(forwards)]
            while not forwards.complete:
                forwards.seek(forwards.position + 1)
                pictures.append(picture(forwards))
            for position in [*Random(1).choices(range(len(pictures)), k=25), 0]:
                jumping.seek(position)
                assert picture(jumping) == pictures[position]


def test_steps_are_made_only_as_they_are_needed():
    replay = Replay(room(30, 30), ALGORITHMS["bfs"])
    assert (replay.known, replay.current, replay.route, replay.frontier(5)) == (0, None, None, [])
    replay.seek(4)
    replay.look_ahead(10)
    assert (replay.position, replay.known, replay.complete) == (4, 14, False)
    replay.seek(-3)
    assert (replay.position, replay.known) == (0, 14)


def test_the_marks_and_the_heap_of_a_star():
    replay = Replay(board(".S./#.#/#.G"), ALGORITHMS["astar"])
    replay.seek(5)
    assert list(replay.marks[:5]) == [Mark.FRONTIER, Mark.VISITED, Mark.FRONTIER, 0, Mark.FRONTIER]
    assert replay.frontier(9) == ["(0, 2)  f = 3", "(1, 1)  f = 3", "(0, 0)  f = 5"]
    assert replay.frontier(1) == ["(0, 2)  f = 3"]


def test_backtracking_abandons_cells_and_counts_routes_as_it_goes():
    replay = Replay(board("S.G/..."), ALGORITHMS["all-routes"])
    replay.seek(8)
    assert (replay.routes_found, replay.route.moves) == (1, "DR")
    assert replay.marks[2] == Mark.ABANDONED
    replay.seek(1000)
    assert replay.routes_found == 4


def test_a_step_costs_a_few_dozen_bytes():
    tracemalloc.start()
    replay = Replay(room(100, 100), ALGORITHMS["bfs"])
    replay.seek(19_000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak / replay.position < 40
