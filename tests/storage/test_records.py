import pytest
from hypothesis import given, strategies

from ratmaze_tk.storage.records import Records, Run, decode_records, encode_records, fingerprint
from tests.boards import level


def steady_run(steps, seconds, assisted):
    times = tuple(seconds * (step + 1) / steps for step in range(steps))
    return Run("R" * steps, times, assisted)


runs = strategies.builds(
    steady_run, strategies.integers(1, 5), strategies.floats(0, 9999), strategies.booleans()
)


@given(strategies.lists(runs, max_size=8))
def test_records_are_the_best_of_each_kind_and_survive_storing(played):
    records = Records()
    for run in played:
        records = records.with_run(run)
    for assisted, fastest, fewest in (
        (False, records.fastest, records.fewest),
        (True, records.fastest_assisted, records.fewest_assisted),
    ):
        rivals = [run for run in played if run.assisted == assisted]
        assert fastest == min(rivals, key=lambda run: (run.times[-1], len(run.moves)), default=None)
        assert fewest == min(rivals, key=lambda run: (len(run.moves), run.times[-1]), default=None)
    assert decode_records(encode_records(records)) == records


def test_a_tie_leaves_the_record_with_its_holder():
    holder = Run("DR", (1, 2))
    assert Records().with_run(holder).with_run(Run("RD", (1, 2))) == Records(holder, holder)


def test_times_are_kept_to_the_millisecond():
    run = Run("DR", (0.0834, 1.23456))
    assert (run.times, run.steps, run.seconds) == ((0.083, 1.235), 2, 1.235)


@pytest.mark.parametrize(("moves", "times"), [("DR", (1,)), ("X", (1,)), ("D", (-1,))])
def test_impossible_runs(moves, times):
    with pytest.raises(ValueError, match="step"):
        Run(moves, times)


def test_walls_shape_ends_and_things_all_tell_levels_apart():
    drawings = ["SG./...", "SG./..#", "SG/../..", "GS./...", "S.G/...", ".GS/..."]
    drawings += ["SG*/...", "SG./*..", "SG@/...", "SG2/...", "SG3/..."]
    levels = [*map(level, drawings), level(drawings[0], diagonal=True)]
    assert len(set(map(fingerprint, levels))) == len(levels)


def test_fewest_counts_mud_and_a_run_keeps_its_fog_and_its_waits():
    muddy, dry = Run("R", (1,), mud=8), Run("D.RU", (1, 2, 3, 4), fog=True)
    records = Records().with_run(muddy).with_run(dry)
    assert decode_records(encode_records(records)) == Records(fastest=muddy, fewest=dry)
