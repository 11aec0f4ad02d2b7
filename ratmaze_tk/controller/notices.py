"""Warnings that the user must see. They queue, and none goes away by being replaced."""

from collections.abc import Iterable

from ratmaze_tk.controller.screen import Notice
from ratmaze_tk.i18n import Phrase


class NoticeQueue:
    """Shows the oldest notice until it is dismissed.

    An event, such as a damaged file, is posted once. A condition, such as a folder that cannot be
    written, also leaves the queue when it stops being true, and returns if it becomes true again.
    """

    def __init__(self) -> None:
        self._queue: list[Phrase] = []
        self._conditions: list[Phrase] = []

    @property
    def current(self) -> Notice | None:
        return Notice(str(self._queue[0]), len(self._queue) - 1) if self._queue else None

    def post(self, text: Phrase) -> None:
        """Queue an event, unless the same text is already waiting."""
        if text not in self._queue:
            self._queue.append(text)

    def set_conditions(self, conditions: Iterable[Phrase]) -> None:
        """State every condition that is true now."""
        before, self._conditions = self._conditions, list(conditions)
        ended = [text for text in before if text not in self._conditions]
        self._queue = [text for text in self._queue if text not in ended]
        for text in self._conditions:
            if text not in before:
                self.post(text)

    def dismiss(self) -> None:
        del self._queue[:1]
