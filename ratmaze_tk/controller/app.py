"""Holds the open document and the current mode, and runs the one timer."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ratmaze_tk import i18n
from ratmaze_tk.controller.camera import Camera
from ratmaze_tk.controller.document import Document
from ratmaze_tk.controller.modes.mode import Mode
from ratmaze_tk.controller.modes.play.classic_mode import ClassicMode
from ratmaze_tk.controller.screen import Screen, Status
from ratmaze_tk.controller.tasks import ModalTask, Task
from ratmaze_tk.controller.ui import ShowPreview, Ui
from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.storage.builtin import EXAMPLES
from ratmaze_tk.storage.drafts import Draft, Recovery
from ratmaze_tk.storage.errorlog import log_error
from ratmaze_tk.storage.profile import Profile

_FRAME = 0.010  # Windows rounds timers up to 15.6 ms, so asking for 16 would give 31
_POLL = 0.030


class App:
    """The view calls `refresh` after each input that it passes on."""

    def __init__(
        self, ui: Ui, profile: Profile, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self.ui = ui
        self.profile = profile
        self.clock = clock
        self.recovery = Recovery()
        self.fog = False
        self.document = Document(EXAMPLES[0].load(), EXAMPLES[0].title)
        self.camera = Camera(self.document.maze)
        self.modal_task = ModalTask(self.later, self.show_error, lambda: self.mode.interrupt())
        self.previews: Task[Maze] = Task(lambda _: None, self.show_error)
        self._note: tuple[Phrase, str | None] | None = None
        self._timer_set = False
        self._closed = False
        self.mode: Mode = ClassicMode(self)

    def enter(self, make: Callable[["App"], Mode]) -> None:
        """Leave the current mode, which ends its jobs, for a new one."""
        self._note = None
        self.mode.leave()
        self.mode = make(self)

    def open(self, document: Document, make: Callable[["App"], Mode] = ClassicMode) -> None:
        """Replace the document. The caller has asked about unsaved work."""
        self.document = document
        self.camera.frame(document.maze, None)
        self.camera.fit()
        self.back_up()
        self.enter(make)

    def back_up(self) -> None:
        """Keep a copy of unsaved work where the next start will find it."""
        document = self.document
        if document.unsaved:
            self.recovery.keep(Draft(document.maze, str(document.name), document.path))
        else:
            self.recovery.discard()

    def change_settings(self, **changes: Any) -> None:
        self.profile.change_settings(replace(self.profile.settings, **changes))

    def choose_language(self, code: str | None) -> None:
        """None follows the system."""
        self.change_settings(language=code)
        i18n.set_language(code or i18n.system_language())

    def set_status(self, text: Phrase | None, button: str | None = None) -> None:
        """Put a quiet note in the status bar, perhaps with a command to offer."""
        self._note = (text, button) if text else None

    def show_error(self, error: MazeError) -> None:
        self.ui.dialogs.tell(str(error))

    def preview(self, work: Callable[[], Maze], quick: bool, show: ShowPreview) -> None:
        """Work out a maze for an open dialog, in place of the last one that it asked for."""
        self.previews.cancel()
        self.previews = Task(show, show)
        self.previews.compute(work, quick)
        self.refresh()

    def later(self, action: Callable[[], object]) -> None:
        """Run an action outside the timer's tick, where it is free to open dialogs."""

        def run() -> None:
            action()
            self.refresh()

        self.ui.after(0, run)

    def refresh(self) -> None:
        """Show the present state, and keep the timer going only while something needs it."""
        if self._closed:
            return
        for problem in self.profile.take_problems() + self.recovery.take_problems():
            self.set_status(problem)
        self.ui.show(self._screen())
        waiting = self.mode.background.busy or self.previews.busy or self.modal_task.label
        if (self.mode.animating or waiting) and not self._timer_set:
            self._timer_set = True
            self.ui.after(_FRAME if self.mode.animating else _POLL, self._tick)

    def close(self) -> None:
        """End all jobs and the window. A draft that was not discarded stays for the next start."""
        self._closed = True
        self.mode.leave()
        self.modal_task.cancel()
        self.previews.cancel()
        self.recovery.close()
        self.ui.close()

    def _tick(self) -> None:
        self._timer_set = False
        self.modal_task.poll()
        self.previews.poll()
        self.mode.background.poll()
        self.mode.tick()
        self.refresh()

    def _screen(self) -> Screen:
        document, mode = self.document, self.mode
        title = "*" * document.unsaved + f"{document.name} - " + tr("Rat Maze")
        viewport = self.camera.frame(document.maze, mode.followed)
        return Screen(title, viewport, mode.scene(), mode.panel(), mode.transport(), self._status())

    def _status(self) -> Status:
        if self.modal_task.label:
            return Status(str(self.modal_task.label), "cancel", busy=True)
        if self._note:
            return Status(str(self._note[0]), self._note[1])
        return self.document.status()


def report_unexpected_error(app: App, error: BaseException) -> None:
    """Log it and say so. The document is untouched, and its edits are already backed up."""
    if isinstance(error, MazeError):
        return app.show_error(error)
    lines = [tr("Something went wrong inside Rat Maze. Your maze is still open.")]
    lines.append(f"{type(error).__name__}: {error}".strip().splitlines()[-1][:300])
    if log := log_error(error):
        lines.append(tr("The details are in {path}", path=log))
    return app.ui.dialogs.tell("\n\n".join(lines))
