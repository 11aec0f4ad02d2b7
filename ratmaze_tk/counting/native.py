"""The twin of table.py's Table, held by the C module. Numbers cross over as 64-bit words."""

import struct
import sys
from functools import partial
from math import prod

from ratmaze_tk.counting import _sweep
from ratmaze_tk.counting.steps import FIRST_STATE, FULL, Moves, field
from ratmaze_tk.counting.table import AnyTable
from ratmaze_tk.counting.work import Work


class NativeTable(AnyTable):
    STATES_A_SECOND = 20_000_000
    BYTES_PER_STATE = 110  # a row before the step and one after it, and the index

    def __init__(self, width: int, memory: int, rough: bool = False) -> None:
        self._state_words = _words_for(field(width, FULL))
        self._count_words = 1
        self._rough = rough
        first = _packed(FIRST_STATE, self._state_words)
        self._table = _sweep.Table(first, rough, max(0, min(memory, sys.maxsize)))

    def __len__(self) -> int:
        return len(self._table)

    def advance(self, moves: Moves) -> Work[None]:
        ways_words = 1 if self._rough else _words_for(prod(exit.ways for exit in moves.step.exits))
        rule = partial(self._packed_moves, moves, ways_words)
        while True:
            self._table.begin(_packed(moves.mask, self._state_words), self._count_words, ways_words)
            try:
                while self._table.carry(rule):
                    yield
                break
            except OverflowError:  # once in 64 bits of growth, so doing the step again is cheap
                self._count_words += ways_words
        yield

    def routes(self) -> int:
        return int.from_bytes(self._table.first_count(), "little")  # no state but DONE is left

    def thin(self, least: float, luck: float) -> float:
        return self._table.thin(least, luck)

    def _packed_moves(self, moves: Moves, ways_words: int, state: bytes) -> bytes:
        words, parts = self._state_words, []
        for change, veto, ways, _ in moves[int.from_bytes(state, "little")]:
            parts.append(_packed(change, words))
            parts.append(_packed(veto and veto % (1 << 64 * words), words))
            parts.append(struct.pack("d", ways) if self._rough else _packed(int(ways), ways_words))
        return b"".join(parts)


def _words_for(number: int) -> int:
    return (number.bit_length() + 63) // 64


def _packed(number: int, words: int) -> bytes:
    return number.to_bytes(8 * words, "little")
