"""Turns key presses into steps: a tap is one cell, and a held key runs at a steady pace."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from ratmaze_tk.model.direction import MOVE_BY_OFFSET, Cell, Direction

STEP_TIME = 1 / 12
HOLD_DELAY = 0.15
TURN_BUFFER = 0.15
LONGEST_CATCH_UP = 0.25  # after a stall the rat carries on; it does not leap

CanMove = Callable[[Cell, Direction], bool]
"""Whether the rat, as it is now, could make a move from a cell."""


class Pace(NamedTuple):
    """How long a key or a button is held before the rat runs, and the time of each running step."""

    delay: float
    step: float


RUNNING_PACE = Pace(HOLD_DELAY, STEP_TIME)
PUZZLE_PACE = Pace(0.4, 0.22)  # slow enough to see the cat answer, and to make no move by accident


class PacedInput:
    """Keeps the moment of the next step, for the keys or for the pointer."""

    def __init__(self, can_move: CanMove, pace: Pace, next_step: float) -> None:
        self._can_move = can_move
        self._pace = pace
        self._next_step = next_step

    def step_due(self, now: float) -> float | None:
        """The moment of the next step, if it has come."""
        if self._next_step < now - LONGEST_CATCH_UP:
            self._next_step = now
        return self._next_step if self._next_step <= now else None

    def hold_back(self, until: float) -> None:
        """Take no step before that moment."""
        self._next_step = max(self._next_step, until)


class KeyInput(PacedInput):
    """The keys that are down, and when the running rat takes its next step."""

    def __init__(self, can_move: CanMove, pace: Pace) -> None:
        super().__init__(can_move, pace, next_step=inf)
        self._pressed_at: dict[Direction, float] = {}  # oldest first
        self._held: set[Direction] = set()
        self._early_turn: Direction | None = None
        self._heading: Direction | None = None  # None unless the rat is running
        self._stepped_at = -inf

    @property
    def has_wishes(self) -> bool:
        return bool(self._held or self._early_turn)

    def press(self, direction: Direction, rat: Cell, now: float) -> bool:
        """Note a key going down. False if it is an early turn, kept for the next opening."""
        self._pressed_at.pop(direction, None)
        self._pressed_at[direction] = now
        self._held.add(direction)
        blocked = not self._can_move(rat, direction)
        if blocked and (self._heading or self._held != {direction}):
            self._early_turn = direction
            return False
        self._early_turn = self._heading = None
        self._stepped_at = now
        self._next_step = now + self._pace.delay
        return True

    def release(self, direction: Direction) -> None:
        self._held.discard(direction)

    def keep_holding(self, direction: Direction) -> None:
        """The system repeated a key, so the release just before it was not real."""
        if direction in self._pressed_at:
            self._held.add(direction)

    def step(self, rat: Cell) -> Direction | None:
        """Take the step that is due. None if no key is held, or all lead into walls."""
        when = self._next_step
        turn = self._early_turn
        if turn and self._stepped_at > self._pressed_at[turn] + TURN_BUFFER:
            turn = None
        keys = self._running_keys(when)
        choices = [turn, _between(keys), *keys, self._coasting(rat, turn)]
        self._heading = next((way for way in choices if way and self._can_move(rat, way)), None)
        self._early_turn = None if self._heading in (turn, None) else turn
        self._stepped_at = when
        self._next_step = when + self._pace.step
        return self._heading

    def _running_keys(self, when: float) -> list[Direction]:
        """Keys held past the delay, newest first, less any that would undo a newer one's step."""
        keys: list[Direction] = []
        for key, since in reversed(self._pressed_at.items()):
            opposed = key.opposite in keys
            if key in self._held and when >= since + self._pace.delay and not opposed:
                keys.append(key)
        return keys

    def _coasting(self, rat: Cell, turn: Direction | None) -> Direction | None:
        """A player who lets go and turns one cell early still makes the corner."""
        if turn and self._heading and self._can_move(self._heading.step(rat), turn):
            return self._heading
        return None


def _between(keys: list[Direction]) -> Direction | None:
    """The diagonal that two keys point to together. Only a level with eight moves allows it."""
    offset = sum(key.offset[0] for key in keys), sum(key.offset[1] for key in keys)
    return Direction(MOVE_BY_OFFSET[offset]) if all(abs(part) == 1 for part in offset) else None
