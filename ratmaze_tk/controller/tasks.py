"""Background work for the window. A Task runs a Job, and the window's timer polls it."""

from collections.abc import Callable, Generator, Iterator
from math import inf
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import Maze

if TYPE_CHECKING:
    from ratmaze_tk.jobs import Job

T = TypeVar("T")

Work = Callable[[], Generator[float, None, T] | T]
"""A picklable function that returns a result. It may first yield its progress, from 0 to 1."""

OnError = Callable[[MazeError], object]

_QUICK_CELLS = 20_000  # a search of this many takes less than a frame; a process takes longer


def is_small(maze: Maze) -> bool:
    """Whether one search of the maze is quick enough to need no process."""
    return len(maze.cells) <= _QUICK_CELLS


class Task(Generic[T]):
    """Runs one piece of work at a time, and calls `receive` or `fail` on the window's thread.

    Starting new work cancels the old, so a stale result never arrives.
    """

    def __init__(self, receive: Callable[[T], object], fail: OnError) -> None:
        self.progress: float | None = None
        self.wanted = 0.0  # how many more results to receive; at 0 the work is paused
        self._receive = receive
        self._fail = fail
        self._job: Job[Any, Any] | None = None
        self._streaming = False

    @property
    def alive(self) -> bool:
        """Whether the work has begun and not ended. It may be paused."""
        return self._job is not None and not self._job.finished

    @property
    def busy(self) -> bool:
        """Whether a result is awaited, so that `poll` must be called."""
        return self.alive and self.wanted > 0

    def compute(self, work: Work[T], quick: bool = False) -> None:
        """Receive the result of `work`: at once if it is `quick`, else from a process."""
        if not quick:
            self._start(work, streaming=False, wanted=1)
            return
        self.cancel()
        try:
            result = _run_to_end(work)
        except MazeError as error:
            self._fail(error)
        else:
            self._receive(result)

    def stream(self, work: Callable[[], Iterator[T]], wanted: float = inf) -> None:
        """Receive each value that `work` yields in a process, pausing after `wanted` of them."""
        self._start(work, streaming=True, wanted=wanted)

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self.progress = None

    def poll(self) -> None:
        """Pass on whatever has arrived, without waiting."""
        job = self._job
        if not (job and self.busy):
            return
        try:
            for report in job.take():
                self._take_report(report)
                if job is not self._job or not self.busy:
                    return
        except MazeError as error:
            self._fail(error)
            return
        if job.finished and not self._streaming:
            result: Any = job.result
            self._receive(result)

    def _start(self, work: Callable[[], object], streaming: bool, wanted: float) -> None:
        from ratmaze_tk.jobs import Job  # multiprocessing is slow to import

        self.cancel()
        self._job, self._streaming, self.wanted = Job(work), streaming, wanted

    def _take_report(self, report: Any) -> None:
        if self._streaming:
            self.wanted -= 1
            self._receive(report)
        else:
            self.progress = report


NewTask = Callable[[Callable[[Any], object]], Task[Any]]
"""A mode's `new_task`, for helpers whose work must end when the mode is left."""


def _run_to_end(work: Work[T]) -> T:
    result = work()
    if not isinstance(result, Generator):
        return result
    try:
        while True:
            next(result)
    except StopIteration as end:
        value: T = end.value
        return value
