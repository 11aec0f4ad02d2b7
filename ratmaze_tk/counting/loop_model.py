"""Counting routes by letting stray rings cancel: the O(n) loop model at n = 0.

This is the reference, written to be read. dense.py does the same sums quickly.

SIMPATH remembers which strand pairs with which, only so as to forbid rings. Here rings are allowed,
and every strand has a direction. Two kinds of turn weigh i and -i, so that a ring weighs i one way
round and -i the other. All patterns with a ring then add up to nothing, and the routes are left.

A state is a *word*: for each column, the flow across the frontier, 1 into the unswept part and -1
out of it. At the cell that is swept next, it is the one flow from above or from the left, or else
MET if two have met there.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ratmaze_tk.counting.reduce import Block
from ratmaze_tk.model.maze import ROAD, WALL

START, GOAL = 2, 3
Rows = Sequence[bytes]
"""A board: each cell is WALL, ROAD, START or GOAL."""

MET = 2
Word = tuple[int, ...]


def rows_of(block: Block, widest: int) -> Rows | None:
    """A block as a board of its own, turned so that its rows are short. None if still too long."""
    kinds = dict.fromkeys(block.cells(), ROAD) | {block.entry: START, block.exit: GOAL}
    rows, cols = zip(*(divmod(at, block.width) for at in kinds), strict=True)
    down = range(min(rows) * block.width, max(rows) * block.width + 1, block.width)
    long, short = sorted((down, range(min(cols), max(cols) + 1)), key=len, reverse=True)
    if len(short) > widest:
        return None
    return [bytes(kinds.get(a + b, WALL) for b in short) for a in long]


def count_by_cancelling(rows: Rows) -> int:
    """The number of routes from START to GOAL."""
    # Modulo i² + 1, any number i is a square root of -1. This one is too large to lose anything.
    i = 1 << len(rows) * len(rows[0])
    return count_modulo(rows, i * i + 1, i)


def count_modulo(rows: Rows, modulus: int, i: int) -> int:
    """The number of routes modulo a number for which `i` is a square root of -1."""
    nothing = (0,) * len(rows[0])
    weights = {nothing: 1}
    for row in rows:
        for col, cell in enumerate(row):
            after: dict[Word, int] = defaultdict(int)
            for word, weight in weights.items():
                for successor, power in _successors(word, col, cell):
                    after[successor] += weight * i ** (power % 4)
            weights = {word: weight % modulus for word, weight in after.items()}
    return weights.get(nothing, 0)


def _successors(word: Word, col: int, cell: int) -> Iterator[tuple[Word, int]]:
    """Each word that can follow once this cell is swept, with the power of i that it weighs."""
    left, right = word[:col], word[col + 1 :]
    # This undoes the turns that the route itself makes as it winds round its ends.
    twist = -sum(right) if cell == START else sum(left) if cell == GOAL else 0
    for down, across in _outflows(cell, word[col]):
        power = twist + ((down, across) == (-1, 1))  # going up and turning right weighs i
        if not across:
            yield (*left, down, *right), power
        elif right and not right[0]:
            yield (*left, down, across, *right[1:]), power
        elif right and right[0] == -across:  # going right and turning up weighs -i
            yield (*left, down, MET, *right[1:]), power - (across == 1)


def _outflows(cell: int, inflow: int) -> list[tuple[int, int]]:
    """The flows that may leave a cell, as (down, to the right)."""
    if cell == WALL:
        return [] if inflow else [(0, 0)]
    if cell in (START, GOAL):  # an end uses exactly one edge
        flow = 1 if cell == START else -1
        return {0: [(flow, 0), (0, flow)], -flow: [(0, 0)]}.get(inflow, [])
    if inflow == MET:
        return [(0, 0)]
    return [(inflow, 0), (0, inflow)] if inflow else [(0, 0), (1, -1), (-1, 1)]
