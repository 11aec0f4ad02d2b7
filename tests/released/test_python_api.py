"""The names in 1.0's `ratmaze_tk.__all__`."""

import dataclasses
import inspect
import pickle
import re
from itertools import islice
from operator import attrgetter
from pathlib import Path

import pytest

import ratmaze_tk
from ratmaze_tk import (
    Maze,
    MazeError,
    Route,
    RouteCount,
    all_routes,
    count_routes,
    generate,
    read,
    shortest_route,
    write,
)

SIGNATURES = {
    "read": lambda path, *, wall=None, start=None, goal=None: ...,
    "write": lambda maze, path, *, route=None: ...,
    "generate": lambda style="classic", rows=20, cols=20, *, seed=None, loops=None: ...,
    "shortest_route": lambda maze: ...,
    "all_routes": lambda maze, order="shortest": ...,
    "count_routes": lambda maze, time_limit=10.0: ...,
    "Maze": lambda rows, cols, cells, start, goal: ...,
    "Maze.from_rows": lambda *rows: ...,
    "Maze.to_rows": lambda self: ...,
    "Maze.index": lambda self, cell: ...,
    "Maze.is_road": lambda self, cell: ...,
    "Maze.neighbours": lambda self, cell: ...,
    "Maze.on_edge": lambda self, cell: ...,
    "Route": lambda start, moves="": ...,
    "Route.through": lambda cells: ...,
    "RouteCount": (
        lambda count=None, estimate=None, low=None, high=None, at_least=None, progress=0.0, note=None: ...  # noqa: E501
    ),
}  # fmt: skip
ROOM = ("S..", "...", "..G")


def open_room(side):
    return Maze(side, side, b"\1" * side**2, (0, 0), (side - 1, side - 1))


def test_the_names():
    names = {name for name in SIGNATURES if "." not in name} | {"MazeError", "__version__"}
    assert names <= set(ratmaze_tk.__all__)
    assert names <= set(dir(ratmaze_tk))
    assert re.match(r"[1-9]\d*\.\d+", ratmaze_tk.__version__)


@pytest.mark.parametrize("name", SIGNATURES)
def test_every_call_that_fitted_still_fits(name):
    then = inspect.signature(SIGNATURES[name]).parameters
    now = inspect.signature(attrgetter(name)(ratmaze_tk)).parameters
    for place, old in enumerate(then.values()):
        new = now[old.name]
        if old.kind is old.KEYWORD_ONLY:
            assert new.kind in (new.KEYWORD_ONLY, new.POSITIONAL_OR_KEYWORD)
        else:
            assert (list(now).index(old.name), new.kind) == (place, old.kind)
        if old.default is not old.empty:
            assert getattr(new.default, "value", new.default) == old.default
    for new in now.values():
        variadic = new.kind in (new.VAR_POSITIONAL, new.VAR_KEYWORD)
        assert new.name in then or variadic or new.default is not new.empty


@pytest.mark.parametrize("value", [Maze.from_rows(*ROOM), Route((1, 2), "DR"), RouteCount(12)])
def test_the_classes_are_frozen_dataclasses(value):
    then = list(inspect.signature(SIGNATURES[type(value).__name__]).parameters)
    assert [field.name for field in dataclasses.fields(value)][: len(then)] == then
    assert len({value, dataclasses.replace(value), pickle.loads(pickle.dumps(value))}) == 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(value, then[0], 1)


def test_a_maze():
    maze = Maze.from_rows("#.#.", ".S..", "#.#G")
    assert maze == Maze(3, 4, bytes([0, 1, 0, 1, 1, 1, 1, 1, 0, 1, 0, 1]), (1, 1), (2, 3))
    assert maze.to_rows() == ["#.#.", ".S..", "#.#G"]
    assert list(maze.neighbours((1, 1))) == [(2, 1), (1, 2), (1, 0), (0, 1)]
    assert list(maze.neighbours((0, 3))) == [(1, 3)]
    cells = (0, 0), (1, 1), (2, 3), (-1, 3), (0, 4)
    assert [maze.is_road(cell) for cell in cells] == [False, True, True, False, False]
    assert [cell in maze for cell in cells] == [True, True, True, False, False]
    assert [maze.on_edge(cell) for cell in cells[:3]] == [True, False, True]
    assert maze.index((2, 1)) == 9
    assert maze.has_outer_wall is False
    assert Maze.from_rows("####", "#SG#", "####").has_outer_wall is True
    assert dataclasses.replace(maze, goal=(0, 3)).to_rows() == ["#.#G", ".S..", "#.#."]
    assert Maze(1, 4096, b"\1" * 4096, (0, 0), (0, 1)).cols == 4096


def test_a_route():
    route, cells = Route((1, 1), "DDRUL"), [(1, 1), (2, 1), (3, 1), (3, 2), (2, 2), (2, 1)]
    assert (route.start, route.moves, route.end) == ((1, 1), "DDRUL", (2, 1))
    assert (route.steps, route.turns, list(route)) == (5, 3, cells)
    assert Route.through(iter(cells)) == route
    assert (list(Route((4, 2))), Route((4, 2)).steps) == ([(4, 2)], 0)


def test_the_shortest_route_breaks_ties_down_right_left_up():
    assert shortest_route(Maze.from_rows(*ROOM)) == Route((0, 0), "DDRR")
    assert shortest_route(Maze.from_rows("G..", "...", "..S")) == Route((2, 2), "LLUU")
    assert shortest_route(Maze.from_rows("S#G")) is None


def test_all_routes():
    maze = Maze.from_rows("S.G", "...")
    by_length, depth_first = ["RR", "DRRU", "DRUR", "RDRU"], ["DRRU", "DRUR", "RDRU", "RR"]
    assert list(all_routes(maze)) == [Route((0, 0), moves) for moves in by_length]
    assert [route.moves for route in all_routes(maze, "shortest")] == by_length
    assert [route.moves for route in all_routes(maze, order="depth-first")] == depth_first
    assert list(all_routes(Maze.from_rows("S#G"))) == []


def test_all_routes_is_lazy():
    routes = all_routes(open_room(20))
    assert next(routes).moves == "D" * 19 + "R" * 19
    assert [route.steps for route in islice(routes, 3)] == [38] * 3


@pytest.mark.parametrize(("side", "count"), [(2, 2), (3, 12), (5, 8512), (6, 1262816)])
def test_exact_counts(side, count):  # OEIS A007764
    found = count_routes(open_room(side), time_limit=None)
    assert (found.exact, found.count, found.progress, found.note) == (True, count, 1, None)
    assert (found.estimate, found.low, found.high, found.at_least) == (None,) * 4


def test_counts_that_are_zero_unfinished_or_huge():
    none = count_routes(Maze.from_rows("S#G"))
    assert (none.exact, none.count) == (True, 0)
    unfinished = count_routes(open_room(40), 0.05)
    assert (unfinished.exact, unfinished.count) == (False, None)
    assert unfinished.note is not None
    assert str(unfinished.note)
    assert f"count=1{'0' * 5000}" in repr(RouteCount(10**5000))


def test_generate_without_a_seed_gives_a_new_solvable_maze():
    mazes = {generate() for _ in range(3)}
    assert len(mazes) > 1
    assert all((maze.rows, maze.cols) == (20, 20) and shortest_route(maze) for maze in mazes)


def test_a_guess_is_a_warning_and_the_keywords_override_it():
    with pytest.warns(UserWarning, match="grid"):
        assert read("grid.txt").to_rows() == ["#####", "#S..#", "#.#.#", "#..G#", "#####"]
    maze = read(Path("grid.txt"), wall="0", start=(0, 1), goal=[4, 3])
    assert maze.to_rows() == [".S...", ".###.", ".#.#.", ".###.", "...G."]


@pytest.mark.parametrize("name", ["a.png", "a.svg"])
def test_a_picture_shows_the_route(name):
    maze = read("pencil.maze")
    write(maze, name)
    plain = Path(name).read_bytes()
    write(maze, Path(name), route=shortest_route(maze))
    assert Path(name).read_bytes() != plain


@pytest.mark.parametrize(
    "call",
    [
        lambda: Maze.from_rows("S.", "G"),
        lambda: Maze.from_rows("S.."),
        lambda: Maze(0, 0, b"", (0, 0), (0, 1)),
        lambda: Maze(1, 2, b"\1", (0, 0), (0, 1)),
        lambda: Maze(1, 2, b"\1\0", (0, 0), (0, 1)),
        lambda: Maze(1, 2, b"\1\1", (0, 0), (0, 2)),
        lambda: Maze(1, 2, b"\1\1", (0, 0), (0, 0)),
        lambda: read("missing.maze"),
        lambda: read("ragged.maze"),
        lambda: write(Maze.from_rows("SG"), "a.nonsense"),
        lambda: write(Maze.from_rows("SG"), "pencil.maze/a.maze"),
        lambda: generate("nonsense"),
        lambda: generate("prim", 0, 9),
        lambda: generate(loops=101),
        lambda: list(all_routes(Maze.from_rows("SG"), "nonsense")),
    ],
)
def test_bad_input_is_a_maze_error(call):
    with pytest.raises(MazeError) as raised:
        call()
    assert isinstance(raised.value, ValueError)
    assert str(raised.value) == str(raised.value.message) != ""
    assert str(MazeError(raised.value.message)) == str(raised.value)
