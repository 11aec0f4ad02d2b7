"""Long work in a process of its own, so that it can be watched, limited and stopped."""

import atexit
import multiprocessing
import os
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from multiprocessing import resource_tracker
from typing import Any, Generic, TypeVar

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError

T = TypeVar("T")

_BACKLOG = 4  # results that may wait unread; past that the worker blocks, so lists stay lazy
_SPAWN = multiprocessing.get_context("spawn")  # a fork would share the window's connection


class JobError(MazeError):
    """The worker ran out of memory or was killed."""


class _End:
    def __init__(self, error: Exception | None = None) -> None:
        self.error = error


class Job(Generic[T]):
    """Runs `work()` in a process and hands over what it yields. `work` must be picklable."""

    def __init__(self, work: Callable[[], Iterable[T]]) -> None:
        self.finished = False
        self._results: queue.Queue[T | _End] = queue.Queue(_BACKLOG)
        self._cancelled = threading.Event()
        receiver, sender = _SPAWN.Pipe(duplex=False)
        self._process = _SPAWN.Process(target=_serve, args=(work, sender), daemon=True)
        # Starting a process and reading a large result both block, so a thread does them.
        self._relay = threading.Thread(target=self._run, args=(receiver, sender), daemon=True)
        _running.add(self)
        self._relay.start()

    def take(self, wait: float = 0.0) -> Iterator[T]:
        """The results that have arrived, waiting that long for the first. Raises their error."""
        while not self.finished:
            try:
                result = self._results.get(timeout=wait)
            except queue.Empty:
                return
            wait = 0.0
            if not isinstance(result, _End):
                yield result
                continue
            self.finished = True
            if result.error:
                raise result.error

    def follow(self, time_limit: float | None = None) -> Iterator[T]:
        """Every result as it comes, until the work ends or its time is up."""
        deadline = time.monotonic() + (float("inf") if time_limit is None else time_limit)
        try:
            while not self.finished and (left := deadline - time.monotonic()) > 0:
                for result in self.take(wait=min(left, 0.1)):
                    yield result
                    if time.monotonic() > deadline:
                        return
        finally:
            self.end()

    def cancel(self) -> None:
        """Stop the work without waiting for it."""
        self.finished = True
        self._cancelled.set()
        with suppress(queue.Empty):
            self._results.get_nowait()  # frees the relay if it is waiting for room

    def end(self) -> None:
        """Stop the work, and wait until its process is gone."""
        self.cancel()
        self._relay.join()

    def _run(self, receiver: Any, sender: Any) -> None:
        try:
            with sender:
                _hold_back_ctrl_c()
                self._process.start()
            while not self._cancelled.is_set():
                if receiver.poll(0.02):
                    self._put(result := receiver.recv())
                    if isinstance(result, _End):
                        break
        except MemoryError:
            self._put(_out_of_memory())
        except (EOFError, OSError):
            stopped = Phrase("The background work was stopped from outside, or ran out of memory.")
            self._put(_End(JobError(stopped)))
        finally:
            receiver.close()
            if self._process.pid is not None:
                self._process.kill()
                self._process.join()
            _running.discard(self)

    def _put(self, result: T | _End) -> None:
        if not self._cancelled.is_set():
            self._results.put(result)


_running: set[Job[Any]] = set()


@atexit.register
def _end_all() -> None:
    """Or a worker that was just starting would outlive the program, and complain."""
    for job in _running.copy():
        job.end()


def _hold_back_ctrl_c() -> None:
    """A worker inherits this thread's mask, which shields it until it can ignore the signal."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # first, because starting it lifts the mask
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _out_of_memory() -> _End:
    return _End(JobError(Phrase("There is not enough memory to finish this.")))


def _serve(work: Callable[[], Iterable[object]], sender: Any) -> None:
    """The worker's whole life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()
    end = _End()
    try:
        for result in work():
            sender.send(result)
    except MemoryError:
        end = _out_of_memory()
    except MazeError as error:
        end = _End(error)
    except Exception:
        end = _End(RuntimeError(traceback.format_exc()))
    with suppress(OSError):  # nobody is listening any more
        sender.send(end)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
