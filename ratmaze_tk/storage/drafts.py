"""Unsaved work on disk: numbered slots, each a folder that one running window has locked."""

import zlib
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import Cell, Maze, check_size
from ratmaze_tk.storage import versioned
from ratmaze_tk.storage.atomic import TEMPORARY_NAME, StorageError, cause_of, write_atomically
from ratmaze_tk.storage.folders import data_folder
from ratmaze_tk.storage.locks import BusyError, FolderLock
from ratmaze_tk.storage.versioned import DamagedError, Fields, Problems, expect, set_aside

_FILE_NAME = "draft"
_MOST_SLOTS = 1000


@dataclass(frozen=True)
class Draft:
    """An edited maze, its name in the title bar, and the file that it belongs to, if any."""

    maze: Maze
    name: str
    path: Path | None


class Slot:
    """The place for one draft. Raises BusyError if a running window has it."""

    def __init__(self, folder: Path) -> None:
        self._lock = FolderLock(folder)
        self.file = folder / _FILE_NAME
        with suppress(OSError):
            for unfinished in folder.glob(TEMPORARY_NAME.format("*")):  # left by a kill
                unfinished.unlink()

    def release(self) -> None:
        self._lock.release()

    def write(self, draft: Draft) -> None:
        """A line of JSON, then the cells. zlib lets the window's thread run while it works."""
        maze = draft.maze
        header = {
            "name": draft.name,
            "path": None if draft.path is None else str(draft.path.absolute()),
            "size": (maze.rows, maze.cols),
            "start": maze.start,
            "goal": maze.goal,
        }
        write_atomically(self.file, [versioned.dump(header), zlib.compress(maze.cells, level=1)])

    def read(self) -> Draft:
        header, _, packed = self.file.read_bytes().partition(b"\n")
        return versioned.load(header, lambda fields: _decode(fields, packed))


def empty_slot(drafts: Path) -> Slot:
    """Take the first slot that has neither an owner nor a draft."""
    for number in range(1, _MOST_SLOTS + 1):
        with suppress(BusyError):
            slot = Slot(drafts / str(number))
            if not slot.file.exists():
                return slot
            slot.release()
    raise BusyError


def filled_folders(drafts: Path) -> list[Path]:
    """The folders of the slots that hold a draft, newest first."""
    written = {}
    with suppress(OSError):
        for folder in drafts.iterdir():
            with suppress(OSError):
                written[folder] = (folder / _FILE_NAME).stat().st_mtime_ns
    return sorted(written, key=written.__getitem__, reverse=True)


def _decode(header: Fields, packed: bytes) -> Draft:
    rows, cols = _pair(header["size"])
    check_size(rows, cols)
    cells = _unpack(packed, rows * cols)
    maze = Maze(rows, cols, cells, _pair(header["start"]), _pair(header["goal"]))
    path = None if header["path"] is None else Path(header["path"])
    return Draft(maze, expect(str, header["name"]), path)


def _pair(stored: list[object]) -> Cell:
    first, second = stored
    return expect(int, first), expect(int, second)


def _unpack(packed: bytes, size: int) -> bytes:
    unpacker = zlib.decompressobj()
    with suppress(zlib.error):
        cells = unpacker.decompress(packed, size + 1)
        if unpacker.eof:  # only then has the checksum been compared
            return cells
    raise ValueError("the cells are cut short or garbled")


class Recovery:
    """One window's draft. Disk trouble never raises: see `take_problems`."""

    def __init__(self) -> None:
        self._folder = data_folder() / "drafts"
        self._problems = Problems()
        self._slot: Slot | None = None
        self._writer: ThreadPoolExecutor | None = None
        self._latest: Future[None] | None = None

    def keep(self, draft: Draft) -> None:
        """Have this written in place of the last draft, and return at once."""
        self._queue(draft)

    def discard(self) -> None:
        """The work has been saved or given up, so there is nothing to recover."""
        if self._writer or self._slot:
            self._queue(None)
            self._finish_writing()

    def close(self) -> None:
        """Finish writing and let go. A draft that was kept is offered at the next start."""
        self._finish_writing()
        if self._slot:
            with suppress(OSError):
                self._slot.release()
            self._slot = None

    def abandoned(self) -> Draft | None:
        """Take over the newest draft of a window that is no longer running.

        It stays on disk as this window's own. One that this window had is left for the next start.
        """
        self._finish_writing()
        for folder in filled_folders(self._folder):
            with suppress(OSError):  # above all, the lock of a window that is running
                if draft := self._take_over(folder):
                    return draft
        return None

    def take_problems(self) -> list[Phrase]:
        """What has gone wrong since the last call, for the user to read."""
        return self._problems.take()

    def _take_over(self, folder: Path) -> Draft | None:
        slot = Slot(folder)
        try:
            draft = slot.read()
            self.close()
            self._slot = slot
            return draft
        except DamagedError as error:
            self._problems.report(set_aside(slot.file, error))
            return None
        finally:
            if self._slot is not slot:
                slot.release()

    def _queue(self, draft: Draft | None) -> None:
        if self._latest:
            self._latest.cancel()  # if it has not begun, it is out of date
        self._writer = self._writer or ThreadPoolExecutor(1, "draft")
        self._latest = self._writer.submit(self._store, draft)

    def _finish_writing(self) -> None:
        if self._writer:
            self._writer.shutdown()
            self._writer = None

    def _store(self, draft: Draft | None) -> None:
        try:
            if draft:
                self._slot = self._slot or empty_slot(self._folder)
                self._slot.write(draft)
            elif self._slot:
                self._slot.file.unlink(missing_ok=True)
        except OSError as error:
            self._report(StorageError.saving(self._folder, cause_of(error)))
        except StorageError as error:
            self._report(error)

    def _report(self, error: StorageError) -> None:
        problem = Phrase(
            "Unsaved edits would not survive a crash. {trouble}", trouble=error.message
        )
        self._problems.report(problem, kind="unsaved")
