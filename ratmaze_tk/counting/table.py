"""Step 5: the sweep itself, as a table from each state to the number of pasts that lead to it."""

from collections import defaultdict
from itertools import islice
from typing import ClassVar, Protocol

from ratmaze_tk.counting.steps import DONE, FIRST_STATE, Moves
from ratmaze_tk.counting.work import Work

_PAUSE_EVERY = 20_000


class AnyTable(Protocol):
    """What the twins share. Counts are exact ints, or else `rough` floats that may be thinned."""

    STATES_A_SECOND: ClassVar[int]
    """Roughly. It decides how long a better order is worth looking for."""
    BYTES_PER_STATE: ClassVar[int]

    def __init__(self, width: int, memory: int, rough: bool = False) -> None: ...

    def __len__(self) -> int: ...

    def advance(self, moves: Moves) -> Work[None]:
        """Sweep one junction. Raises MemoryError if that takes more than `memory` bytes."""

    def routes(self) -> int:
        """The exact answer, once every junction is swept."""

    def thin(self, least: float, luck: float) -> float:
        """Turn rough counts into shares of their total, which is returned, and drop small ones.

        A share below `least` is raised to it or dropped, with odds that keep its average the
        same. `luck`, from 0 to 1, is the only random number needed.
        """


class Table(AnyTable):
    """The reference: a plain dict."""

    STATES_A_SECOND = 1_500_000
    BYTES_PER_STATE = 200

    def __init__(self, width: int, memory: int, rough: bool = False) -> None:
        self.counts: dict[int, float] = {FIRST_STATE: 1}
        self._most_states = memory // self.BYTES_PER_STATE

    def __len__(self) -> int:
        return len(self.counts)

    def advance(self, moves: Moves) -> Work[None]:
        after: dict[int, float] = defaultdict(int)
        entries, mask = iter(self.counts.items()), moves.mask
        for _ in range(0, len(self.counts), _PAUSE_EVERY):
            for state, count in islice(entries, _PAUSE_EVERY):
                for change, veto, ways, _taken in moves[state & mask]:
                    if not state & veto:
                        after[state ^ change] += count * ways
            if len(self.counts) + len(after) > self._most_states:
                raise MemoryError
            yield
        self.counts = after

    def routes(self) -> int:
        return int(self.counts.get(DONE, 0))

    def thin(self, least: float, luck: float) -> float:
        total, kept = sum(self.counts.values()), {}
        for state, count in self.counts.items() if total else ():
            if (share := count / total) >= least:
                kept[state] = share
            elif (luck := luck + share / least) >= 1:
                luck -= 1
                kept[state] = least
        self.counts = kept
        return total
