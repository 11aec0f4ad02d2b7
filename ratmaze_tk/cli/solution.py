"""What `solve` finds out about one maze, and that answer as JSON."""

import argparse
import json
import math
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from ratmaze_tk.cli import streams
from ratmaze_tk.counting import RouteCount, all_routes, count_routes, counting
from ratmaze_tk.counting.big_numbers import digits, scientific
from ratmaze_tk.formats import Reading
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.jobs import Job, JobError
from ratmaze_tk.model.route import Route
from ratmaze_tk.search import ALGORITHMS, Algorithm, run
from ratmaze_tk.search.shortest import arrivals, shortest_route

Fields = dict[str, object]

_GRACE = 1.0  # seconds past the limit for the worker to start, and to send its last word
_MOMENT = 0.1  # seconds that are allowed however short the limit is
_CELLS_AT_ONCE = 10_000  # of a route, in one piece of JSON
_TIME_UP = Phrase("The time for counting ran out. --time-limit allows more.")


class Solution:
    """The answers for one maze. Each slow one is worked out when a report asks for it."""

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
        return (str(step.sentence) for step in self.algorithm.steps(self.maze))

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
        best, status = RouteCount(), streams.ProgressLine()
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


def inexact_figures(count: RouteCount) -> dict[str, str]:
    """Whichever are known, to two figures. Bounds are rounded outwards, so they stay true."""
    known = {
        "estimate": count.estimate and scientific(count.estimate),
        "low": count.low is not None and scientific(count.low, "down"),
        "high": count.high and scientific(count.high, "up"),
        "at_least": count.at_least and scientific(count.at_least, "down"),
    }
    return {name: figure for name, figure in known.items() if figure}


def print_json_error(name: str, problem: str) -> None:
    _write_line({"file": name, "error": problem})


def print_json(solution: Solution) -> None:
    """Print one line of ASCII. Long lists go out as they are made."""
    maze = solution.maze
    fields: Fields = {
        "file": solution.name,
        "rows": maze.rows,
        "cols": maze.cols,
        "start": maze.start,
        "goal": maze.goal,
        "notes": [str(note) for note in solution.notes],
        "shortest": _shortest(solution),
    }
    if solution.algorithm:
        fields["search"] = _search(solution, solution.algorithm)
    if routes := _routes(solution):
        fields["routes"] = routes
    _write_line(fields)


def _shortest(solution: Solution) -> Fields | None:
    if solution.shortest is None:
        return None
    fields: Fields = {"steps": solution.shortest.steps, "path": solution.shortest}
    if count := solution.count_shortest():
        fields["count"] = digits(count)
    return fields


def _search(solution: Solution, algorithm: Algorithm) -> Fields:
    score, outcome = run(solution.maze, algorithm)
    fields: Fields = {
        "algorithm": algorithm.name,
        "visited": score.visited,
        "peak_frontier": score.peak_frontier,
        "steps": score.steps,
        "path": outcome.route,
        "outcome": str(outcome.sentence),
    }
    if trace := solution.trace():
        fields["trace"] = trace
    return fields


def _routes(solution: Solution) -> Fields:
    fields: Fields = {}
    if count := solution.count_all():
        fields["exact"] = count.exact
        if count.count is not None:
            fields["count"] = digits(count.count)
        else:
            fields |= inexact_figures(count)
            if count.note:
                fields["note"] = str(count.note)
    if listed := solution.listed():
        fields["list"] = listed
    return fields


def _write_line(fields: Fields) -> None:
    for piece in _encoded(fields):
        streams.write(piece)
    streams.write("\n", flush=True)


def _encoded(value: object) -> Iterator[str]:
    """What json.dumps would give, in pieces, for values that may hold routes and iterators."""
    if isinstance(value, dict):
        for number, (name, member) in enumerate(value.items()):
            yield f'{", " if number else "{"}"{name}": '
            yield from _encoded(member)
        yield "}"
    elif isinstance(value, Iterator):
        yield "["
        for number, member in enumerate(value):
            yield ", " if number else ""
            yield from _encoded(member)
        yield "]"
    elif isinstance(value, Route):
        cells, before = iter(value), "["
        while some := list(islice(cells, _CELLS_AT_ONCE)):
            yield before + json.dumps(some)[1:-1]
            before = ", "
        yield "]"
    else:
        yield json.dumps(value)
