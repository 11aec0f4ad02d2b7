from array import array
from mmap import mmap

KERNELS: tuple[str, ...]
"""The sets of instructions that this processor can run, the quickest first."""

def compile(outward: bytes, inward: bytes, leftwards: bool, flow: int, /) -> object:
    """The program of a pass, given the flow across the frontier before it."""

def run(
    kernel: int,
    program: object,
    table: mmap,
    prime: int,
    root: int,
    flow: int,
    matrices: tuple[tuple[int, int, int], ...],
    start: int,
    stop: int,
    scratch: mmap,
    /,
) -> None:
    """Run a program on a range of tiles, whose words have this sum, without the GIL.

    Each of the four matrices is its first square, the step within a tile, and that between tiles.
    """

def clear(table: mmap, start: int, stop: int, /) -> None: ...
def bound_row(counts: array[float], cells: bytes, /) -> int:
    """Sweep a row with rings allowed. The counts are divided by 2 to the power that is returned."""
