"""How the keys feel: the steering rules, fed with time as the window feeds them."""

from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ratmaze_tk
from ratmaze_tk.controller.modes.play.runner import Runner
from ratmaze_tk.model.direction import Direction
from ratmaze_tk.model.game import Game, Phase
from ratmaze_tk.model.level import Level
from ratmaze_tk.model.par import par
from ratmaze_tk.storage.builtin import CAMPAIGN
from tests.boards import board, room

CORRIDOR = board("S........./#####.####/#####G####")


def play(maze, *holds, frame=0.01):
    """Each hold is (move, pressed at, released at). Returns the game a second after the last."""
    runner = Runner(Game.begin(Level(maze), (100,), now=0, countdown=0))
    events = [(down, "down", move) for move, down, _ in holds]
    events += [(up, "up", move) for move, _, up in holds]
    events += [(n * frame, "tick", "") for n in range(int((max(events)[0] + 1) / frame))]
    for now, kind, move in sorted(events):
        if kind == "down":
            runner.press(Direction(move), now)
        elif kind == "up":
            runner.release(Direction(move), now)
        else:
            runner.advance(now)
    return runner.game


@given(st.lists(st.tuples(st.sampled_from("DRLU"), st.floats(0.001, 0.149)), min_size=1))
def test_every_tap_is_exactly_one_cell_however_fast(taps):
    now, holds = 0, []
    for move, length in taps:
        holds.append((move, now, now + length))
        now += length + 0.001
    maze = ratmaze_tk.Maze(99, 99, b"\1" * 99**2, (50, 50), (0, 0))
    assert play(maze, *holds).moves == "".join(move for move, _ in taps)


def test_overlapping_taps_are_one_cell_each():
    assert play(room(9, 9), ("R", 0, 0.1), ("D", 0.05, 0.14), ("R", 0.12, 0.2)).moves == "RDR"


@pytest.mark.parametrize("frame", [0.004, 0.0156, 0.031, 0.1])
def test_the_pace_does_not_depend_on_the_frame_rate(frame):
    times = play(room(1, 50), ("R", 0, 1.16), frame=frame).times
    assert times == pytest.approx([0] + [0.15 + step / 12 for step in range(13)])


def test_a_turn_tapped_a_little_early_is_taken_at_the_opening():
    # The rat reaches the opening at 0.4 s.
    assert play(CORRIDOR, ("R", 0, 0.6), ("D", 0.28, 0.33)).moves == "RRRRRD"


def test_a_turn_tapped_far_too_early_is_forgotten():
    assert "D" not in play(CORRIDOR, ("R", 0, 1), ("D", 0.16, 0.2)).moves


def test_a_turn_that_is_held_waits_for_its_opening():
    assert play(CORRIDOR, ("R", 0, 1), ("D", 0.16, 1)).phase is Phase.WON


def test_letting_go_one_cell_early_still_makes_the_corner():
    assert play(CORRIDOR, ("R", 0, 0.33), ("D", 0.34, 0.8)).phase is Phase.WON


def test_opposite_keys_do_not_make_the_rat_shiver():
    assert play(room(1, 9), ("R", 0, 2), ("L", 0.3, 2)).moves == "RRRLLL"


def test_the_rat_bumps_into_a_wall_and_comes_back_unless_motion_is_off():
    runner = Runner(Game.begin(Level(CORRIDOR), (30,), now=0, countdown=0))
    runner.press(Direction.DOWN, 1)
    assert 0 < runner.sprite(1.05, motion=True).at[0] < 0.5
    assert runner.sprite(1.05, motion=False).at == runner.sprite(1.2, motion=True).at == (0, 0)


def test_a_key_held_through_the_countdown_runs_at_the_start():
    runner = Runner(Game.begin(Level(room(1, 30)), (30,), now=0))
    runner.press(Direction.RIGHT, 2)
    for frame in range(200, 400):
        runner.advance(frame / 100)
    assert len(runner.game.moves) == 12


@pytest.mark.parametrize(
    "maze",
    [stage.load() for stage in CAMPAIGN] + [ratmaze_tk.generate(seed=seed) for seed in range(5)],
)
def test_par_can_be_made_by_holding_one_key_at_a_time(maze):
    shortest, now, holds = ratmaze_tk.shortest_route(maze), 0.4, []
    for move, run in groupby(shortest.moves):
        steps = len(list(run))
        length = 0.15 + (steps - 2) / 12 + 0.01 if steps > 1 else 0.05
        holds.append((move, now, now + length))
        now += length + 0.1
    game = play(maze, *holds)
    assert game.phase is Phase.WON
    assert game.stopped_at <= par(shortest)
