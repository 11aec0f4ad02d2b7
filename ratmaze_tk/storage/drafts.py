"""Unsaved work on disk: numbered slots, each a folder that one running window has locked."""

import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ratmaze_tk.model.maze import Cell, Maze, check_size
from ratmaze_tk.storage import versioned
from ratmaze_tk.storage.atomic import TEMPORARY_NAME, write_atomically
from ratmaze_tk.storage.locks import BusyError, FolderLock
from ratmaze_tk.storage.versioned import Fields, expect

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
