"""What the benchmarks share: a stopwatch, a memory gauge and a table."""

import time
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from unittest.mock import patch

from ratmaze_tk.search import shortest

_BATCH_SECONDS = 0.1  # the CPU clock of Windows ticks only 64 times a second

FLOODS = {"Python": shortest.flood}
"""The twins that find the shortest route. The one in use comes first."""
if shortest._fastest_flood is not shortest.flood:
    FLOODS = {"C": shortest._fastest_flood, **FLOODS}


@contextmanager
def twin(name: str) -> Iterator[None]:
    with patch.object(shortest, "_fastest_flood", FLOODS[name]):
        yield


def cpu_seconds(work: Callable[[], object], tries: int = 3) -> float:
    """The best of some tries. The garbage collector is off, which is kind to the peers."""
    timer, calls = timeit.Timer(work, timer=time.process_time), 1
    while (first := timer.timeit(calls)) < _BATCH_SECONDS:
        calls *= 4
    return min([first, *timer.repeat(tries - 1, calls)]) / calls


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


class Table:
    """Markdown, printed as it comes."""

    def __init__(self, *headings: str) -> None:
        self.row(*headings)
        print("|---" * len(headings) + "|")

    def row(self, *cells: str) -> None:
        print("|", " | ".join(cells), "|", flush=True)
