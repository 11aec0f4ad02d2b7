"""Steering for the estimate: a guess at how many futures each state has, called its *promise*.

A thinned table should keep the states that most routes pass through, and those are not the ones
with the most pasts. So its counts are held multiplied by their promise. A poor guess makes the
estimate noisier but never biased: it cancels from step to step, and the last promise is 1.
"""

from collections.abc import Iterable
from math import dist, sqrt
from typing import NamedTuple

from ratmaze_tk.counting.order import Plan
from ratmaze_tk.counting.pieces import Piece
from ratmaze_tk.counting.steps import (
    FIRST_STATE,
    FULL,
    Move,
    Moves,
    Step,
    field,
    filled_slots,
    following,
    value_in,
)
from ratmaze_tk.counting.work import TooHardError, Work

_ROUNDS = 12
_LIMIT = 1e20  # keeps every product within the range of a float
_RING_RISK = 0.4  # the share of futures in which a strand's ends, a cell apart, meet each other


class _Outlook(NamedTuple):
    """A frontier junction's futures in each case, as a multiple of those with it untouched."""

    place: tuple[int, int]
    as_an_end: float
    when_full: float


class SteeredMoves(Moves):
    """The same moves, with their ways multiplied by the change in promise."""

    def __init__(self, step: Step, before: dict[int, _Outlook], after: dict[int, _Outlook]) -> None:
        super().__init__(step)
        self._before, self._after = before, after

    def __missing__(self, masked: int) -> list[Move]:
        state = masked  # with the far ends of its strands put back
        for slot in self.step.slots:
            if 0 < (far := value_in(masked, slot)) < FULL:
                state |= field(far, slot)
        before = _promise(state, self._before)
        moves = self[masked] = [
            Move(change, veto, ways * after / before, taken)
            for change, veto, ways, taken in following(self.step, masked)
            if (after := _promise(state ^ change, self._after))  # 0 only at a true dead end
        ]
        return moves


class Steering(NamedTuple):
    width: int
    first_promise: float
    moves: list[SteeredMoves]


def steer(plan: Plan) -> Work[Steering]:
    piece = plan.piece
    offers = yield from _offers(piece)

    def outlook(junction: int) -> _Outlook:
        one, two = _choices(offers[junction].values())
        return _Outlook(divmod(junction, piece.width), one / (1 + two), 1 / (1 + two))

    outlooks = {1: outlook(piece.entry), 2: outlook(piece.exit)}
    steering = Steering(plan.width, _promise(FIRST_STATE, outlooks), [])
    for step in plan.steps:
        before, outlooks = outlooks, dict(outlooks)
        for exit in step.exits:
            del offers[exit.to][step.junction]
            outlooks[exit.slot] = outlook(exit.to)
        steering.moves.append(SteeredMoves(step, before, outlooks))
        yield
    return steering


def _promise(state: int, outlooks: dict[int, _Outlook]) -> float:
    promise = 1.0
    for slot, far in filled_slots(state):
        place, as_an_end, when_full = outlooks[slot]
        promise *= when_full if far == FULL else as_an_end
        if far < slot:
            promise *= 1 - _RING_RISK / dist(place, outlooks[far].place)
    return promise


def _offers(piece: Piece) -> Work[dict[int, dict[int, float]]]:
    """Belief propagation: `offers[a][b]` is the odds, as seen from a, that the link to b is used.

    Each junction tells each neighbour how much it would like a strand, given its other offers.
    """
    graph = piece.graph
    if any(link.ways > _LIMIT for links in graph.values() for link in links.values()):
        raise TooHardError
    offers = {junction: dict.fromkeys(links, 1.0) for junction, links in graph.items()}
    for _ in range(_ROUNDS):
        for junction, links in graph.items():
            for to, link in links.items():
                one, two = _choices(odds for by, odds in offers[junction].items() if by != to)
                liking = 1 / one if junction in (piece.entry, piece.exit) else one / (1 + two)
                halfway = sqrt(offers[to][junction] * link.ways * liking)  # or it would swing
                offers[to][junction] = min(max(halfway, 1 / _LIMIT), _LIMIT)
            yield
    return offers


def _choices(offers: Iterable[float]) -> tuple[float, float]:
    """The weight of all the ways to take one of these links, and to take two."""
    one = two = 0.0
    for odds in offers:
        one, two = one + odds, two + one * odds
    return one, two
