"""Locks between windows. The system holds them, so they end with the process, however it ends."""

import errno
import os
import sys
import time
from pathlib import Path

_POLL_SECONDS = 0.002

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError as error:  # Windows says "permission denied", and Wine gives no reason
            raise BlockingIOError from error

    def _unlock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _unlock(descriptor: int) -> None:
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
                return _lock(self._descriptor)
            except BlockingIOError:
                if time.monotonic() >= deadline:
                    raise BusyError from None
                time.sleep(_POLL_SECONDS)

    def release(self) -> None:
        try:
            _unlock(self._descriptor)
        finally:
            os.close(self._descriptor)

    def __enter__(self) -> "FolderLock":
        return self

    def __exit__(self, *_: object) -> None:
        self.release()
