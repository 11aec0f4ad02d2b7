"""Jobs whose results are handed over on the window's own clock, so nothing else touches it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf
from typing import Any, Generic, TypeVar

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.jobs import Job
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import Maze

T = TypeVar("T")

_QUICK_CELLS = 20_000  # a search of this many takes less than a frame; a process takes longer


def is_small(maze: Maze) -> bool:
    return len(maze.cells) <= _QUICK_CELLS


class Task(Generic[T]):
    """One job at a time. Starting another cancels the last, so stale results never arrive."""

    def __init__(self, receive: Callable[[T], object], fail: Callable[[MazeError], None]) -> None:
        self.wanted = 0.0  # results still to hand over; at 0 the job waits
        self._receive = receive
        self._fail = fail
        self._job: Job[T] | None = None

    @property
    def alive(self) -> bool:
        return self._job is not None and not self._job.finished

    @property
    def busy(self) -> bool:
        return self.alive and self.wanted > 0

    def stream(self, work: Callable[[], Iterable[T]], wanted: float = inf) -> None:
        self.cancel()
        self._job, self.wanted = Job(work), wanted

    def compute(self, work: Callable[[], T], quick: bool) -> None:
        """Get one result: at once if that is quick, else from a process."""
        self.cancel()
        if not quick:
            self.stream(partial(only_result, work))
            return
        try:
            result = work()
        except MazeError as error:
            self._fail(error)
        else:
            self._receive(result)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def poll(self) -> None:
        if not (self._job and self.busy):
            return
        try:
            for result in self._job.take():
                self.wanted -= 1
                self._receive(result)
                if not self.busy:
                    break
        except MazeError as error:
            self._fail(error)


class Background:
    """The tasks of one owner."""

    def __init__(self, fail: Callable[[MazeError], None]) -> None:
        self._fail = fail
        self._tasks: list[Task[Any]] = []

    def task(self, receive: Callable[[T], None]) -> Task[T]:
        self._tasks.append(task := Task(receive, self._fail))
        return task

    @property
    def busy(self) -> bool:
        return any(task.busy for task in self._tasks)

    def poll(self) -> None:
        for task in self._tasks:
            task.poll()

    def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()


def only_result(work: Callable[[], T]) -> Iterator[T]:
    yield work()


Later = Callable[[Callable[[], object]], None]
Fail = Callable[[MazeError], None]


class ModalTask:
    """One errand at a time. Its outcome may open a dialog, so it is handed to `later`."""

    def __init__(self, later: Later, fail: Fail, interrupt: Callable[[], None]) -> None:
        self.label: Phrase | None = None
        self._parts: list[Any] = []
        self._later = later
        self._interrupt = interrupt
        self._usual_fail = fail
        self._outcome: Callable[[], object] = lambda: None
        self._task: Task[Any] | None = None

    def run(
        self,
        label: Phrase,
        work: Callable[[], T],
        then: Callable[[T], object],
        quick: bool = False,
        fail: Fail | None = None,
    ) -> None:
        """Get one result: at once if that is quick, else from a process."""
        if quick:
            Task(then, fail or self._usual_fail).compute(work, quick=True)
        else:
            self.gather(label, partial(only_result, work), lambda parts: then(parts[0]), fail)

    def gather(
        self,
        label: Phrase,
        work: Callable[[], Iterable[T]],
        then: Callable[[list[T]], object],
        fail: Fail | None = None,
    ) -> None:
        """Collect all that `work` yields."""

        def failed(error: MazeError) -> None:
            self._outcome = partial(fail or self._usual_fail, error)

        self.cancel()
        self._interrupt()
        self.label, self._outcome = label, partial(then, self._parts)
        self._task = Task(self._parts.append, failed)
        self._task.stream(work)

    def poll(self) -> None:
        if self._task:
            self._task.poll()
            if not self._task.alive:
                self._later(self._outcome)
                self.cancel()

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self.label, self._parts, self._task, self._outcome = None, [], None, lambda: None
