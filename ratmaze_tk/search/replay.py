"""A search that can be wound forwards and back, like a film."""

from array import array
from bisect import bisect_left, insort
from itertools import islice

from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.maze import Cell, Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.search.algorithms import QUEUE, Algorithm
from ratmaze_tk.search.events import Advance, CountRoute, Outcome, Step

_SPAN = 1 << 32  # more than any step's index


class _Log:
    """The steps made so far, in columns: 13 bytes a step, where an object would take 300."""

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._codes: dict[type[Step], int] = {}
        self.kinds: list[type[Step]] = []
        self.codes = bytearray()
        self.cells, self.ats, self.numbers = array("i"), array("i"), array("i")

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: int) -> Step:
        cols = self._maze.cols
        cell, at = divmod(self.cells[index], cols), divmod(self.ats[index], cols)
        return self.kinds[self.codes[index]](cell, at, self.numbers[index])

    def append(self, step: Step) -> None:
        if (kind := type(step)) not in self._codes:
            self._codes[kind] = len(self.kinds)
            self.kinds.append(kind)
        self.codes.append(self._codes[kind])
        self.cells.append(self._maze.index(step.cell))
        self.ats.append(self._maze.index(step.at or step.cell))
        self.numbers.append(step.number)


class Replay:
    """The state of a search after `position` steps. Its outcome counts as the last step."""

    def __init__(self, maze: Maze, algorithm: Algorithm) -> None:
        self.maze = maze
        self.algorithm = algorithm
        self.position = 0
        self.marks = bytearray(len(maze.cells))
        self.routes_found = 0
        self._search = algorithm.search(maze)
        self._log = _Log(maze)
        self._outcome: Outcome | None = None
        self._oldest_first = algorithm.container is QUEUE
        self._frontier = array("q")  # of _rank()s, sorted: the next to be taken is last
        self._path = bytearray()  # the move into each cell of the stack, if that is a path
        self._moves = dict(zip((1, -1, maze.cols, -maze.cols), b"RLDU", strict=True))
        self._old_marks = bytearray()  # these two let steps be undone
        self._taken = array("q")

    @property
    def known(self) -> int:
        """The steps made so far, shown or not."""
        return len(self._log) + self.complete

    @property
    def complete(self) -> bool:
        """Whether the search has ended, so that `known` is its total."""
        return self._outcome is not None

    def look_ahead(self, steps: int) -> None:
        """Make that many more steps known, without moving."""
        for step in islice(self._search, max(steps, 0)):
            if isinstance(step, Outcome):
                self._outcome = step
                self._search = iter(())  # frees the search's own tables
            else:
                self._log.append(step)

    def seek(self, position: int) -> None:
        """Go to a position, or as near to it as there are steps."""
        self.look_ahead(position - self.known)
        position = max(0, min(position, self.known))
        now, wanted = min(self.position, len(self._log)), min(position, len(self._log))
        for index in range(now, wanted):
            self._do(index)
        for index in reversed(range(wanted, now)):
            self._undo(index)
        self.position = position

    @property
    def current(self) -> Cell | None:
        """Where the search stands: nowhere before its first step, or once it has ended."""
        return self._log[self.position - 1].at if 0 < self.position <= len(self._log) else None

    @property
    def sentence(self) -> Phrase:
        """What the latest step did."""
        if outcome := self._shown_outcome():
            return outcome.sentence
        if self.position == 0:
            return Phrase("The search has not begun.")
        return self._log[self.position - 1].sentence

    @property
    def route(self) -> Route | None:
        """The answer at the end. Before that, the path on the stack, if the search keeps one."""
        if outcome := self._shown_outcome():
            return outcome.route
        return Route(self.maze.start, self._path[1:].decode()) if self._path else None

    @property
    def frontier_size(self) -> int:
        return len(self._frontier)

    def frontier(self, limit: int) -> list[str]:
        """The first entries of the queue, stack or heap: the next to be taken comes first."""
        puts = (self._log[self._put_by(rank)] for rank in islice(reversed(self._frontier), limit))
        return [tr(put.entry.text, cell=put.cell, number=put.number) for put in puts]

    def _shown_outcome(self) -> Outcome | None:
        return self._outcome if self.position > len(self._log) else None

    def _rank(self, index: int) -> int:
        """One number that sorts the entry put by that step: lowest priority, then age, wins."""
        return -index if self._oldest_first else index - self._log.numbers[index] * _SPAN

    def _put_by(self, rank: int) -> int:
        return -rank if self._oldest_first else rank % _SPAN

    def _do(self, index: int) -> None:
        kind, cell = self._log.kinds[self._log.codes[index]], self._log.cells[index]
        self._old_marks.append(self.marks[cell])
        if kind.mark is not None:
            self.marks[cell] = kind.mark
        if kind.change > 0:
            self._insert(self._rank(index))
        elif kind.change < 0:
            self._taken.append(self._frontier.pop())
            del self._path[-1:]
        elif kind is CountRoute:
            self.routes_found += 1

    def _undo(self, index: int) -> None:
        kind = self._log.kinds[self._log.codes[index]]
        self.marks[self._log.cells[index]] = self._old_marks.pop()
        if kind.change > 0:
            del self._frontier[bisect_left(self._frontier, self._rank(index))]
            del self._path[-1:]
        elif kind.change < 0:
            self._insert(self._taken.pop())
        elif kind is CountRoute:
            self.routes_found -= 1

    def _insert(self, rank: int) -> None:
        log, index = self._log, self._put_by(rank)
        if log.kinds[log.codes[index]] is Advance:
            below = self._put_by(self._frontier[-1]) if self._frontier else index
            self._path.append(self._moves.get(log.cells[index] - log.cells[below], 0))
        insort(self._frontier, rank)
