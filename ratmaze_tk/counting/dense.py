"""The dense sweep: the sums of loop_model.py in a plain array, with vectors and threads.

A word is cut into a left half, the middle symbol and a right half. The table has a matrix for each
middle symbol and each way to share the flow, with a row for each left half and a column for each
right half. Cells on the left only mix rows, and cells on the right only mix columns.

The sweep snakes to and fro, so one *pass* over the table does two half rows: out to the edge, and
back in the next row. A pass is cut into *tiles* of 16 rows or columns, which fit a processor's
cache and can go to different threads. Matrices are stored as *squares* of 16 × 16 weights.

A weight has 16 bits. The sweep is repeated for several primes, and the Chinese remainder theorem
joins the results.
"""

import sys
from array import array
from functools import cache, cached_property, lru_cache, partial
from itertools import product
from math import ceil, inf, isqrt, log2
from mmap import mmap
from typing import NamedTuple

from ratmaze_tk.counting._dense import KERNELS, bound_row, clear, compile, run
from ratmaze_tk.counting.loop_model import GOAL, START, Rows
from ratmaze_tk.counting.machine import allocate, run_in_threads, usable_cores
from ratmaze_tk.counting.work import TooHardError, Work

WIDEST = 20  # this takes up to 1.4 GB, and each column triples it

_LANES = 16
_SQUARE_BYTES = 2 * _LANES * _LANES
_SCRATCH_BYTES = 2 * _LANES << 16  # for each thread's tile
_MIDDLE_FLOWS = (-1, 0, 1, 0)  # the last is for two flows that have met
_NO_FLOW = 1  # its place in those
_LEFT, _RIGHT = 0, 1
_MOST_BITS = 23_000  # in the product of all the primes that can be used

_SQUARES_A_JOB = 10_000  # about two milliseconds
_MOST_THREADS = 8  # more would only wait for the memory
# What is kept from one prime to the next: programs, and the jobs of so many passes.
_PROGRAM_BYTES, _KEPT_PASSES = 100_000_000, 100

# The forecast, fitted to real sweeps.
_SECONDS_A_SQUARE = {"avx2": 1e-8, "sse2": 2.4e-8, "neon": 2e-8, "plain": 2e-7}  # for each cell
_SECONDS_A_PASS = 1e-4
_BITS_A_CYCLE = 0.87  # of the count, for each independent cycle in the board


class _Tiles(NamedTuple):
    """A range of tiles, as `run` takes it."""

    flow: int
    matrices: tuple[tuple[int, int, int], ...]
    start: int
    stop: int


class _Pass(NamedTuple):
    """Two half rows on one side. Their cells are listed from the middle column outwards."""

    side: int
    outward: bytes
    inward: bytes
    gained: tuple[int, int]
    """The flow that the ends have added in earlier passes, on the left and on the right."""

    def compile(self) -> object:
        return compile(self.outward, self.inward, self.side == _LEFT, sum(self.gained))


class DenseSweep:
    """The count of a board of at most WIDEST columns. Only `count` takes time or memory."""

    def __init__(self, rows: Rows, threads: int | None = None, kernel: str = KERNELS[0]) -> None:
        if len(rows[0]) > WIDEST:
            raise TooHardError
        self.progress = 0.0
        self._kernel = kernel
        self._rows = rows = [row.ljust(3, b"\0") for row in rows]  # each half needs a column
        middle = (len(rows[0]) - 1) // 2
        self._lengths = middle, len(rows[0]) - middle - 1
        self._passes: list[_Pass] = []
        gained = [0, 0]
        for number, pair in enumerate(zip([b"", *rows], [*rows, b""], strict=True)):
            side = number % 2
            outward, inward = (row[middle:] if side else row[middle::-1] for row in pair)
            self._passes.append(_Pass(side, outward, inward, (gained[0], gained[1])))
            cells = outward + inward[1:]
            gained[side] += cells.count(START) - cells.count(GOAL)
        self._gained = gained[0], gained[1]
        self._lay_out({each.gained for each in self._passes} | {self._gained})
        useful_threads = min(1 + self._squares // _SQUARES_A_JOB, _MOST_THREADS)
        self._threads = threads or min(usable_cores(), useful_threads)

    @property
    def least_memory(self) -> int:
        """The bytes that `count` needs: the table, and a program beside the one before it."""
        scratch = self._threads * _SCRATCH_BYTES
        return self._squares * _SQUARE_BYTES + scratch + 2 * self._bytes_a_program

    @cached_property
    def seconds(self) -> float:
        """A forecast of the time that `count` takes. It is infinite if primes may run out."""
        roads = {(r, c) for r, row in enumerate(self._rows) for c, cell in enumerate(row) if cell}
        edges = sum(((r + 1, c) in roads) + ((r, c + 1) in roads) for r, c in roads)
        if (cycles := max(edges - len(roads) + 1, 0)) > _MOST_BITS:
            return inf
        sweeps = 1 + _BITS_A_CYCLE * cycles // 15
        a_row = len(self._rows[0]) * self._squares * _SECONDS_A_SQUARE[self._kernel]
        return float(sweeps * len(self._rows) * (a_row / self._threads**0.85 + _SECONDS_A_PASS))

    def count(self, memory: int) -> Work[int]:
        """The number of routes. Raises MemoryError if `memory` bytes are too few."""
        if memory < self.least_memory:
            raise MemoryError
        most_programs = min(memory - self.least_memory, _PROGRAM_BYTES) // self._bytes_a_program
        programs: dict[_Pass, object] = {}
        tiles_of = lru_cache(_KEPT_PASSES)(self._tiles)
        primes = _primes_for((yield from self.bound_bits()))
        scratches = [allocate(_SCRATCH_BYTES) for _ in range(self._threads)]
        count, modulus = 0, 1
        with allocate(self._squares * _SQUARE_BYTES) as table:
            for done, prime in enumerate(primes):
                root = _root_of_minus_one(prime)
                yield from self._reset(table, scratches)
                for number, each in enumerate(self._passes):
                    program = programs.get(each) or each.compile()
                    if len(programs) < most_programs:
                        programs[each] = program
                    job = partial(run, KERNELS.index(self._kernel), program, table, prime, root)
                    jobs = [partial(job, *tiles) for tiles in tiles_of(number)]
                    yield from run_in_threads(jobs, scratches)
                    self.progress = (done + (number + 1) / len(self._passes)) / len(primes)
                place = self._empty_word(len(self._passes) % 2, self._gained)
                residue = int.from_bytes(table[place], sys.byteorder)
                count += modulus * ((residue - count) * pow(modulus, -1, prime) % prime)
                modulus *= prime
        return count

    def bound_bits(self) -> Work[float]:
        """A proven bound on the count's bits: the number of routes with any rings beside them."""
        counts = array("f", [0]) * (2 << len(self._rows[0]))
        counts[0], bits = 1, 0
        for row in self._rows:
            bits += bound_row(counts, row)
            yield
        rounding = 1e-6 * len(self._rows) * len(self._rows[0])  # more than floats can have lost
        return bits + log2(counts[0]) + rounding if counts[0] else 0

    @property
    def _bytes_a_program(self) -> int:
        length = self._lengths[_RIGHT]
        return int(3 ** (length - 1) * (60 * length + 300))

    def _reset(self, table: mmap, scratches: list[mmap]) -> Work[None]:
        """Begin a sweep: the word with no flows weighs 1, and the others nothing."""
        step = _SQUARES_A_JOB * _SQUARE_BYTES

        def clear_from(start: int, _scratch: mmap) -> None:
            clear(table, start, start + step)

        jobs = [partial(clear_from, start) for start in range(0, len(table), step)]
        yield from run_in_threads(jobs, scratches)
        table[self._empty_word(_LEFT, (0, 0))] = (1).to_bytes(2, sys.byteorder)

    def _lay_out(self, gains: set[tuple[int, int]]) -> None:
        """Place the matrices. An end changes their shapes, so each has room for its largest.

        A matrix is known by its middle symbol and its `share`: the sum of its left halves, less
        the flow gained on the left. So it stays in its place when the sweep passes an end.
        """
        self._matrices: dict[tuple[int, int], tuple[int, int]] = {}
        self._squares = 0
        reach = self._lengths[_LEFT] + 4
        for share, middle in product(range(-reach, reach + 1), range(4)):
            flows = share, -share - _MIDDLE_FLOWS[middle]
            height, width = (
                max(_squares_for(self._lengths[side], flows[side] + each[side]) for each in gains)
                for side in (_LEFT, _RIGHT)
            )
            self._matrices[share, middle] = self._squares, width
            self._squares += height * width

    def _tiles(self, number: int) -> list[_Tiles]:
        """The tiles of a pass, in jobs of about equal size. Those that cannot matter are left."""
        each = self._passes[number]
        side, other = each.side, 1 - each.side
        length = self._lengths[other]
        jobs = []
        for flow in sorted(range(-length, length + 1), key=abs):  # of the half that stays fixed
            fixed = flow - each.gained[other]
            # Each row carries at most one flow across the middle, so far and from now on.
            if abs(fixed) > number or abs(fixed + self._gained[other]) > len(self._rows) - number:
                continue
            matrices = []
            for middle, middle_flow in enumerate(_MIDDLE_FLOWS):
                share = -fixed - middle_flow if side == _LEFT else fixed
                first, width = self._matrices.get((share, middle), (0, 0))
                matrices.append((first, width, 1) if side == _LEFT else (first, 1, width))
            rest = sum(each.gained) - flow
            tiles = range(_squares_for(length, flow))
            if not (each.outward and each.inward):  # at the top or bottom, the other half is empty
                tiles = tiles[_rank_of_empty(length) // _LANES :][:1]
            step = ceil(_SQUARES_A_JOB / (1 + 4 * _squares_for(self._lengths[side], rest)))
            for start in tiles[::step]:
                jobs.append(_Tiles(rest, tuple(matrices), start, min(start + step, tiles.stop)))
        return jobs

    def _empty_word(self, next_side: int, gained: tuple[int, int]) -> slice:
        """Where the weight of the word with no flows is, before a pass on that side."""
        first, width = self._matrices[-gained[_LEFT], _NO_FLOW]
        (down, row), (across, col) = (divmod(_rank_of_empty(n), _LANES) for n in self._lengths)
        within = row * _LANES + col if next_side == _LEFT else col * _LANES + row
        at = (first + down * width + across) * _SQUARE_BYTES + 2 * within
        return slice(at, at + 2)


@cache
def _words(length: int, flow: int) -> int:
    """How many words of this length have this sum: a trinomial coefficient."""
    if not length:
        return int(not flow)
    return sum(_words(length - 1, flow - first) for first in (-1, 0, 1))


def _squares_for(length: int, flow: int) -> int:
    return ceil(_words(length, flow) / _LANES)


def _rank_of_empty(length: int) -> int:
    """Reversing every flow reverses the order of the words of sum 0, so it is the middle one."""
    return _words(length, 0) // 2


def _primes_for(bits: float) -> list[int]:
    """Primes of the form 4k + 1, where -1 has a square root, whose product has more bits."""
    primes = []
    for number in range(2**15 - 3, 4, -4):
        if all(number % divisor for divisor in range(3, isqrt(number) + 1, 2)):
            primes.append(number)
            if (bits := bits - log2(number)) < 0:
                return primes
    raise TooHardError


def _root_of_minus_one(prime: int) -> int:
    roots = (pow(base, prime // 4, prime) for base in range(2, prime))
    return next(root for root in roots if root * root % prime == prime - 1)
