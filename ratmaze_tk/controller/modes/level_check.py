"""Solves a level again after each edit, so that its maker sees what the edit did."""

from functools import partial
from typing import NamedTuple

from ratmaze_tk.controller import wording
from ratmaze_tk.controller.tasks import NewTask, is_small
from ratmaze_tk.i18n import Phrase, Plural
from ratmaze_tk.model.level import Level, Thing
from ratmaze_tk.model.route import Route

_QUICK_STATES = 1_000  # about a frame's worth


class Assessment(NamedTuple):
    """A sentence on a level, with its best route if it has one, and labelled figures."""

    text: Phrase
    route: Route | None = None
    figures: tuple[tuple[Phrase, Phrase], ...] = ()


class LevelCheck:
    """Assesses the latest level. One check runs at a time, and a stale answer is dropped."""

    def __init__(self, new_task: NewTask) -> None:
        self._task = new_task(self._receive)
        self._latest: Level | None = None
        self._being_checked: Level | None = None
        self.assessment = Assessment(Phrase("Looking for a route…"))

    def update(self, level: Level) -> None:
        if level is self._latest:
            return
        self._latest = level
        if is_small(level.maze) and (assessment := examine(level, _QUICK_STATES)):
            self._task.cancel()
            self.assessment = assessment
            return
        self.assessment = Assessment(Phrase("Looking for a route…"))
        if not self._task.alive:
            self._start(level)

    def _start(self, level: Level) -> None:
        self._being_checked = level
        self._task.compute(partial(examine, level))

    def _receive(self, assessment: Assessment) -> None:
        self._task.cancel()
        if self._latest and self._latest is not self._being_checked:
            self._start(self._latest)
        else:
            self.assessment = assessment


def examine(level: Level, limit: int | None = None) -> Assessment | None:
    """Solve a level. None if that would take more than `limit` states."""
    # None of these is needed to start the window.
    from ratmaze_tk.generators.difficulty import measure_difficulty
    from ratmaze_tk.search import findings, level_solver, shortest

    if level.is_plain:
        route, found = shortest.shortest_route(level.maze), measure_difficulty(level.maze)
        if not (route and found):
            return Assessment(Phrase("The granary cannot be reached."))
        text = Phrase("The granary is {steps} away.", steps=wording.steps(route.steps))
        grade = Phrase("{grade} ({score:,})", grade=found.grade.label, score=found.score)
        return Assessment(text, route, ((Phrase("Difficulty"), grade),))
    try:
        best = level_solver.best_solution(level, limit=limit or level_solver.STATE_LIMIT)
    except level_solver.TooManyStatesError as error:
        return None if limit else Assessment(error.message)
    if best is None:
        return Assessment(Phrase("This level cannot be won."))
    turns = len(best.moves)
    length = wording.steps(turns)
    if level.cells_with(Thing.CAT):
        length = Plural("{n:,} move", "{n:,} moves", turns)
    text = Phrase("The best solution takes {length}.", length=length)
    if best.cost != turns:
        text = Phrase(
            "The best solution takes {length}, and costs {cost:,}.", length=length, cost=best.cost
        )
    return Assessment(text, findings.without_waits(best))
