"""Where the user's data lives, and the locks by which windows share those folders.

Asking for a folder does not create it. The system holds the locks, so they end with the process,
however it ends.
"""

import errno
import os
import sys
import time
from pathlib import Path

_APPLICATION = "RatMaze"
_POLL_SECONDS = 0.002


def data_folder() -> Path:
    """For records, progress, recent files, unsaved work and the error log."""
    import platformdirs  # late: most commands never ask for a folder

    return _chosen_home() or platformdirs.user_data_path(_APPLICATION, appauthor=False)


def config_folder() -> Path:
    """For settings."""
    import platformdirs

    return _chosen_home() or platformdirs.user_config_path(_APPLICATION, appauthor=False)


def _chosen_home() -> Path | None:
    home = os.environ.get("RATMAZE_HOME")
    return Path(home).absolute() if home else None


if sys.platform == "win32":
    import msvcrt

    def lock_file(descriptor: int) -> None:
        """Lock an open file, or raise BlockingIOError if someone else has."""
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError as error:  # Windows says "permission denied", and Wine gives no reason
            raise BlockingIOError from error

    def _unlock_file(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def lock_file(descriptor: int) -> None:
        """Lock an open file, or raise BlockingIOError if someone else has."""
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _unlock_file(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_UN)


class BusyError(OSError):
    """Someone else holds the lock."""

    def __init__(self) -> None:
        super().__init__(errno.EBUSY, os.strerror(errno.EBUSY))


class FolderLock:
    """The sole use of a folder, which is created if need be, from now until `release`.

    The empty file `.lock` means nothing in itself, and is never deleted: if it were, two windows
    could each lock a different file of that name.
    """

    def __init__(self, folder: Path, wait_seconds: float = 0) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._descriptor = os.open(folder / ".lock", os.O_RDWR | os.O_CREAT, 0o666)
        try:
            self._acquire(time.monotonic() + wait_seconds)
        except BaseException:
            os.close(self._descriptor)
            raise

    def _acquire(self, deadline: float) -> None:
        while True:
            try:
                return lock_file(self._descriptor)
            except BlockingIOError:
                if time.monotonic() >= deadline:
                    raise BusyError from None
                time.sleep(_POLL_SECONDS)

    def release(self) -> None:
        try:
            _unlock_file(self._descriptor)
        finally:
            os.close(self._descriptor)

    def __enter__(self) -> "FolderLock":
        return self

    def __exit__(self, *_: object) -> None:
        self.release()
