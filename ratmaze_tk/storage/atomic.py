"""Saving that either succeeds or changes nothing: write a new file, then swap it in."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError

TEMPORARY_NAME = ".ratmaze-{}.tmp"  # not made from the file's name, which may be as long as can be

_WINDOWS = sys.platform == "win32"
_SWAP_DELAYS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3)

_FULL = Phrase("The disk is full.")
_READ_ONLY_FOLDER = Phrase("The folder is read-only, or you are not allowed to use it.")
_NO_FOLDER = Phrase("The folder does not exist.")
_BAD_NAME = Phrase("The name is too long, or has a character that is not allowed.")
_IN_USE = Phrase("Another program is using the file.")
_CAUSES = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EACCES: _READ_ONLY_FOLDER,
    errno.EPERM: _READ_ONLY_FOLDER,
    errno.EROFS: _READ_ONLY_FOLDER,
    errno.ENOENT: _NO_FOLDER,
    errno.ENOTDIR: _NO_FOLDER,
    errno.ENAMETOOLONG: _BAD_NAME,
    errno.EINVAL: _BAD_NAME,
    errno.EBUSY: _IN_USE,
    errno.ETXTBSY: _IN_USE,
}


class StorageError(MazeError):
    """A file could not be saved."""

    @classmethod
    def saving(cls, path: Path, cause: Phrase) -> "StorageError":
        return cls(Phrase("Could not save {file}. {cause}", file=str(path), cause=cause))


def cause_of(error: OSError) -> Phrase:
    """Why a file operation failed, as a sentence."""
    known = _CAUSES.get(error.errno or 0)
    return known or Phrase("The system reports: {reason}", reason=error.strerror or str(error))


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Save `data`, whole or in chunks. On any failure the old file stays as it was."""
    chunks = [data] if isinstance(data, bytes) else data
    try:
        mode = _mode_of(path)
        if mode is None or stat.S_ISREG(mode):
            _write_and_swap(Path(os.path.realpath(path)), chunks, mode)
        else:  # a device or a pipe, such as /dev/stdout, is written to and never replaced
            with path.open("wb") as stream:
                stream.writelines(chunks)
    except OSError as error:
        raise StorageError.saving(path, cause_of(error)) from error


def _mode_of(path: Path) -> int | None:
    """The type and permissions of what is there now, if anything. It must be writable."""
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return None
    except ValueError:  # a NUL, or a character that the file system cannot encode
        raise StorageError.saving(path, _BAD_NAME) from None
    if stat.S_ISDIR(mode):
        raise StorageError.saving(path, Phrase("That is the name of a folder."))
    # A swap needs no permission on the old file, so its protection has to be honoured here.
    if stat.S_ISREG(mode) and not (mode & 0o222 and os.access(path, os.W_OK)):
        raise StorageError.saving(path, Phrase("The file is read-only."))
    return mode


def _write_and_swap(target: Path, chunks: Iterable[bytes], mode: int | None) -> None:
    # Not tempfile: its files are private, and on Windows it retries a read-only folder for hours.
    temporary = target.with_name(TEMPORARY_NAME.format(os.urandom(8).hex()))
    try:
        with temporary.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # a memory stick has no permissions to keep
                    temporary.chmod(stat.S_IMODE(mode))
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave the name on an empty file
        _swap(temporary, target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise


def _swap(temporary: Path, target: Path) -> None:
    """Windows cannot replace an open file. A virus scanner soon lets go; Excel does not."""
    for delay in _SWAP_DELAYS:
        try:
            temporary.replace(target)
        except PermissionError:
            if not _WINDOWS:
                raise
            time.sleep(delay)
        else:
            return
    raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
