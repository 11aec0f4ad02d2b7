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
_EIGHT_WAY_STEERING = _STEERING | {
    key: direction
    for keys, direction in (
        ("Q Home 7", Direction.UP_LEFT),
        ("E PgUp 9", Direction.UP_RIGHT),
        ("Z End 1", Direction.DOWN_LEFT),
        ("C PgDn 3", Direction.DOWN_RIGHT),
        ("8", Direction.UP),
        ("4", Direction.LEFT),
        ("6", Direction.RIGHT),
        ("2", Direction.DOWN),
    )
    for key in keys.split()
}


def _steering(app: App) -> dict[str, Direction]:
    """The keypad, and the letters around W A S D, steer only where diagonal moves are allowed."""
    return _EIGHT_WAY_STEERING if app.mode.level.diagonal else _STEERING


def press(app: App, key: str, repeat: bool) -> None:
    """Run the first command that has this key and applies, or else steer.

    `key` is spelled as menus show it: "Ctrl+S", "Left", "1".
    """
    commands = (c for c in COMMANDS.values() if key in c.keys.split() and c.applies(app))
    if command := next(commands, None):
        if command.repeats or not repeat:
            command.run(app)
    elif key in _steering(app) and not app.waiting:
        app.mode.press(_steering(app)[key], repeat)
    elif key == SWALLOWED:
        app.set_status(
            Phrase("Switch the input method to English, so that the keys reach the game.")
        )


def release(app: App, key: str, still_down: set[str]) -> None:
    """Each direction has several keys, and is held until all are up."""
    steering = _steering(app)
    if key in steering and steering[key] not in map(steering.get, still_down):
        app.mode.release(steering[key])
