"""What a search can do in one step. The animation, the trace and the tests all read these."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar

from ratmaze_tk.i18n import Phrase, Plural
from ratmaze_tk.model.maze import Cell
from ratmaze_tk.model.route import Route


class Mark(IntEnum):
    """What a search has done with a cell so far."""

    NONE = 0
    FRONTIER = 1  # waiting in the queue, stack or heap
    VISITED = 2
    ABANDONED = 3  # backtracked from, or filled in


@dataclass
class Step:
    """Something done to `cell`. The search stands on that cell, unless `at` names another."""

    cell: Cell
    at: Cell | None = None
    number: int = 0  # a place in the heap's order, or the routes found so far

    says: ClassVar[Phrase]
    mark: ClassVar[Mark | None] = None  # what the cell becomes
    change: ClassVar[int] = 0  # +1 puts the cell in the frontier, -1 takes out the next in line
    entry: ClassVar[Phrase] = Phrase("{cell}")  # how a cell that is put there is listed

    @property
    def sentence(self) -> Phrase:
        return Phrase(self.says.text, cell=self.cell, at=self.at, number=self.number)


class Put(Step):
    mark, change = Mark.FRONTIER, +1


class Take(Step):
    mark, change = Mark.VISITED, -1


class Abandon(Step):
    mark, change = Mark.ABANDONED, -1


class Enqueue(Put):
    says = Phrase("Put {cell} at the back of the queue.")


class EnqueueFromGoal(Put):
    says = Phrase("Put {cell} at the back of the queue, for the search from the granary.")
    entry = Phrase("{cell}  from the granary")


class Dequeue(Take):
    says = Phrase("Take {cell} from the front of the queue, and look at its neighbours.")


class PushGuess(Put):
    says = Phrase("Put {cell} in the heap with h = {number}, the steps left if nothing is wall.")
    entry = Phrase("{cell}  h = {number}")


class PushTotal(Put):
    says = Phrase("Put {cell} in the heap with f = {number}, the steps so far plus the guess.")
    entry = Phrase("{cell}  f = {number}")


class PopBest(Take):
    says = Phrase("Take {cell} from the heap: its score, {number}, is the lowest.")


class PopStale(Take):
    says = Phrase("Take {cell} from the heap and drop it: a shorter way to it was found.")


class Advance(Put):
    says = Phrase("Step to {cell}, and push it on the stack.")


class Retreat(Abandon):
    says = Phrase("Nothing is left to try at {cell}: pop it from the stack and go back.")


class CountRoute(Step):
    says = Phrase("The stack reaches the granary: this is route {number}.")


class Unwind(Abandon):
    says = Phrase("The wall has led back to {at}: pop {cell} from the stack.")


class SpotDeadEnd(Put):
    says = Phrase("{cell} is a dead end: push it on the stack.")


class Fill(Abandon):
    says = Phrase("Pop {cell} from the stack, and fill it in.")


class Follow(Step):
    mark = Mark.VISITED
    says = Phrase("Follow the only road that is left, to {cell}.")


@dataclass(frozen=True)
class Outcome:
    """The last thing that every search yields."""

    sentence: Phrase
    route: Route | None = None


Search = Iterator[Step | Outcome]

NO_ROUTE = Outcome(Phrase("Nothing is left to try: there is no route."))


def found(route: Route) -> Outcome:
    sentence = Plural("Found a route of {n:,} step.", "Found a route of {n:,} steps.", route.steps)
    return Outcome(sentence, route)
