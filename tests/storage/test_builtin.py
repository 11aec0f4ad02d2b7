from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from zipfile import ZipFile

import networkx
import pytest

from ratmaze_tk.formats import to_maze_file
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.direction import WAIT, Direction
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.level import KEY_FOR, Thing
from ratmaze_tk.model.rules import apply_move, initial_state, is_won, move_cost
from ratmaze_tk.search.algorithms import ALGORITHMS, run
from ratmaze_tk.search.level_solver import best_solution
from ratmaze_tk.search.shortest import shortest_route
from ratmaze_tk.storage import resources
from ratmaze_tk.storage.builtin import CAMPAIGN, CHAPTERS, EXAMPLES, BuiltIn
from tests.boards import board, graph_of

FOLDER = Path(__file__).parents[2] / "mazes"
ALL = EXAMPLES + CAMPAIGN


def example(name):
    return next(entry for entry in EXAMPLES if entry.name == name).read_level().maze


def shortest_steps(maze):
    return networkx.shortest_path_length(graph_of(maze), maze.start, maze.goal)


def test_every_file_is_listed_once_with_a_title_of_its_own():
    files = [path.relative_to(FOLDER).with_suffix("").as_posix() for path in FOLDER.rglob("*.maze")]
    assert sorted(entry.name for entry in ALL) == sorted(files)
    assert len({str(entry.title) for entry in ALL}) == len(ALL)
    assert len(EXAMPLES) >= 12
    assert len(CAMPAIGN) >= 50


@pytest.mark.parametrize("entry", ALL, ids=lambda entry: entry.name)
def test_files_are_as_the_program_would_write_them_and_have_a_route(entry):
    level = entry.read_level()
    maze = level.maze
    assert (FOLDER / f"{entry.name}.maze").read_text("ascii") == to_maze_file(level).decode()
    assert networkx.has_path(graph_of(maze), maze.start, maze.goal) == (entry.name != "no-route")
    assert maze.has_outer_wall == (entry.name != "no-outer-wall")


def test_the_first_example_suits_the_classic_game():
    maze = EXAMPLES[0].read_level().maze
    assert (maze.rows, maze.cols, maze.start, maze.goal) == (20, 20, (10, 10), (18, 18))
    assert 28 <= shortest_steps(maze) <= 32
    assert shortest_route(maze).turns <= 10


@pytest.mark.parametrize(
    ("name", "routes"), [("no-route", 0), ("one-route", 1), ("two-routes", 2), ("many-routes", 432)]
)
def test_the_four_classic_cases(name, routes):
    maze = example(name)
    assert (maze.rows, maze.cols, maze.start, maze.goal) == (20, 20, (10, 10), (18, 18))
    assert len(list(networkx.all_simple_paths(graph_of(maze), maze.start, maze.goal))) == routes


def test_the_island_defeats_the_wall_follower():
    assert run(example("island"), ALGORITHMS["wall-follower"])[0].steps is None


def test_the_trap_doubles_the_greedy_route():
    maze = example("greedy-trap")
    assert run(maze, ALGORITHMS["greedy"])[0].steps > 2 * shortest_steps(maze)


def test_the_first_chapter_grows_in_size_and_length():
    for easier, harder in pairwise(entry.read_level().maze for entry in CHAPTERS[0].levels):
        assert len(easier.cells) < len(harder.cells)
        assert shortest_steps(easier) < shortest_steps(harder)


def test_an_installed_package_reads_the_folder_inside_it(tmp_path, monkeypatch):
    package = tmp_path / "迷宫 作业" / "ratmaze_tk"
    for folder, content in ((package, b"S.G\r\n"), (package.parent, b"G.S\n")):
        (folder / "mazes").mkdir(parents=True)
        (folder / "mazes" / "classic.maze").write_bytes(content)
    monkeypatch.setattr(resources, "_PACKAGE", package)
    assert EXAMPLES[0].read_level().maze == board("S.G")


def test_a_bundle_reads_its_archive(tmp_path, monkeypatch):
    with ZipFile(tmp_path / resources.ARCHIVE, "w") as archive:
        archive.writestr("mazes/classic.maze", "G.S")
    monkeypatch.setattr(resources, "_PACKAGE", tmp_path)
    assert EXAMPLES[0].read_level().maze == board("G.S")
    assert resources.read_resource("mazes/lost.maze") is None


def test_a_missing_file_is_named():
    with pytest.raises(MazeError, match=r"lost\.maze is missing"):
        BuiltIn("lost", Phrase("Lost")).read_level()


def cost_of_winning(level, moves):
    """By the rules of the game. None if these moves do not win."""
    state, cost = initial_state(level), 0
    for move in moves:
        way = None if move == WAIT else Direction(move)
        cost += move_cost(level, state, way)
        state = apply_move(level, state, way)
        if state is None or state.caught:
            return None
    return cost if is_won(level, state) else None


def test_the_level_that_teaches_waiting_cannot_be_won_without_it():
    level = next(each for each in CAMPAIGN if each.name.endswith("wait-for-it")).read_level()
    states = [initial_state(level)]
    for state in states:
        assert not is_won(level, state)
        after = {apply_move(level, state, way) for way in level.directions}
        states += [each for each in after if each and not each.caught and each not in states]
    assert len(states) > 1


def without(level, *things):
    return replace(level, items=tuple(item for item in level.items if item.thing not in things))


WITHOUT = {
    "crumbs": lambda level: without(level, Thing.CRUMB),
    "mud": lambda level: replace(level, costs=b""),
    "keys": lambda level: without(level, *KEY_FOR, *KEY_FOR.values()),
    "cat": lambda level: without(level, Thing.CAT),
}


@pytest.mark.parametrize(
    ("chapter", "entry"),
    [pytest.param(c.name, entry, id=entry.name) for c in CHAPTERS[1:] for entry in c.levels],
)
def test_each_level_can_be_won_and_each_of_its_things_matters(chapter, entry):
    level = entry.read_level()
    best = best_solution(level)
    assert cost_of_winning(level, best.moves) == best.cost

    simpler = {name: strip(level) for name, strip in WITHOUT.items() if strip(level) != level}
    assert len(simpler) > 1 if chapter == "together" else list(simpler) == [chapter]
    for name, other in simpler.items():
        heedless = best_solution(other)
        if name == "mud":  # the best solution is worth extra steps
            assert len(best.moves) > len(heedless.moves)
        else:
            assert heedless is None or heedless.cost != best.cost, name
