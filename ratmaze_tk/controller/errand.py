"""Work that the user waits for, such as opening a huge file. It shows, and can be cancelled."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from ratmaze_tk.controller.background import Task, only_result
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError

T = TypeVar("T")

Later = Callable[[Callable[[], object]], None]
Fail = Callable[[MazeError], None]


class Errands:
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
