"""All that the window's parts may ask of the window."""

from collections.abc import Callable
from typing import Protocol

from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.commands import Command
from ratmaze_tk.controller.modes.mode import Mode


class Commander(Protocol):
    @property
    def app(self) -> App: ...

    def run(self, command: Command) -> None: ...

    def do(self, action: Callable[[App], object]) -> None:
        """Pass some input on to the controller, and show what comes of it."""

    def to_mode(self, action: Callable[[Mode], object]) -> None:
        """The same for the mouse's input to the mode, which gets none during an errand."""

    def interrupt(self) -> None:
        """Something else is taking the keyboard."""
