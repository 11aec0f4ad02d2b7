"""Step 3: choose the order in which to sweep the junctions. Nothing else matters as much.

Each junction on the frontier about triples the table, so a good order keeps the frontier short.
It leans on the walls, and clears one room before it opens the next.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from heapq import nsmallest
from random import Random
from typing import NamedTuple

from ratmaze_tk.counting.pieces import Piece
from ratmaze_tk.counting.steps import SLOTS, Step, steps_of
from ratmaze_tk.counting.work import TooHardError, Work

# A forecast of the table's size, fitted to real sweeps. It is usually right within a half.
_FIRST_SIZE = 0.12
_GROWTH = (1.0, 2.7, 3.8, 3.8, 3.8)  # for a frontier junction, by its links to swept ones
_GROWTH_PAST_AN_END = (1.0, 1.0, 1.0, 1.5, 2.1)  # by the end's links

_TRIALS_A_SECOND = 70_000  # how quickly the beam search lengthens its orders
_LONGEST_ROUND = 15.0  # seconds

Frontier = dict[int, tuple[int, ...]]
"""For each junction on the frontier, its swept neighbours."""


@dataclass(frozen=True)
class Plan:
    piece: Piece
    steps: list[Step]
    sizes: list[float]
    """A forecast of the table's size after each step."""

    @property
    def cost(self) -> float:
        return sum(self.sizes)

    @property
    def width(self) -> int:
        """How many slots it needs."""
        return max(step.slot for step in self.steps)


def draft(piece: Piece, states_a_second: int) -> Work[Plan]:
    """A fair plan, found quickly. In an open room none is better than reading order."""
    rows = sorted(piece.graph)
    columns = sorted(rows, key=lambda junction: junction % piece.width)
    best = None
    for order in rows, columns, rows[::-1], columns[::-1]:
        with suppress(TooHardError):
            best = _better(best, (yield from _plan(piece, order)))
        if best and best.cost < 100 * len(rows):
            return best
    best = yield from _round(piece, best, 1, states_a_second)
    if best is None:
        raise TooHardError
    return (yield from _round(piece, best, 4, states_a_second)) or best


def polish(plan: Plan, states_a_second: int) -> Work[Plan]:
    """Search harder, for as long as that is likely to save more time than it takes."""
    for beam in 16, 64, 256:
        plan = (yield from _round(plan.piece, plan, beam, states_a_second)) or plan
    return plan


def _round(piece: Piece, best: Plan | None, beam: int, states_a_second: int) -> Work[Plan | None]:
    """One search from each corner, if that is worth the time."""
    seconds = 4 * beam * len(piece.graph) / _TRIALS_A_SECOND
    if seconds > _LONGEST_ROUND or (best and best.cost / states_a_second < 1.5 * seconds):
        return best
    for corner in _corners(piece):
        with suppress(TooHardError):
            order = yield from _beam_search(piece, corner, beam)
            best = _better(best, (yield from _plan(piece, order)))
    return best


def _better(best: Plan | None, plan: Plan) -> Plan:
    return best if best and best.cost <= plan.cost else plan


def _corners(piece: Piece) -> list[int]:
    width = piece.width
    falling = sorted(piece.graph, key=lambda junction: junction // width + junction % width)
    rising = sorted(piece.graph, key=lambda junction: junction // width - junction % width)
    return [falling[0], falling[-1], rising[0], rising[-1]]


def _plan(piece: Piece, order: Sequence[int]) -> Work[Plan]:
    plan, size = Plan(piece, [], []), _FIRST_SIZE
    frontier: Frontier = {}
    for step in steps_of(piece, order):
        size *= _growth(piece, frontier, step.junction)
        frontier = _swept(piece, frontier, step.junction)
        plan.steps.append(step)
        plan.sizes.append(max(size, 1))
        yield
    return plan


def _growth(piece: Piece, frontier: Frontier, junction: int) -> float:
    """How many times larger the table is likely to be once this junction is swept."""
    links, behind = piece.graph[junction], frontier.get(junction, ())
    growth = 1 / _GROWTH[len(behind)]
    for to in links:
        if to not in behind:
            touches = len(frontier.get(to, ()))
            growth *= _GROWTH[touches + 1] / _GROWTH[touches]
    if junction == piece.entry or junction == piece.exit:
        growth *= _GROWTH_PAST_AN_END[len(links)]
    return growth


def _swept(piece: Piece, frontier: Frontier, junction: int) -> Frontier:
    after = dict(frontier)
    behind = after.pop(junction, ())
    for to in piece.graph[junction]:
        if to not in behind:
            after[to] = (*after.get(to, ()), junction)
    return after


class _Trial(NamedTuple):
    """The beginning of an order."""

    size: float
    cost: float
    swept: int  # a fingerprint of the set of junctions
    frontier: Frontier


def _beam_search(piece: Piece, first: int, beam: int) -> Work[list[int]]:
    """Lengthen the most promising few orders in every way, and again keep only the best few."""
    random = Random(0)
    tags = {junction: random.getrandbits(60) for junction in piece.graph}
    trials = [_Trial(1.0, 0.0, 0, {first: ()})]
    history = []  # for each length and each trial: the trial before it, and its last junction
    for _ in piece.graph:
        found = {}
        # Of two orders that sweep the same set, the cheaper comes later and replaces the other.
        for number, trial in sorted(enumerate(trials), key=lambda each: -each[1].cost):
            for junction in trial.frontier:
                size = trial.size * _growth(piece, trial.frontier, junction)
                swept = trial.swept ^ tags[junction]
                found[swept] = size, trial.cost + size, swept, number, junction
        chosen = nsmallest(beam, found.values())
        history.append([(number, junction) for *_, number, junction in chosen])
        trials = [
            _Trial(size, cost, swept, _swept(piece, trials[number].frontier, junction))
            for size, cost, swept, number, junction in chosen
        ]
        if len(trials[0].frontier) > len(SLOTS):
            raise TooHardError
        yield
    order, number = [], 0
    for choices in reversed(history):
        number, junction = choices[number]
        order.append(junction)
    return order[::-1]
