"""Follows a game, to give hints and to notice when a puzzle can no longer be won."""

from collections.abc import Callable

from ratmaze_tk.controller.modes.play.adviser import Advice, Adviser
from ratmaze_tk.controller.tasks import NewTask
from ratmaze_tk.model.level import Level
from ratmaze_tk.model.rules import State


class Coach:
    """Keeps the solver's latest answer. One that was asked for as a hint goes to `give_hint`."""

    def __init__(
        self, level: Level, new_task: NewTask, give_hint: Callable[[Advice], object]
    ) -> None:
        self._adviser = Adviser(level, new_task, self._receive)
        self._give_hint = give_hint
        self._advice: Advice | None = None  # about the present state, or an earlier one
        self._asked = False
        self.hint_wanted = False

    def is_lost(self, state: State) -> bool:
        return bool(self._advice and self._advice.state == state and self._advice.hopeless)

    def should_ask(self, state: State) -> bool:
        """Whether this state has no answer, and none is on its way."""
        return not (self._asked or (self._advice and self._advice.state == state))

    def ask(self, state: State, for_hint: bool = False) -> None:
        self._asked, self.hint_wanted = True, for_hint
        self._adviser.ask(state)

    def start(self, advice: Advice | None) -> None:
        """Drop any question, and take this as the latest answer."""
        self._adviser.cancel()
        self._advice, self._asked, self.hint_wanted = advice, False, False

    def follow(self, state: State, undone: bool) -> None:
        """The game has come to this state. Once it is lost, only an undo can save it."""
        still_lost = self._advice and self._advice.hopeless and not undone
        self.start(Advice(state, None) if still_lost else self._advice)

    def _receive(self, advice: Advice) -> None:
        self._advice = advice
        if self.hint_wanted:
            self.hint_wanted = False
            self._give_hint(advice)
