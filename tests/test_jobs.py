import multiprocessing
import os
import signal
import subprocess
import sys
from functools import partial
from itertools import count, islice

import pytest

from ratmaze_tk import Maze, MazeError
from ratmaze_tk.jobs import Job, JobError


def test_results_come_in_order():
    assert list(Job(partial(range, 20)).follow()) == list(range(20))


def test_endless_work_can_be_left_and_its_process_goes():
    results = Job(count).follow()
    assert list(islice(results, 3)) == [0, 1, 2]
    results.close()
    assert not multiprocessing.active_children()


def test_the_time_limit_ends_silent_work():
    assert list(Job(partial(filter, callable, range(10**15))).follow(time_limit=0.2)) == []
    assert not multiprocessing.active_children()


def test_quitting_while_a_worker_starts_is_silent():
    program = (
        "import functools, time; from ratmaze_tk.jobs import Job;"
        "Job(functools.partial(bytes, bytes(10**7))); time.sleep(0.02)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


class CtrlC:
    """Interrupts the worker as it unpacks its work, before any of its own code runs."""

    def __reduce__(self):
        return signal.raise_signal, (signal.SIGINT,)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot hold a signal back")
def test_ctrl_c_spares_a_worker_that_is_starting():
    assert list(Job(partial(list, [CtrlC()])).follow()) == [None]


@pytest.mark.parametrize(
    ("work", "kind", "message"),
    [
        (partial(Maze.from_rows, "S"), MazeError, "one S and one G"),
        (partial(bytes, 2**62), JobError, "not enough memory"),
        (partial(os._exit, 9), JobError, "stopped from outside"),
        (partial(divmod, 1, 0), RuntimeError, "ZeroDivisionError"),
    ],
)
def test_a_failure_reaches_the_caller(work, kind, message):
    with pytest.raises(kind, match=message):
        list(Job(work).follow())
