import pytest

from ratmaze_tk.model.direction import Direction
from ratmaze_tk.model.rules import apply_move, cat_walk, initial_state, is_won, move_cost
from tests.boards import level


def play(chosen, moves):
    """The state after these moves, where a dot waits. None if the last one is not allowed."""
    state = initial_state(chosen)
    for move in moves:
        state = apply_move(chosen, state, None if move == "." else Direction(move))
    return state


def test_the_granary_is_road_until_every_crumb_is_eaten():
    chosen = level("SG*")
    won = [is_won(chosen, play(chosen, moves)) for moves in ("R", "RR", "RRL")]
    assert won == [False, False, True]


def test_a_door_opens_for_its_own_key_which_is_kept():
    chosen = level("abSAAG")
    assert play(chosen, "R") is None
    assert play(chosen, "LRR") is None
    assert is_won(chosen, play(chosen, "LLRRRRR"))


def test_mud_costs_its_number_to_enter_and_waiting_in_it_costs_one():
    chosen = level("S7G")
    assert move_cost(chosen, play(chosen, ""), Direction.RIGHT) == 7
    assert move_cost(chosen, play(chosen, "R"), Direction.RIGHT) == 1
    assert move_cost(chosen, play(chosen, "R"), None) == 1


def test_a_diagonal_passes_between_two_walls_but_only_where_the_level_allows_it():
    assert play(level("S#/#G", diagonal=True), "3").rat == (1, 1)
    assert play(level("S./.G"), "3") is None


@pytest.mark.parametrize(
    ("drawing", "walk"),
    [
        ("@../.../GS.", [(0, 1), (1, 1)]),  # sideways first
        ("@#./.../G.S", [(1, 0), (1, 1)]),  # down only while a wall is in the way
        ("@A.S/G...", [(0, 0), (0, 0)]),  # a door stops it, and it never goes round
        ("@9G.S", [(0, 1), (0, 2)]),  # mud and the granary do not
    ],
)
def test_the_cat_takes_two_steps_towards_the_rat(drawing, walk):
    chosen = level(drawing)
    state = initial_state(chosen)
    assert cat_walk(chosen, state.cat, state.rat) == walk
    assert play(chosen, ".").cat == walk[-1]


def test_the_rat_is_caught_by_the_cat_or_by_stepping_onto_it():
    assert play(level("GS.@"), ".").caught
    assert play(level("GS@"), "R").caught
    assert not play(level("GS..@"), ".").caught


def test_arriving_wins_before_the_cat_moves():
    chosen = level("SG@")
    assert is_won(chosen, play(chosen, "R"))
