"""What a count may take of this computer: its free memory and its cores."""

import mmap
import os
import sys
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from ratmaze_tk.counting.work import T, Work

_SHARE_OF_FREE_MEMORY = 0.6
_UNKNOWN_FREE_MEMORY = 2_000_000_000


def spare_memory() -> int:
    """The bytes that can be taken now without sending other programs to swap."""
    try:
        free = _free_memory()
    except (OSError, ValueError, KeyError):
        free = _UNKNOWN_FREE_MEMORY
    return int(free * _SHARE_OF_FREE_MEMORY)


if sys.platform == "win32":

    def _free_memory() -> int:
        import ctypes

        status = (ctypes.c_uint64 * 8)(64)  # a MEMORYSTATUSEX, which begins with its own size
        if not ctypes.windll.kernel32.GlobalMemoryStatusEx(status):
            raise ctypes.WinError()
        return int(min(status[2], status[4]))  # physical, and what may still be committed

elif sys.platform == "linux":

    def _free_memory() -> int:
        return free_memory_on_linux(Path("/"))

else:

    def _free_memory() -> int:
        """macOS keeps nearly all memory in use as a cache, so go by how much there is."""
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2


def free_memory_on_linux(root: Path) -> int:
    """What the kernel calls available, or what is left of a container's limit if that is less."""

    def figures(path: str) -> dict[str, str]:
        lines = (root / path).read_text("ascii").splitlines()
        return {name: value for name, value, *_ in map(str.split, lines)}

    free = 1024 * int(figures("proc/meminfo")["MemAvailable:"])
    with suppress(OSError, ValueError, KeyError):  # there is no container, or it has no limit
        limit = int((root / "sys/fs/cgroup/memory.max").read_text("ascii"))
        free = min(free, limit - int(figures("sys/fs/cgroup/memory.stat")["anon"]))
    return max(free, 0)


def allocate(size: int) -> mmap.mmap:
    """Memory that is aligned for vectors, and goes straight back to the system when closed."""
    try:
        if sys.platform == "win32":
            memory = mmap.mmap(-1, size)
        else:
            memory = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
    except (OSError, OverflowError):
        raise MemoryError from None
    if sys.platform == "linux":
        with suppress(OSError, AttributeError):  # not every system has large pages
            memory.madvise(mmap.MADV_HUGEPAGE)
    return memory


def usable_cores() -> int:
    """How many threads of this process can run at once."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_in_threads(jobs: Sequence[Callable[[T], None]], workspaces: Sequence[T]) -> Work[None]:
    """Call each job with a workspace, on one thread for each workspace. The caller's is the first.

    Jobs should be short, and release the GIL. No job begins while the work is paused, so the time
    that the caller gives it is the time that it takes. Closing it drops the jobs that are left.
    """
    waiting = deque(jobs)
    errors: list[Exception] = []
    resumed = Event()

    def do_a_job(workspace: T) -> bool:
        try:
            job = waiting.popleft()
        except IndexError:
            return False
        job(workspace)
        return True

    def assist(workspace: T) -> None:
        try:
            while resumed.wait() and do_a_job(workspace):
                pass
        except Exception as error:
            errors.append(error)

    threads = []
    resumed.set()
    try:
        with suppress(RuntimeError):  # the system allows no more threads
            for workspace in workspaces[1 : len(jobs)]:
                thread = Thread(target=assist, args=(workspace,), daemon=True)
                thread.start()
                threads.append(thread)
        while do_a_job(workspaces[0]):
            resumed.clear()
            yield
            resumed.set()
    finally:
        waiting.clear()
        resumed.set()
        for thread in threads:
            thread.join()
    if errors:
        raise errors[0]
