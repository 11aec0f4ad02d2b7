"""Each course against a search written the way its students write it, and levels."""

import json
from functools import partial
from pathlib import Path
from random import Random

import pytest

from ratmaze_tk.search import findings, level_solver

STEPS = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}
STEPS |= {a + b: (STEPS[a][0], STEPS[b][1]) for a in "DU" for b in "RL"}
COURSES = {  # the order, and the digit for wall
    "classic": ("DRLU", 0),
    "yan": ("RDLU", 1),
    "li": ("URDL", 1),
    "lanqiao": ("DLRU", 1),
    "gfg": ("DLRU", 0),
    "leetcode": (["D", "R", "L", "U", "DR", "DL", "UR", "UL"], 1),
}


def backtrack(roads, order, goal, cells=((0, 0),), moves=()):
    if cells[-1] == goal:
        yield cells, moves
        return
    for move in order:
        cell = cells[-1][0] + STEPS[move][0], cells[-1][1] + STEPS[move][1]
        if cell in roads and cell not in cells:
            yield from backtrack(roads, order, goal, (*cells, cell), (*moves, move))


def as_the_course_writes(course, cells, moves):
    if course == "yan":
        numbers = ["RDLU".index(move) + 1 for move in moves] + [0]
        return ", ".join(f"({r + 1},{c + 1},{d})" for (r, c), d in zip(cells, numbers, strict=True))
    return "".join(moves) if course in ("lanqiao", "gfg") else " -> ".join(map(str, cells))


@pytest.mark.parametrize("course", COURSES)
def test_a_course_gives_its_students_answers(course, ratmaze, saved):
    order, wall = COURSES[course]
    rows, cols = (3, 4) if course == "leetcode" else (4, 5)
    goal, solved = (rows - 1, cols - 1), 0
    for seed in range(12):
        random = Random(seed)
        roads = {(r, c) for r in range(rows) for c in range(cols) if random.random() < 0.75}
        roads |= {(0, 0), goal}
        grid = [[wall ^ ((r, c) in roads) for c in range(cols)] for r in range(rows)]
        flags = ["solve", saved(json.dumps(grid)), "--course", course, "--list", "all"]
        if course == "classic":  # it leaves the reading to the guess
            flags += ["--wall", "0", "--start", "0,0", "--goal", "3,4"]
        routes = list(backtrack(roads, order, goal))
        result = ratmaze(*flags, "--order", "depth-first")
        assert result.code == (0 if routes else 1)
        if not routes:
            continue
        solved += 1
        unit, extra = ("cells", 1) if course in ("li", "leetcode") else ("steps", 0)
        assert [line for line in result.out.splitlines() if line.startswith("Route ")] == [
            f"Route {n}, {len(moves) + extra} {unit}: {as_the_course_writes(course, cells, moves)}"
            for n, (cells, moves) in enumerate(routes, 1)
        ]
        answer = json.loads(ratmaze(*flags, "--json", "--algorithm", "dfs").out)
        by_length = sorted(routes, key=lambda route: len(route[0]))
        paths = [list(map(list, cells)) for cells, _ in by_length]
        assert (answer["shortest"]["path"], answer["routes"]["list"]) == (paths[0], paths)
        assert answer["search"]["path"] == list(map(list, routes[0][0]))
        assert answer["routes"]["count"] == str(len(routes))
        if course != "classic":
            assert as_the_course_writes(course, *by_length[0]) in result.out.splitlines()
    assert solved > 5


def test_the_origin_moves_flags_traces_and_errors_but_not_json(ratmaze, saved):
    flags = "solve", saved("S../.#G"), "--origin", "1", "--goal"
    assert json.loads(ratmaze(*flags, "1,3", "--json").out)["goal"] == [0, 2]
    text = ratmaze(*flags, "1,3", "--trace").out
    assert "(1, 1) to (1, 3)" in text
    assert "(0, " not in text
    assert "(2, 2)" in ratmaze(*flags, "2,2").err
    assert "(0, 1) is outside" in ratmaze(*flags, "0,1").err


def test_other_flags_override_a_course(ratmaze, saved):
    flags = "--course", "yan", "--origin", "0", "--directions", "DRLU", "--length", "cells"
    text = ratmaze("solve", saved("S./.G"), *flags).out
    assert "3 cells, from (row, column) (0, 0) to (1, 1).\n(0,0,2), (1,0,1), (1,1,0)\n" in text


def test_eight_moves_are_suggested_only_if_they_would_help(ratmaze, saved):
    result = ratmaze("solve", saved("S#/#G"))
    assert (result.code, "--moves 8" in result.out) == (1, True)
    assert "--moves 8" in json.loads(ratmaze("solve", "a.maze", "--json").out)["hint"]
    assert ratmaze("solve", "a.maze", "--moves", "8").code == 0
    assert "--moves" not in ratmaze("solve", saved("S#G")).out
    assert "There are 235 routes" in ratmaze("solve", saved("S../.../..G"), "--moves", "8").out


@pytest.mark.parametrize(
    ("course", "grid"),
    [
        ("gfg", "1 1 1/1 1 1/1 1 0"),
        ("gfg", "0 1 1/1 1 1/1 1 1"),
        ("lanqiao", "3 3/000/000/001"),
        ("leetcode", "[[1,0],[0,0]]"),
    ],
)
def test_a_walled_corner_means_no_route(course, grid, ratmaze, saved):
    result = ratmaze("solve", saved(grid), "--course", course, "--json", "--list", "all")
    answer = json.loads(result.out)
    assert (result.code, answer["shortest"], answer["routes"]["list"]) == (1, None, [])
    assert (answer["start"], answer["goal"]) == ([0, 0], [answer["rows"] - 1, answer["cols"] - 1])
    assert "is wall" in ratmaze("solve", "a.maze", "--course", course, "--trace").out


@pytest.mark.parametrize(
    ("course", "text"),
    [
        ("yan", "2 3\n0 1 0\n0 0 0\n"),
        ("gfg", "2 3\n1 0 1\n1 1 1\n"),
        ("lanqiao", "2 3\n010\n000\n"),
    ],
)
def test_what_scanf_expects(course, text, ratmaze, saved):
    ratmaze("convert", saved("S#./..G"), "a.in", "--course", course)
    ratmaze("convert", "a.maze", "a.txt", "--scanf", "--course", course)
    assert Path("a.in").read_bytes() == Path("a.txt").read_bytes() == text.encode()


def test_each_maze_of_a_file_is_its_own_result(ratmaze, saved):
    name = saved("2/2 3/0 0 0/0 0 0/2 3/0 0 0/0 0 1")
    result = ratmaze("solve", name, "--course", "lanqiao", "--case", "all", "--json")
    answers = [json.loads(line) for line in result.out.splitlines()]
    assert [(a["case"], a["cases"], bool(a["shortest"])) for a in answers] == [
        (1, 2, True),
        (2, 2, False),
    ]
    assert result.code == 1
    assert ratmaze("solve", name, "--case", "0").code == 2


@pytest.mark.parametrize(
    ("rows", "cost", "fewest_turns"),
    [
        ("S.G", 2, 2),
        ("S9G/...", 4, 2),
        ("moves: 8/S#/#G", 1, 1),
        ("a.SAG", 6, 6),
        ("SG.*", 5, 5),
        ("S9*G/....", 5, 3),
        ("SAGa", None, None),
        ("S.@.G", None, None),
    ],
)
def test_a_level_is_solved_by_its_rules(rows, cost, fewest_turns, ratmaze, saved):
    result = ratmaze("solve", saved("ratmaze 2/" + rows), "--json")
    answer = json.loads(result.out)
    assert result.code == (0 if cost else 1)
    assert (answer["best"] and answer["best"]["cost"]) == cost
    assert (answer["shortest"] and answer["shortest"]["steps"]) == fewest_turns


def test_the_cheapest_route_is_drawn_after_the_shortest(ratmaze, saved):
    text = ratmaze("solve", saved("ratmaze 2/S9G/...")).out
    assert "S9G\n>>^\nThe cheapest route costs 4, and has 4 steps." in text


def test_among_items_no_number_of_routes_is_claimed(ratmaze, saved):
    flags = "solve", saved("ratmaze 2/a.SAG"), "--list", "all"
    assert "LLRRRR\nRoutes are not counted" in ratmaze(*flags).out
    answer = json.loads(ratmaze(*flags, "--json").out)
    assert (set(answer["routes"]), "count" in answer["shortest"]) == ({"exact", "note"}, False)


def test_past_the_solvers_limit_there_is_no_verdict(ratmaze, saved, monkeypatch):
    monkeypatch.setattr(findings, "best_solution", partial(level_solver.best_solution, limit=3))
    result = ratmaze("solve", saved("ratmaze 2/a.SAG"), "--json")
    assert (result.code, set(json.loads(result.out))) == (2, {"file", "error"})
    assert "not known" in result.err


def test_convert_keeps_a_level_whole_or_says_what_is_lost(ratmaze, saved):
    name = saved("ratmaze 2/moves: 8/S9aAG/*...@")
    assert ratmaze("convert", name, "b.maze").err == ""
    assert Path("b.maze").read_text() == Path(name).read_text()
    assert "mud" in ratmaze("convert", name, "b.csv").err
