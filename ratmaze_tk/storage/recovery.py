"""Unsaved edits survive a kill or a crash, and are offered at the next start."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.storage.atomic import StorageError, cause_of
from ratmaze_tk.storage.drafts import Draft, Slot, empty_slot, filled_folders
from ratmaze_tk.storage.folders import data_folder
from ratmaze_tk.storage.versioned import DamagedError, Problems, set_aside

__all__ = ["Draft", "Recovery"]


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
