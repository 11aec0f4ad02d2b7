"""A game being played: feeds it keys and time, and knows where the rat is between two cells."""

from bisect import bisect_right
from collections.abc import Callable
from math import inf, pi, sin

from ratmaze_tk.model.direction import Direction
from ratmaze_tk.model.game import Game, Phase
from ratmaze_tk.model.key_input import STEP_TIME, KeyInput
from ratmaze_tk.model.maze import Cell
from ratmaze_tk.model.route import Route
from ratmaze_tk.render.scene import Sprite, SpriteKind
from ratmaze_tk.storage.records import Run

_HEAD_START = 0.015  # a tap's glide is already under way in the frame that answers the key
_BUMP_TIME = 0.14
_BUMP_DEPTH = 0.2


class Runner:
    """A game, the keys that steer it, and the rat's last move or bump."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.key_input = KeyInput(game.maze)
        self._facing = Direction.RIGHT
        self._moved_at = self._bumped_at = -inf

    def apply(self, rule: Callable[[Game, float], Game], now: float) -> None:
        """Take one of the game's actions, such as Game.pause."""
        self.game = rule(self.game, now)

    def press(self, direction: Direction, now: float) -> None:
        self.advance(now)
        at_once = self.key_input.press(direction, self.game.rat, now)
        if at_once and self.game.phase is Phase.RUNNING:
            self._move(direction, now, now - _HEAD_START)

    def release(self, direction: Direction, now: float) -> None:
        self.advance(now)
        self.key_input.release(direction)

    def advance(self, now: float) -> None:
        """Take the running steps that have fallen due, each at its own moment."""
        while (when := self.key_input.step_due(now)) is not None:
            direction = self.key_input.step(self.game.rat)
            if direction and when >= self.game.zero and self.game.ticking:
                self._move(direction, when, when)
        self.game = self.game.at(now)

    def let_go(self) -> None:
        self.key_input = KeyInput(self.game.maze)

    def resting(self, now: float) -> bool:
        still = now - max(self._moved_at, self._bumped_at) > _BUMP_TIME
        return still and not self.key_input.has_wishes

    def sprite(self, now: float, motion: bool) -> Sprite:
        """Where to draw the rat. The glide only trails its true cell, so it never delays input."""
        game = self.game
        if not motion:
            return Sprite(SpriteKind.RAT, game.rat, self._facing)
        if game.moves and now - self._moved_at < STEP_TIME:
            return _gliding(game.rat, self._facing, now - self._moved_at, len(game.moves))
        bump = min((now - self._bumped_at) / _BUMP_TIME, 1)
        return _ahead(game.rat, self._facing, _BUMP_DEPTH * sin(pi * bump) if bump < 1 else 0)

    def _move(self, direction: Direction, now: float, shown_from: float) -> None:
        before, self.game = self.game.rat, self.game.move(direction, now)
        self._facing = direction
        if self.game.rat == before:
            self._moved_at, self._bumped_at = -inf, shown_from
        else:
            self._moved_at, self._bumped_at = shown_from, -inf


def ghost_sprite(run: Run, start: Cell, elapsed: float, motion: bool) -> Sprite:
    """Where a recorded run was when its clock read `elapsed`."""
    made = bisect_right(run.times, elapsed)
    if not made:
        return Sprite(SpriteKind.GHOST, start)
    cell, facing = Route(start, run.moves[:made]).end, Direction(run.moves[made - 1])
    since_move = elapsed - run.times[made - 1] if motion else inf
    return _gliding(cell, facing, since_move, 0)._replace(kind=SpriteKind.GHOST)


def _gliding(cell: Cell, facing: Direction, since_move: float, steps: int) -> Sprite:
    return _ahead(cell, facing, min(since_move / STEP_TIME, 1) - 1, steps % 2)


def _ahead(cell: Cell, facing: Direction, distance: float, stride: int = 0) -> Sprite:
    down, right = facing.offset
    return Sprite(
        SpriteKind.RAT, (cell[0] + down * distance, cell[1] + right * distance), facing, stride
    )
