"""Step 4: the rule that carries the sweep over one junction.

The links that join swept junctions to unswept ones are the *cut*, and each has a numbered
*slot*. Behind the cut, a route in the making is a set of strands. A *state* is an int that says
in six bits for each slot where the strand in that link comes out again: at another slot, at an
END of the route, or 0 if the link is not used. Nothing else about the past matters.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import combinations
from typing import NamedTuple

from ratmaze_tk.solvers.routes.pieces import Piece

SLOTS = 60
BITS = 6
END = (1 << BITS) - 1


class Move(NamedTuple):
    """One way to pass a junction, or to pass it by."""

    change: int  # add it to the state
    ways: int
    taken: tuple[int, ...]  # the neighbours whose links it starts to use


class Step(NamedTuple):
    junction: int
    is_end: bool
    closing: tuple[int, ...]  # the slots of its links to swept junctions
    opening: tuple[int, ...]  # the slots of its other links,
    ways: tuple[int, ...]  # the ways along each,
    ahead: tuple[int, ...]  # and the junction that each leads to


def steps_of(piece: Piece, order: Sequence[int]) -> Iterator[Step]:
    """Give each link a slot for as long as it is in the cut."""
    free = list(range(1, SLOTS + 1))
    arriving: dict[int, dict[int, int]] = {}  # junction ahead -> junction behind -> slot
    for junction in order:
        closing = arriving.pop(junction, {})
        for slot in closing.values():
            heappush(free, slot)
        links = {to: link for to, link in piece.graph[junction].items() if to not in closing}
        opening = tuple(heappop(free) for _ in links)
        for to, slot in zip(links, opening, strict=True):
            arriving.setdefault(to, {})[junction] = slot
        ways = tuple(link.ways for link in links.values())
        is_end = junction in (piece.entry, piece.exit)
        yield Step(junction, is_end, tuple(closing.values()), opening, ways, tuple(links))


def field(slot: int, value: int) -> int:
    """The state that has this value in this slot. An END has no slot to hold anything."""
    return 0 if slot == END else value << BITS * (slot - 1)


def finishing(step: Step) -> list[int]:
    """The states that this step makes into a whole route, with no strand left over."""
    meeting = combinations(step.closing, 1 if step.is_end else 2)
    return [sum(field(slot, END) for slot in slots) for slots in meeting]


class Moves(dict[int, list[Move]]):
    """`moves[state & moves.mask]` is what can follow a state. Only closing slots matter."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.mask = sum(field(slot, END) for slot in step.closing)

    def __missing__(self, state: int) -> list[Move]:
        moves = self[state] = list(self._following(state))
        return moves

    def _following(self, state: int) -> Iterator[Move]:
        """A route uses two of a junction's links or none, and at its ends just one."""
        step = self.step
        used = {slot: far for slot in step.closing if (far := state >> BITS * (slot - 1) & END)}
        if any(far in used for far in used.values()):
            return  # both ends of one strand arrive here, and would make a loop
        loose = [*used.values(), END] if step.is_end else [*used.values()]
        if len(loose) > 2 or loose == [END, END]:
            return  # a fork, or a route that is over: see `finishing`
        if not loose:
            yield Move(0, 1, ())
        erased = state + sum(field(far, slot) for slot, far in used.items())
        exits = zip(step.opening, step.ways, step.ahead, strict=True)
        for chosen in combinations(exits, 2 - len(loose)):
            ends, ways, taken = list(loose), 1, []
            for slot, link_ways, to in chosen:
                ends.append(slot)
                ways *= link_ways
                taken.append(to)
            a, b = ends
            yield Move(field(a, b) + field(b, a) - erased, ways, tuple(taken))
