"""When the table will not fit: thin it at random as it goes, many times over, and compare."""

from collections.abc import Iterator, Sequence
from math import exp, inf, log, sqrt
from random import Random
from typing import NamedTuple

from ratmaze_tk.counting import engine
from ratmaze_tk.counting.order import Plan
from ratmaze_tk.counting.steering import Steering, steer
from ratmaze_tk.counting.work import Work

_FIRST_KEEP, _MOST_KEEP, _GROWTH = 100, 100_000, 1.15  # states kept, from run to run
_FEWEST_RUNS = 6
_WORST_ERROR = 0.22  # above this the runs are too wild for their spread to be trusted
_GOOD_ERROR = 0.002
_ERRORS_EACH_WAY = 4  # twice the textbook's 2: there are few runs, and they are skewed
_ROUNDING = 1e-9
_BYTES_PER_KEPT_STATE = 5000  # it may become seven in a step, and each has its moves remembered


class Estimate(NamedTuple):
    likely: int
    low: int
    high: int


class _Run(NamedTuple):
    keep: int
    log_count: float


def estimates(
    plans: Sequence[Plan], factor: int, memory: int, random: Random
) -> Iterator[Estimate | None]:
    """Ever closer estimates of `factor` times the plans' counts. None is a pause."""
    steerings = []
    for plan in plans:
        steerings.append((yield from steer(plan)))
    most_states = max(1, memory // _BYTES_PER_KEPT_STATE)
    runs: list[_Run] = []
    keep, trusted, error = _FIRST_KEEP, False, inf
    while not (trusted and error < _GOOD_ERROR):
        log_count = 0.0
        for steering in steerings:
            log_count += yield from thinned_sweep(steering, keep, memory // len(plans), random)
        runs.append(_Run(keep, log_count))
        keep = min(round(keep * _GROWTH), _MOST_KEEP, most_states)
        middle, error = _average(runs)
        trusted = error < inf and (trusted or (len(runs) >= _FEWEST_RUNS and error < _WORST_ERROR))
        if trusted:
            margin = _ERRORS_EACH_WAY * error + _ROUNDING
            likely, low, high = (_times(factor, middle + by) for by in (0, -margin, margin))
            yield Estimate(max(likely, 1), max(low, 1), high + 1)


def thinned_sweep(steering: Steering, keep: int, memory: int, random: Random) -> Work[float]:
    """The logarithm of a guess whose average is exactly the count."""
    table = engine.FastestTable(steering.width, max(memory, keep * _BYTES_PER_KEPT_STATE), True)
    log_count, remembered = log(steering.first_promise), 0
    for moves in steering.moves:
        yield from table.advance(moves)
        total = table.thin(1 / keep if len(table) > keep else 0, random.random())
        if not total:
            return -inf
        log_count += log(total)
        remembered += len(moves)
        if remembered * _BYTES_PER_KEPT_STATE > 4 * memory:
            moves.clear()
    return log_count


def _average(runs: Sequence[_Run]) -> tuple[float, float]:
    """The logarithm of the runs' mean, and its relative standard error. Large runs weigh more."""
    top = max(run.log_count for run in runs)
    if top == -inf or len(runs) < 2:
        return top, inf
    guesses = [(run.keep, exp(run.log_count - top)) for run in runs]
    weight = sum(keep for keep, _ in guesses)
    mean = sum(keep * guess for keep, guess in guesses) / weight
    spread = sum(keep * (guess - mean) ** 2 for keep, guess in guesses) / (len(runs) - 1)
    return top + log(mean), sqrt(spread / weight) / mean


def _times(factor: int, logarithm: float) -> int:
    """factor × e^logarithm, however far that is beyond a float."""
    doublings, rest = divmod(logarithm / log(2), 1)
    top, bottom = exp(rest * log(2)).as_integer_ratio()
    return (factor * top << max(0, int(doublings))) // (bottom << max(0, -int(doublings)))
