from itertools import islice

import networkx
import pytest
from hypothesis import given

from ratmaze_tk.counting import enumeration
from ratmaze_tk.counting.enumeration import JunctionGraph, Order, all_routes
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.search.padded_grid import PaddedGrid
from ratmaze_tk.search.shortest import shortest_route
from tests.boards import board, graph_of, mazes, room, scattered


def classic(maze, path=None):
    """The classic program: recursion, with no pruning."""
    path = path or [maze.start]
    if path[-1] == maze.goal:
        yield path
        return
    row, col = path[-1]
    for near in (row + 1, col), (row, col + 1), (row, col - 1), (row - 1, col):
        if maze.is_road(near) and near not in path:
            yield from classic(maze, [*path, near])


def listed(maze, order, most=None):
    return [list(route) for route in islice(all_routes(maze, order), most)]


SMALL = [scattered(3 + seed % 4, 4 + seed % 3, 0.15 + seed % 4 / 20, seed) for seed in range(250)]


def test_both_orders_are_those_of_the_classic_program():
    for maze in [*SMALL, room(5, 5), room(1, 2), room(2, 1)]:
        expected = list(classic(maze))
        assert listed(maze, Order.DEPTH_FIRST) == expected
        assert listed(maze, Order.SHORTEST) == sorted(expected, key=len)


@pytest.mark.parametrize("held_bytes", [0, 300, 2000])
def test_the_order_holds_when_there_is_little_room_to_keep_routes(monkeypatch, held_bytes):
    monkeypatch.setattr(enumeration, "_HELD_BYTES", held_bytes)
    for maze in SMALL[:100]:
        assert listed(maze, Order.SHORTEST) == sorted(classic(maze), key=len)


@pytest.mark.parametrize("seed", range(12))
def test_the_first_routes_of_a_full_board_are_as_long_as_those_of_networkx(seed):
    maze = scattered(20, 20, 0.3, seed)
    graph = graph_of(maze)
    solvable = networkx.has_path(graph, maze.start, maze.goal)
    expected = networkx.shortest_simple_paths(graph, maze.start, maze.goal) if solvable else []
    routes = listed(maze, Order.SHORTEST, 60)
    assert [len(path) for path in routes] == [len(path) for path in islice(expected, 60)]
    assert all(networkx.is_simple_path(graph, path) for path in routes)
    assert len({tuple(path) for path in routes}) == len(routes)


@given(mazes(12))
def test_the_first_route_is_the_shortest_route(maze):
    assert next(all_routes(maze), None) == shortest_route(maze)


@given(mazes(4))
def test_the_roads_kept_are_those_on_some_route(maze):
    if used := {cell for path in classic(maze) for cell in path}:
        kept = [at for at, road in enumerate(JunctionGraph(maze).cells) if road]
        assert set(map(PaddedGrid.of(maze).cell, kept)) == used


@pytest.mark.parametrize("order", Order)
def test_an_open_pocket_is_not_searched(order):
    maze = Maze.from_rows("S.G" + "#" * 17, "." + "#" * 19, *["." * 20] * 18)
    assert [route.moves for route in all_routes(maze, order)] == ["RR"]


@pytest.mark.parametrize("order", Order)
@pytest.mark.parametrize("goal", [(0, 0), (10, 11), (9, 10), (19, 19)])
def test_pockets_that_the_path_itself_closes_are_not_searched(order, goal):
    maze = Maze(20, 20, b"\1" * 400, (10, 10), goal)
    routes = set(islice(all_routes(maze, order), 100))
    assert len(routes) == 100
    assert {route.end for route in routes} == {goal}


def test_a_room_on_the_long_way_round_is_not_searched_afresh_for_each_route():
    room_rows = ["." * 16 + "###."] * 14
    rows = ["S...G" + "." * 15, "#." + "#" * 17 + ".", *room_rows, "." * 20]
    roads = JunctionGraph(Maze.from_rows(*rows))
    lengths = [len(moves) for moves in islice(enumeration._by_length(roads, 4), 100)]
    assert lengths == [4] + [66] * 99
    assert roads.corridors.cache_info().hits < 100_000


@pytest.mark.parametrize("order", Order)
def test_a_path_with_thousands_of_junctions_needs_no_recursion(order):
    assert len(set(islice(all_routes(room(3, 3000), order), 5))) == 5


def test_an_order_can_be_named_and_a_wrong_name_fails_at_once():
    assert next(all_routes(board("SG/.."), "depth-first")).moves == "DRU"
    with pytest.raises(MazeError, match=r"longest.*depth-first"):
        all_routes(board("SG"), "longest")
