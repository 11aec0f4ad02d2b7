"""Each search in a few lines, for a class to follow. A line is lit by the events that it causes.

A test holds these to the generators: each `yield` lights one line, and in the same order.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.search import events
from ratmaze_tk.search.events import Outcome, Put, Step, Take


class Cue(Enum):
    """The events that light a line but are no class of step."""

    ROOT = auto()  # a node with no parent joins the frontier
    FOUND = auto()
    ENDED = auto()  # with no path to give


class CodeLine:
    """A line's depth of indentation, its text, and the cue or class of step that lights it."""

    def __init__(self, depth: int, text: Phrase, cue: Cue | type[Step[Any]] | None = None) -> None:
        self.depth, self.text, self.cue = depth, text, cue

    def __str__(self) -> str:
        return "  " * self.depth + str(self.text)


Code = tuple[CodeLine, ...]


def lit_line(code: Code, event: Step[Any] | Outcome[Any]) -> int:
    """The index of the line that caused an event: the first whose cue it is."""
    cues: tuple[object, ...] = type(event).__mro__
    if isinstance(event, Outcome):
        cues = (Cue.FOUND if event.path else Cue.ENDED,)
    elif isinstance(event, Put) and event.at is None:
        cues = (Cue.ROOT,)
    return next(index for index, line in enumerate(code) if line.cue in cues)


_WHILE_QUEUE = CodeLine(0, Phrase("while the queue is not empty:"))
_WHILE_STACK = CodeLine(0, Phrase("while the stack is not empty:"))
_WHILE_HEAP = CodeLine(0, Phrase("while the heap is not empty:"))
_DEQUEUE = CodeLine(1, Phrase("p = dequeue"), Take)
_IF_GOAL = CodeLine(1, Phrase("if p is the goal: trace back"), Cue.FOUND)
_FOR_UNMARKED = CodeLine(1, Phrase("for each unmarked neighbour q:"))
_ENQUEUE = CodeLine(2, Phrase("mark q, enqueue q"), Put)
_PUSH_START = CodeLine(0, Phrase("mark the start, push it"), Cue.ROOT)
_IF_NEIGHBOUR = CodeLine(1, Phrase("if top has unmarked neighbour q:"))
_PUSH = CodeLine(2, Phrase("mark q, push q"), Put)
_NO_ROUTE = CodeLine(0, Phrase("there is no route"), Cue.ENDED)
_GIVE_UP = CodeLine(0, Phrase("give up"), Cue.ENDED)


def _cheapest_first(start: Phrase, pop: Phrase, push: Phrase) -> Code:
    return (
        CodeLine(0, start, Cue.ROOT),
        _WHILE_HEAP,
        CodeLine(1, Phrase("drop stale entries from the top"), events.PopStale),
        CodeLine(1, pop, Take),
        _IF_GOAL,
        CodeLine(1, Phrase("for each q with g[p]+cost < g[q]:")),
        CodeLine(2, push, Put),
        _NO_ROUTE,
    )


PSEUDOCODE: Mapping[str, Code] = {
    "bfs": (
        CodeLine(0, Phrase("mark the start, enqueue it"), Cue.ROOT),
        _WHILE_QUEUE,
        _DEQUEUE,
        _IF_GOAL,
        _FOR_UNMARKED,
        _ENQUEUE,
        _NO_ROUTE,
    ),
    "dfs": (
        _PUSH_START,
        _WHILE_STACK,
        CodeLine(1, Phrase("if top is the goal: done"), Cue.FOUND),
        _IF_NEIGHBOUR,
        _PUSH,
        CodeLine(1, Phrase("else: pop, and keep its mark"), events.Retreat),
        _NO_ROUTE,
    ),
    "greedy": (
        CodeLine(0, Phrase("mark the start, insert it"), Cue.ROOT),
        _WHILE_HEAP,
        CodeLine(1, Phrase("p = take the lowest h"), Take),
        _IF_GOAL,
        _FOR_UNMARKED,
        CodeLine(2, Phrase("mark q, insert q by h(q)"), Put),
        _NO_ROUTE,
    ),
    "dijkstra": _cheapest_first(
        Phrase("g[start] = 0, insert it"),
        Phrase("p = take the lowest g"),
        Phrase("lower g[q], insert q by g[q]"),
    ),
    "astar": _cheapest_first(
        Phrase("g[start] = 0, insert it"),
        Phrase("p = take the lowest f = g + h"),
        Phrase("lower g[q], insert q by f(q)"),
    ),
    "bidirectional": (
        CodeLine(0, Phrase("mark and enqueue both ends"), Cue.ROOT),
        CodeLine(0, Phrase("while both sides have entries:")),
        _DEQUEUE,
        CodeLine(1, Phrase("if p meets the other side: done"), Cue.FOUND),
        _FOR_UNMARKED,
        _ENQUEUE,
        _NO_ROUTE,
    ),
    "wall-follower": (
        CodeLine(0, Phrase("push the start"), Cue.ROOT),
        CodeLine(0, Phrase("for each p along the left wall:")),
        CodeLine(1, Phrase("if p is not on the stack: push p"), Put),
        CodeLine(1, Phrase("else: pop until p is on top"), events.Unwind),
        CodeLine(1, Phrase("if p is the goal: done"), Cue.FOUND),
        _GIVE_UP,
    ),
    "dead-end": (
        CodeLine(0, Phrase("push every dead end"), Cue.ROOT),
        _WHILE_STACK,
        CodeLine(1, Phrase("p = pop, fill p in"), events.FillDeadEnd),
        CodeLine(1, Phrase("push any new dead end beside p"), Put),
        CodeLine(0, Phrase("follow the road from the start:"), events.Follow),
        CodeLine(1, Phrase("if it forks or ends: give up"), Cue.ENDED),
        CodeLine(1, Phrase("if it reaches the goal: done"), Cue.FOUND),
    ),
    "all-routes": (
        _PUSH_START,
        _WHILE_STACK,
        CodeLine(1, Phrase("if top has an untried way to q:")),
        _PUSH,
        CodeLine(2, Phrase("if q is the goal: count a route"), events.CountRoute),
        CodeLine(1, Phrase("else: pop, and clear its mark"), events.Unmark),
        CodeLine(0, Phrase("give the count"), Cue.ENDED),
    ),
}
"""By the algorithm's name."""
