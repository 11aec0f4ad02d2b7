"""What `solve` is asked to find out. Each slow part is worked out when a report comes to it."""

import argparse
import math
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from ratmaze_tk.cli import streams
from ratmaze_tk.counting import RouteCount, count_routes, counting
from ratmaze_tk.counting.big_numbers import scientific
from ratmaze_tk.counting.listing import all_routes
from ratmaze_tk.formats import Reading
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.jobs import Job, JobError
from ratmaze_tk.model.route import Route
from ratmaze_tk.search import ALGORITHMS
from ratmaze_tk.search.shortest import arrivals, shortest_route

_GRACE = 1.0  # seconds past the limit for the worker to start, and to send its last word
_MOMENT = 0.1  # seconds that are allowed however short the limit is
_TIME_UP = Phrase("The time for counting ran out. --time-limit allows more.")


class Solution:
    def __init__(self, name: str, reading: Reading, options: argparse.Namespace) -> None:
        self.name = name
        self.maze, self.notes = reading.maze, reading.notes
        self.shortest = shortest_route(self.maze)
        self.algorithm = ALGORITHMS.get(options.algorithm)
        self._options = options
        self._time_left: float = options.time_limit
        self._shortest_count = 0

    def trace(self) -> Iterator[str] | None:
        if not (self.algorithm and self._options.trace):
            return None
        return (str(step.sentence) for step in self.algorithm.search(self.maze))

    def listed(self) -> Iterator[Route] | None:
        if self._options.list is None:
            return None
        return islice(all_routes(self.maze, self._options.order), self._options.list)

    def count_shortest(self) -> int | None:
        """None if time runs out. Half of it is kept for the count of all routes."""
        began = time.monotonic()
        allowed = max(_MOMENT, self._time_left / (1 if self._options.no_count else 2))
        count = 0
        for count in arrivals(self.maze):  # noqa: B007 (the last is the answer)
            if time.monotonic() - began > allowed:
                break
        self._time_left -= time.monotonic() - began
        self._shortest_count = count
        return count or None

    def count_all(self) -> RouteCount | None:
        """The best that is known when the count ends, or its time does. None if not asked for."""
        if self._options.no_count:
            return None
        if self.shortest is None:
            return RouteCount(0)
        if (quick := count_routes(self.maze, _MOMENT)).exact:  # sooner than a worker could start
            return quick
        count = self._count_in_a_worker()
        if count.at_least:  # the shortest routes are routes too
            return replace(count, at_least=max(count.at_least, self._shortest_count))
        return count

    def _count_in_a_worker(self) -> RouteCount:
        """There, running out of memory cannot take the rest of the report with it."""
        limit = None if math.isinf(self._time_left) else max(_MOMENT, self._time_left)
        best, status = RouteCount(), _StatusLine()
        try:
            job = Job(partial(counting, self.maze, limit))
            for best in job.follow(limit and limit + _GRACE):
                status.show(_progress(best))
        except JobError as error:
            return replace(best, at_least=None, note=error.message)  # they may be few
        finally:
            status.show("")
        return best if best.exact or best.note else replace(best, note=_TIME_UP)


def _progress(count: RouteCount) -> str:
    if count.estimate is None:
        return tr("Counting routes: {done:.0%}", done=count.progress)
    return tr(
        "Counting routes: {done:.0%}, about {estimate}",
        done=count.progress,
        estimate=scientific(count.estimate),
    )


class _StatusLine:
    """One line that is written over and over, on a terminal only."""

    def __init__(self) -> None:
        self._width = 0

    def show(self, text: str) -> None:
        if sys.stderr.isatty():
            streams.tell(f"\r{' ' * self._width}\r{text}", end="")
            self._width = sum(1 if letter.isascii() else 2 for letter in text)
