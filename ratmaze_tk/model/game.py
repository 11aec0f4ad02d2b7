"""A game against the clock. Time is an argument, and every action returns a new Game."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from ratmaze_tk.model.direction import Direction
from ratmaze_tk.model.level import Level
from ratmaze_tk.model.maze import Cell, Maze
from ratmaze_tk.model.par import TimeLimits
from ratmaze_tk.model.route import Route
from ratmaze_tk.model.rules import State, apply_move, initial_state, is_won

COUNTDOWN = 3.0
HINT_COST = 2.0


class Phase(Enum):
    """Where a game stands. The clock runs during COUNTDOWN and RUNNING only."""

    COUNTDOWN = auto()
    RUNNING = auto()
    PAUSED = auto()
    LEVEL_UP = auto()
    WON = auto()
    TIMED_OUT = auto()
    GIVEN_UP = auto()


@dataclass(frozen=True)
class Game:
    """A level being played against the clock, once for each time limit."""

    level: Level
    time_limits: TimeLimits
    level_number: int  # from 1: the classic game plays one Level six times
    phase: Phase
    zero: float  # the moment at which this level's clock reads 0
    state: State
    stopped_at: float = 0.0  # what the clock read when it last stopped
    moves: str = ""
    times: tuple[float, ...] = ()  # what the clock read at each move
    hints: int = 0

    @classmethod
    def begin(
        cls, level: Level, time_limits: TimeLimits, now: float, countdown: float = COUNTDOWN
    ) -> "Game":
        return cls(
            level, time_limits, 1, Phase.COUNTDOWN, now + countdown, initial_state(level)
        ).at(now)

    @property
    def maze(self) -> Maze:
        return self.level.maze

    @property
    def rat(self) -> Cell:
        return self.state.rat

    @property
    def limit(self) -> float:
        return self.time_limits[self.level_number - 1]

    @property
    def ticking(self) -> bool:
        return self.phase in (Phase.COUNTDOWN, Phase.RUNNING)

    @property
    def arrived(self) -> bool:
        return self.phase in (Phase.LEVEL_UP, Phase.WON)

    @property
    def over(self) -> bool:
        return self.phase in (Phase.WON, Phase.TIMED_OUT, Phase.GIVEN_UP)

    @property
    def walk(self) -> Route:
        """Where the rat has been in this level."""
        return Route(self.maze.start, self.moves)

    def elapsed(self, now: float) -> float:
        """What the clock reads. It is negative during the countdown."""
        return min(now - self.zero, self.limit) if self.ticking else self.stopped_at

    def time_left(self, now: float) -> float:
        return self.limit - max(self.elapsed(now), 0)

    def at(self, now: float) -> "Game":
        """The game once time has moved on to `now`."""
        if self.ticking and self.elapsed(now) >= self.limit:
            return self._stop(Phase.TIMED_OUT, now)
        if self.phase is Phase.COUNTDOWN and now >= self.zero:
            return replace(self, phase=Phase.RUNNING)
        return self

    def move(self, direction: Direction, now: float) -> "Game":
        game, state = self.at(now), apply_move(self.level, self.state, direction)
        if game.phase is not Phase.RUNNING or state is None:
            return game
        moves, times = self.moves + direction.value, (*self.times, max(game.elapsed(now), 0))
        game = replace(game, state=state, moves=moves, times=times)
        if not is_won(self.level, state):
            return game
        return game._stop(
            Phase.WON if self.level_number == len(self.time_limits) else Phase.LEVEL_UP, now
        )

    def next_level(self, now: float) -> "Game":
        """The rat returns to the start, and the clock restarts at once."""
        if self.phase is not Phase.LEVEL_UP:
            return self
        number, state = self.level_number + 1, initial_state(self.level)
        return Game(self.level, self.time_limits, number, Phase.RUNNING, now, state)

    def pause(self, now: float) -> "Game":
        game = self.at(now)
        return game._stop(Phase.PAUSED, now) if game.ticking else game

    def resume(self, now: float) -> "Game":
        if self.phase is not Phase.PAUSED:
            return self
        return replace(self, phase=Phase.COUNTDOWN, zero=now - self.stopped_at).at(now)

    def pay_for_hint(self, now: float) -> "Game":
        return replace(self, zero=self.zero - HINT_COST, hints=self.hints + 1).at(now)

    def give_up(self, now: float) -> "Game":
        game = self.at(now)
        return game if game.over else game._stop(Phase.GIVEN_UP, now)

    def _stop(self, phase: Phase, now: float) -> "Game":
        return replace(self, phase=phase, stopped_at=self.elapsed(now))
