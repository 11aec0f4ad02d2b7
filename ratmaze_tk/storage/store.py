"""JSON files that several windows share: lock, read again, change, write."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.storage import versioned
from ratmaze_tk.storage.atomic import StorageError, cause_of, write_atomically
from ratmaze_tk.storage.locks import FolderLock
from ratmaze_tk.storage.versioned import DamagedError, Fields, Problems

T = TypeVar("T")

_WAIT_SECONDS = 2.0  # another window needs the lock for milliseconds, unless it is frozen


@dataclass(frozen=True)
class StoredFile(Generic[T]):
    """A file, the value it has until first written, and how that value turns into JSON."""

    path: Path
    default: T = field(compare=False)
    decode: Callable[[Fields], T] = field(compare=False)
    encode: Callable[[T], Fields] = field(compare=False)

    def read(self) -> T:
        try:
            return versioned.load(self.path.read_bytes(), self.decode)
        except (FileNotFoundError, NotADirectoryError):
            return self.default

    def write(self, value: T) -> None:
        write_atomically(self.path, versioned.dump(self.encode(value)))


class Store:
    """Never raises. A change that cannot be saved is kept, and tried again with the next one."""

    def __init__(self) -> None:
        self.problems = Problems()
        self._unsaved: dict[StoredFile[Any], list[Callable[[Any], Any]]] = {}

    def read(self, file: StoredFile[T]) -> T:
        try:
            return self._with_unsaved(file, file.read())  # writes are atomic: no lock is needed
        except (OSError, DamagedError):
            return self._synchronise(file)

    def change(self, file: StoredFile[T], change: Callable[[T], T]) -> T:
        """Apply `change` to what the file holds now, and return the result."""
        self._unsaved.setdefault(file, []).append(change)
        value = self._synchronise(file)
        if file not in self._unsaved:  # saving works, so catch up
            for other in list(self._unsaved):
                self._synchronise(other)
        return value

    def _synchronise(self, file: StoredFile[T]) -> T:
        try:
            with FolderLock(file.path.parent, _WAIT_SECONDS):
                stored = self._read_or_set_aside(file)
                value = self._with_unsaved(file, stored)
                if value != stored:
                    file.write(value)
                self._unsaved.pop(file, None)
                return value
        except OSError as error:
            self._report(StorageError.saving(file.path, cause_of(error)))
        except StorageError as error:
            self._report(error)
        try:
            return self._with_unsaved(file, file.read())
        except (OSError, DamagedError):
            return self._with_unsaved(file, file.default)

    def _read_or_set_aside(self, file: StoredFile[T]) -> T:
        try:
            return file.read()
        except DamagedError as error:
            self.problems.report(versioned.set_aside(file.path, error))
            return file.default

    def _with_unsaved(self, file: StoredFile[T], value: T) -> T:
        for change in self._unsaved.get(file, ()):
            value = change(value)
        return value

    def _report(self, error: StorageError) -> None:
        problem = Phrase(
            "New settings and records may last only until this window closes. {trouble}",
            trouble=error.message,
        )
        self.problems.report(problem, kind="unsaved")
