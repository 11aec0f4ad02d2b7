"""The rule that ranks two readings, sign by sign."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from ratmaze_tk.formats import Role
from ratmaze_tk.formats.importers.candidates import Assumption, Candidate
from ratmaze_tk.formats.importers.ranking import (
    FAVOUR,
    MARGIN,
    SIGNS,
    TIE_BREAKS,
    break_tie,
    measure_lead,
)
from ratmaze_tk.formats.importers.symbol_grid import StatedEnds, build_grid
from ratmaze_tk.i18n import Phrase
from tests.boards import board

MANUAL = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")


def case(rows, wall="#", stated=None, error=None):
    """A grid, whose ends are marked unless they are in lower case, and a candidate for it."""
    maze = board(rows.upper())
    grid = build_grid(enumerate(re.sub("[sg]", ".", rows).split("/")))
    grid = replace(grid, stated_ends=(StatedEnds(*stated),) if stated else ())
    return grid, Candidate(maze, {wall: Role.WALL}, error=error)


SHOWN_AND_NOT = [
    (case("####/#SG#/####"), case("#S##/#.G#/####")),
    (case("#S##/#.G#/####"), case("#s##/#.g#/####")),
    (
        case("#S####/#....#/#....#/#....#/#....#/####G#"),
        case("#S#.##/#....#/#....#/#....#/#....#/####G#"),
    ),
    (case("SG"), case("SG", error=Phrase("no"))),
    (case("SG", stated=[(0, 0), (0, 1)]), case("SG", stated=[(0, 1), (0, 0)])),
    (case("SG./##."), case("SG./###")),
    (case("S./.G"), case("SG/..")),
    (case("SG", wall="1"), case("SG", wall="0")),
    (case("S###/#.##/###G"), case("S###/####/###G")),
    (case("S.#.G"), case("S#.#G")),
    (case("S./#G"), case("S.G")),
]


@pytest.mark.parametrize(("sign", "cases"), list(zip(SIGNS, SHOWN_AND_NOT, strict=True)))
def test_each_sign_at_its_threshold(sign, cases):
    assert [sign.is_shown(*one) for one in cases] == [True, False]


@pytest.mark.parametrize(
    ("rows", "sign", "is_shown"),
    [
        ("#s##/#..#/##g#", 1, True),
        ("#s##/...#/##g#", 1, False),
        ("S###/#..#/##G#", 1, False),
        ("#####/#S..#/#...#/#..G#/#####", 2, True),
        ("#####/#S..#/#..G#/#####", 2, False),
        ("S#/#G", 10, False),
    ],
)
def test_further_thresholds(rows, sign, is_shown):
    assert SIGNS[sign].is_shown(*case(rows)) == is_shown


def test_the_lead_is_the_difference_in_points():
    grid, corners = case("S../.#./..G")
    other = Candidate(board("SG./.#./..."), corners.roles)
    assert measure_lead(grid, corners, other, False) >= MARGIN
    assert measure_lead(grid, other, corners, True) == FAVOUR - 8 - 4  # corners, and a route


@pytest.mark.parametrize(
    ("rows", "are_met"),
    [
        ("#####/#S#G#/#####", [True, False, False, False, False]),
        ("#######/#S###G#/#######", [False, False, False, False, False]),
        ("#S###/#####/#####/#####/###G#", [False, True, False, False, False]),
        ("#S###/#####/#####/#####/#G###", [False, False, False, False, False]),
        ("#S##/####/####/##G#", [False, False, False, False, False]),
        ("S.G", [False, False, True, False, False]),
        ("######/#SG###/######/######/######/######", [False, False, True, True, False]),
        ("#####/S..##/##.##/##.##/##G##", [False, False, True, False, True]),
    ],
)
def test_each_tie_break(rows, are_met):
    assert [is_met(*case(rows)) for is_met in TIE_BREAKS] == are_met


def test_a_route_breaks_a_tie_only_between_ends_that_are_given():
    grid, joined = case("S.G")
    parted = Candidate(board("S#G"), joined.roles)
    assert (break_tie(grid, joined, parted), break_tie(grid, parted, joined)) == (1, -1)
    assert break_tie(grid, replace(joined, guesses=[Assumption(Phrase("no"))]), parted) == 0


def test_the_manual_gives_the_same_points():
    points = [int(found) for found in re.findall(r"(?m)^\| (\d+) \|", MANUAL)]
    assert points == [*(sign.points for sign in SIGNS), FAVOUR]
    assert f"leads by {MARGIN} points" in MANUAL
