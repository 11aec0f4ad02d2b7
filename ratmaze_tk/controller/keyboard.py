"""Decides what a key does: run a command, or steer."""

from ratmaze_tk.controller.app import App
from ratmaze_tk.controller.command_table import COMMANDS
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.direction import FOUR_DIRECTIONS, Direction

SWALLOWED = "Swallowed"
"""Stands for a key that an input method took, although it was asked not to."""

_STEERING = {
    **{direction.name.title(): direction for direction in FOUR_DIRECTIONS},
    **{"W": Direction.UP, "A": Direction.LEFT, "S": Direction.DOWN, "D": Direction.RIGHT},
}


def press(app: App, key: str, repeat: bool) -> None:
    """Run the first command that has this key and applies, or else steer.

    `key` is spelled as menus show it: "Ctrl+S", "Left", "1".
    """
    commands = (c for c in COMMANDS.values() if key in c.keys.split() and c.applies(app))
    if command := next(commands, None):
        if command.repeats or not repeat:
            command.run(app)
    elif key in _STEERING and not app.waiting:
        app.mode.press(_STEERING[key], repeat)
    elif key == SWALLOWED:
        app.set_status(
            Phrase("Switch the input method to English, so that the keys reach the game.")
        )


def release(app: App, key: str, still_down: set[str]) -> None:
    """Each direction has two keys, and is held until both are up."""
    if key in _STEERING and _STEERING[key] not in map(_STEERING.get, still_down):
        app.mode.release(_STEERING[key])
