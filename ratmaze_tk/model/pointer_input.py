"""Turns a mouse or a finger into steps. It only ever heads for the pointer: it finds no route."""

from math import inf

from ratmaze_tk.model.direction import MOVE_BY_OFFSET, Cell, Direction, Directions
from ratmaze_tk.model.key_input import CanMove, Pace, PacedInput

TAP_TIME = 0.4  # a press that ends sooner is a tap


class PointerInput(PacedInput):
    """A tap in a straight line sends the rat to that cell. A held pointer draws it nearer.

    A tap in line with where the rat is already bound is queued, so corners can be tapped ahead.
    """

    def __init__(self, can_move: CanMove, pace: Pace, directions: Directions) -> None:
        super().__init__(can_move, pace, next_step=-inf)
        self._directions = directions
        self._stops: list[Cell] = []
        self._held: Cell | None = None
        self._pressed_at = -inf

    @property
    def has_wishes(self) -> bool:
        return bool(self._stops or self._held)

    def press(self, cell: Cell, rat: Cell, now: float) -> None:
        if not self.has_wishes:
            self.hold_back(now)
        if self._stops[-1:] != [cell]:  # a double click is one tap
            if self._stops and self._line(self._stops[-1], cell):
                self._stops.append(cell)
            else:
                self._stops = [cell] if self._line(rat, cell) else []
        self._held, self._pressed_at = cell, now

    def drag(self, cell: Cell) -> None:
        if self._held:
            self._held = cell

    def release(self, now: float) -> None:
        if self._held and now - self._pressed_at > TAP_TIME:
            self._stops = []
        self._held = None

    def forget(self) -> None:
        """Stop at once: the keys have taken over."""
        self._stops, self._held = [], None

    def step_due(self, now: float) -> float | None:
        """The moment of the next step, if one is wanted and it has come."""
        return super().step_due(now) if self.has_wishes else None

    def step(self, rat: Cell) -> Direction | None:
        """Take the step that is due. None if the rat is there, or a wall is in the way."""
        holding = self._next_step >= self._pressed_at + self._pace.delay and self._held
        self._next_step += self._pace.step
        if self._stops[:1] == [rat]:
            del self._stops[0]
        if holding and self._stops[-1:] != [holding]:
            self._stops = []  # the pointer has moved on
        if self._stops:
            way = self._line(rat, self._stops[0])
            if way and self._can_move(rat, way):
                return way
            self._stops = []
        return self._nearer(rat, holding) if holding else None

    def _line(self, start: Cell, end: Cell) -> Direction | None:
        """The one move that, repeated, leads from `start` to `end`."""
        down, right = end[0] - start[0], end[1] - start[1]
        way = _heading(down, right)
        straight = not down or not right or abs(down) == abs(right)
        return way if straight and way in self._directions else None

    def _nearer(self, rat: Cell, pointer: Cell) -> Direction | None:
        """A move that closes the gap: diagonally, else along its longer side, else its shorter."""
        down, right = pointer[0] - rat[0], pointer[1] - rat[1]
        ways = [_heading(down, 0), _heading(0, right)]
        ways = [_heading(down, right), *(ways if abs(down) > abs(right) else reversed(ways))]
        return next((way for way in ways if way and self._can_move(rat, way)), None)


def _heading(down: int, right: int) -> Direction | None:
    move = MOVE_BY_OFFSET.get(((down > 0) - (down < 0), (right > 0) - (right < 0)))
    return Direction(move) if move else None
