from itertools import pairwise
from pathlib import Path

import networkx
import pytest

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.search import ALGORITHMS, run
from ratmaze_tk.search.shortest import shortest_route
from ratmaze_tk.storage import builtin
from ratmaze_tk.storage.builtin import CAMPAIGN, EXAMPLES, BuiltIn
from tests.boards import board, graph_of

FOLDER = Path(__file__).parents[2] / "mazes"
ALL = EXAMPLES + CAMPAIGN


def example(name):
    return next(entry for entry in EXAMPLES if entry.name == name).load()


def shortest_steps(maze):
    return networkx.shortest_path_length(graph_of(maze), maze.start, maze.goal)


def test_every_file_is_listed_once_with_a_title_of_its_own():
    files = [path.relative_to(FOLDER).with_suffix("").as_posix() for path in FOLDER.rglob("*.maze")]
    assert sorted(entry.name for entry in ALL) == sorted(files)
    assert len({str(entry.title) for entry in ALL}) == len(ALL)
    assert len(EXAMPLES) >= 12 <= len(CAMPAIGN)


@pytest.mark.parametrize("entry", ALL, ids=lambda entry: entry.name)
def test_files_are_plain_rows_and_can_be_won(entry):
    maze = entry.load()
    assert (FOLDER / f"{entry.name}.maze").read_text("ascii") == "\n".join(maze.to_rows()) + "\n"
    assert networkx.has_path(graph_of(maze), maze.start, maze.goal) == (entry.name != "no-route")
    assert maze.has_outer_wall == (entry.name != "no-outer-wall")


def test_the_first_example_suits_the_classic_game():
    maze = EXAMPLES[0].load()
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


def test_the_campaign_grows_in_size_and_length():
    for easier, harder in pairwise(entry.load() for entry in CAMPAIGN):
        assert len(easier.cells) < len(harder.cells)
        assert shortest_steps(easier) < shortest_steps(harder)


def test_an_installed_package_reads_the_folder_inside_it(tmp_path, monkeypatch):
    package = tmp_path / "迷宫 作业" / "ratmaze_tk"
    for folder, content in ((package, b"S.G\r\n"), (package.parent, b"G.S\n")):
        (folder / "mazes").mkdir(parents=True)
        (folder / "mazes" / "classic.maze").write_bytes(content)
    monkeypatch.setattr(builtin, "_PACKAGE", package)
    assert EXAMPLES[0].load() == board("S.G")


def test_a_missing_file_is_named():
    with pytest.raises(MazeError, match=r"lost\.maze is missing"):
        BuiltIn("lost", Phrase("Lost")).load()
