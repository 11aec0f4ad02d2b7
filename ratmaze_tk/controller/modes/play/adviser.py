"""What the solver tells a player: the best solution, a hint, and whether they can still win."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ratmaze_tk.controller.tasks import NewTask, is_small
from ratmaze_tk.model.direction import WAIT
from ratmaze_tk.model.level import KEY_FOR, Level
from ratmaze_tk.model.route import Route
from ratmaze_tk.model.rules import State, initial_state
from ratmaze_tk.search.shortest import shortest_route

# Within all three, a search is over in about a frame. Anything else goes to a process.
_QUICK_CELLS = 700
_QUICK_PICKUPS = 6
_QUICK_STATES = 2_000


class Advice(NamedTuple):
    """The cheapest way to win from a state. `moves` is None if there is none, or none is known."""

    state: State
    moves: str | None
    cost: int = 0
    known: bool = True  # False if the solver passed its limit

    @property
    def hopeless(self) -> bool:
        return self.known and self.moves is None

    def route(self, turns: int | None = None) -> Route:
        """Where its first turns take the rat."""
        return Route(self.state.rat, (self.moves or "")[:turns].replace(WAIT, ""))


class Adviser:
    """Answers one question at a time: at once if that is quick, and otherwise from a process."""

    def __init__(
        self, level: Level, new_task: NewTask, receive: Callable[[Advice], object]
    ) -> None:
        self._level = level
        self._receive = receive
        self._task = new_task(receive)

    def ask(self, state: State, at_once: bool = False) -> None:
        """`at_once` is for a level that is known to be quick to solve."""
        level = self._level
        quick = at_once or (_is_maze(level) and is_small(level.maze))
        if not quick and _is_modest(level, state):
            advice = advise(level, state, _QUICK_STATES)
            if advice.known:
                self.cancel()
                self._receive(advice)
                return
        self._task.compute(partial(advise, level, state), quick)

    def cancel(self) -> None:
        self._task.cancel()


def advise(level: Level, state: State | None = None, limit: int | None = None) -> Advice:
    """Solve a level from a state, or from its start. `limit` replaces the solver's own."""
    state = state or initial_state(level)
    if _is_maze(level):
        route = shortest_route(replace(level.maze, start=state.rat), level.directions)
        return Advice(state, route.moves, route.steps) if route else Advice(state, None)

    from ratmaze_tk.search import level_solver  # the classic game starts without it

    try:
        best = level_solver.best_solution(level, state, limit=limit or level_solver.STATE_LIMIT)
    except level_solver.TooManyStatesError:
        return Advice(state, None, known=False)
    return Advice(state, best.moves, best.cost) if best else Advice(state, None)


def _is_maze(level: Level) -> bool:
    return not (level.costs or level.items)


def _is_modest(level: Level, state: State) -> bool:
    pickups = len(state.crumbs) + sum(thing in KEY_FOR.values() for _, thing in level.items)
    return len(level.maze.cells) <= _QUICK_CELLS and pickups <= _QUICK_PICKUPS
