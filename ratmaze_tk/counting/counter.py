"""The count from start to finish: the exact count, an estimate and a lower bound take turns."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from random import Random

from ratmaze_tk.counting.answer import RouteCount
from ratmaze_tk.counting.bound import lower_bounds
from ratmaze_tk.counting.estimate import estimates
from ratmaze_tk.counting.exact import ExactCount
from ratmaze_tk.counting.work import TooHardError, Work
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import Maze

_TURN = 0.02  # seconds, as are the next four
_REPORT_EVERY = 0.2
_PATIENCE = 1.5  # an exact count that is as quick as this is left to work alone
_LONGEST_URGENCY = 5.0  # for the first estimate
_LAST_EFFORT = 30.0  # for the others, once it has failed, if there is no time limit
_URGENT, _SIDELINE = 0.1, 3.0  # prices of time: the exact count pays 1
_WORTH_TELLING = 10**6  # a smaller lower bound says nothing about "too many"

_TIME_UP = Phrase("The exact count did not finish in the time allowed.")
_NO_MEMORY = Phrase("An exact count would need too much memory.")
_TOO_OPEN = Phrase("The maze is too large and too open for an exact count.")


def counting(
    maze: Maze, time_limit: float | None = None, memory_limit: int = 2_000_000_000, seed: int = 0
) -> Iterator[RouteCount]:
    """The best knowledge so far, several times a second. The last is final."""
    limit = inf if time_limit is None else time_limit
    before = reported = time.monotonic()
    deadline, time_unspent = reported + limit, 1.0
    team = _Team(maze, memory_limit, Random(seed), min(_PATIENCE, limit / 4))
    while team.take_a_turn() and (now := time.monotonic()) < deadline:
        if team.known.note and deadline == inf:
            deadline = now + _LAST_EFFORT
        # The work ends when the sweep does or the time does, so either can fill the bar.
        ahead = deadline - now if deadline < inf else team.seconds_to_expect
        time_unspent, before = time_unspent / (1 + (now - before) / ahead), now
        if now - reported > _REPORT_EVERY:
            yield replace(team.known, progress=1 - time_unspent * (1 - team.exact.progress))
            reported = time.monotonic()
    yield replace(team.known, progress=1.0)


def count_routes(maze: Maze, time_limit: float | None = 10.0) -> RouteCount:
    """The number of routes: exact if that takes under `time_limit` seconds, else an estimate."""
    *_, last = counting(maze, time_limit)
    return last if last.exact or last.note else replace(last, note=_TIME_UP)


@dataclass(eq=False)
class _Task:
    """The task with the lowest bill goes next, so a high price means a small share of the time."""

    work: Work[None]
    price: float = 1.0
    bill: float = 0.0


class _Team:
    """Three tasks that add to what is `known`."""

    def __init__(self, maze: Maze, memory: int, random: Random, patience: float) -> None:
        self.known = RouteCount()
        self.exact = ExactCount(maze, memory * 4 // 5)
        self._spare_memory = memory // 5
        self._random = random
        self._patience = patience
        self._counting = _Task(self._count())
        self._estimating = _Task(self._estimate(), _URGENT)  # it joins in if it is needed
        self._tasks = [self._counting, _Task(self._bound(maze), _SIDELINE, bill=patience / 3)]

    @property
    def seconds_to_expect(self) -> float:
        """A guess to go by, while there is neither a time limit nor a sweep to measure."""
        if self.exact.progress:
            return inf
        return _LAST_EFFORT + (self.exact.seconds_left if self.exact.likely_to_fit else 0)

    def take_a_turn(self) -> bool:
        """False when there is no more to learn."""
        task = min(self._tasks, key=lambda task: task.bill)
        began = time.monotonic()
        for _ in task.work:
            if time.monotonic() - began > _TURN:
                break
        else:
            self._tasks.remove(task)
        task.bill += task.price * (time.monotonic() - began)
        return bool(self._tasks) and not self.known.exact

    def _count(self) -> Work[None]:
        try:
            yield from self.exact.prepare()
            if self.exact.has_large_tables:
                self._start_estimating()
            self.known = RouteCount((yield from self.exact.complete()))
        except MemoryError:
            self.known = replace(self.known, note=_NO_MEMORY)
        except TooHardError:
            self.known = replace(self.known, note=_TOO_OPEN)

    def _start_estimating(self) -> None:
        wait = self._patience if self.exact.seconds_left < self._patience else 0
        self._estimating.bill = self._counting.bill + wait
        self._tasks.append(self._estimating)

    def _estimate(self) -> Work[None]:
        plans, factor = self.exact.plans, self.exact.factor
        urgent_until = time.monotonic() + _LONGEST_URGENCY
        with suppress(MemoryError, TooHardError):
            for found in estimates(plans, factor, self._spare_memory, self._random):
                if found:
                    likely, low, high = found
                    self.known = RouteCount(None, likely, low, high, note=self.known.note)
                if found or time.monotonic() > urgent_until:
                    self._estimating.price = _SIDELINE
                yield

    def _bound(self, maze: Maze) -> Work[None]:
        with suppress(MemoryError):
            for bound in lower_bounds(maze):
                if self.known.estimate:
                    return
                if bound and bound > (self.known.at_least or _WORTH_TELLING):
                    self.known = replace(self.known, at_least=bound)
                yield
