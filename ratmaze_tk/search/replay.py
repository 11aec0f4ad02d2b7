"""A search that can be stepped forwards and back, for the animation."""

from array import array
from bisect import bisect_left, insort
from collections.abc import Hashable, Sequence
from itertools import islice
from typing import Any

from ratmaze_tk.i18n import Phrase, tr
from ratmaze_tk.model.direction import MOVE_BY_OFFSET
from ratmaze_tk.model.maze import Cell, Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.search.algorithms import QUEUE, Algorithm
from ratmaze_tk.search.events import Advance, CountRoute, Outcome, Step
from ratmaze_tk.search.graph import GridGraph, MazeGraph, as_graph

_SPAN = 1 << 32  # more than any step's index
_NO_MOVE = "\0"  # into the first node of a path, or a turn spent waiting


class _CellIds:
    """Numbers the nodes of a grid. A cell's number is its index, so nothing is stored."""

    def __init__(self, maze: Maze) -> None:
        self._cols = maze.cols
        self.cell_indexes: Sequence[int] = range(len(maze.cells))

    def id_of(self, node: Cell) -> int:
        return node[0] * self._cols + node[1]

    def node(self, node_id: int) -> Cell:
        return divmod(node_id, self._cols)


class _NodeIds:
    """Numbers the nodes of any graph as they appear, and keeps the index of each one's cell."""

    def __init__(self, graph: MazeGraph[Any]) -> None:
        self._graph = graph
        self._ids: dict[Hashable, int] = {}
        self._nodes: list[Hashable] = []
        self.cell_indexes = array("i")

    def id_of(self, node: Hashable) -> int:
        if node not in self._ids:
            self._ids[node] = len(self._nodes)
            self._nodes.append(node)
            self.cell_indexes.append(self._graph.maze.index(self._graph.cell(node)))
        return self._ids[node]

    def node(self, node_id: int) -> Hashable:
        return self._nodes[node_id]


class _StepLog:
    """The steps made so far, in columns: 13 bytes a step, where an object would take 300."""

    def __init__(self, graph: MazeGraph[Any]) -> None:
        self.ids = _CellIds(graph.maze) if isinstance(graph, GridGraph) else _NodeIds(graph)
        self._codes: dict[type[Step[Any]], int] = {}
        self.kinds: list[type[Step[Any]]] = []
        self.codes = bytearray()  # for each step, the index of its class in `kinds`
        self.nodes, self.ats, self.numbers = array("i"), array("i"), array("i")

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, index: int) -> Step[Any]:
        node, at = self.ids.node(self.nodes[index]), self.ats[index]
        kind = self.kinds[self.codes[index]]
        return kind(node, None if at < 0 else self.ids.node(at), self.numbers[index])

    def append(self, step: Step[Any]) -> None:
        if (kind := type(step)) not in self._codes:
            self._codes[kind] = len(self.kinds)
            self.kinds.append(kind)
        self.codes.append(self._codes[kind])
        self.nodes.append(self.ids.id_of(step.node))
        self.ats.append(-1 if step.at is None else self.ids.id_of(step.at))
        self.numbers.append(step.number)


class Replay:
    """The state of a search after `position` steps. Its outcome counts as the last step.

    `marks` has a Mark for each cell of the maze. Where nodes share a cell, the latest step decides.
    """

    def __init__(self, board: Maze | MazeGraph[Any], algorithm: Algorithm) -> None:
        self.graph = as_graph(board)
        self.maze = self.graph.maze
        self.algorithm = algorithm
        self.position = 0
        self.marks = bytearray(len(self.maze.cells))
        self.routes_found = 0
        self._search = algorithm.steps(self.graph)
        self._log = _StepLog(self.graph)
        self._cell_indexes = self._log.ids.cell_indexes
        self._last_sentence: Phrase | None = None
        self._answer: Route | None = None
        self._oldest_first = algorithm.container is QUEUE
        self._frontier = array("q")  # of _rank()s, sorted: the next to be taken is last
        self._path = bytearray()  # the move into each node of the stack, if that is a path
        self._old_marks = bytearray()  # these two let steps be undone
        self._taken = array("q")

    @property
    def known(self) -> int:
        """The steps made so far, shown or not."""
        return len(self._log) + self.complete

    @property
    def complete(self) -> bool:
        """Whether the search has ended, so that `known` is its total."""
        return self._last_sentence is not None

    def look_ahead(self, steps: int) -> None:
        """Make that many more steps known, without moving."""
        for event in islice(self._search, max(steps, 0)):
            if isinstance(event, Outcome):
                self._last_sentence = event.sentence
                is_grid = isinstance(self.graph, GridGraph)  # then spare a copy of a long path
                self._answer = (event if is_grid else event.on_cells(self.graph.cell)).route
                self._search = iter(())  # frees the search's own tables
            else:
                self._log.append(event)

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
    def step(self) -> Step[Any] | None:
        """The latest step, as the search yielded it. None before the first, and at the end."""
        return self._log[self.position - 1] if 0 < self.position <= len(self._log) else None

    @property
    def current(self) -> Cell | None:
        """The cell where the search stands, while there is a `step`."""
        step = self.step
        return self.graph.cell(step.current) if step else None

    @property
    def sentence(self) -> Phrase:
        """What the latest step did."""
        if step := self.step:
            return step.on_cells(self.graph.cell).sentence
        if self.position and self._last_sentence:
            return self._last_sentence
        return Phrase("The search has not begun.")

    @property
    def route(self) -> Route | None:
        """The answer at the end. Before that, the path on the stack, if the search keeps one."""
        if self.position > len(self._log):
            return self._answer
        if not self._path:
            return None
        return Route(self.graph.cell(self.graph.start), self._path.decode().replace(_NO_MOVE, ""))

    @property
    def frontier_size(self) -> int:
        return len(self._frontier)

    def frontier(self, limit: int) -> list[str]:
        """The first entries of the queue, stack or heap: the next to be taken comes first."""
        log, ranks = self._log, list(islice(reversed(self._frontier), limit))
        if self.position < len(log) and log[self.position].frontier_change < 0:
            # Only the search knows how its heap breaks ties.
            first = self._frontier[self._find_entry(log.nodes[self.position])]
            ranks = [first, *(rank for rank in ranks if rank != first)][:limit]
        puts = (log[self._put_by(rank)] for rank in ranks)
        return [
            tr(put.entry.text, cell=self.graph.cell(put.node), number=put.number) for put in puts
        ]

    def _rank(self, index: int) -> int:
        """The sort key of the entry that a step put: by age, or by priority and then by age."""
        return -index if self._oldest_first else index - self._log.numbers[index] * _SPAN

    def _put_by(self, rank: int) -> int:
        """The index of the step that put an entry: the inverse of `_rank`."""
        return -rank if self._oldest_first else rank % _SPAN

    def _find_entry(self, node_id: int) -> int:
        """Where in `_frontier` a node's best entry is. It is nearly always the last."""
        frontier, nodes = self._frontier, self._log.nodes
        place = len(frontier) - 1
        while place >= 0:
            if nodes[self._put_by(frontier[place])] == node_id:
                return place
            place -= 1
        raise ValueError(f"{self._log.ids.node(node_id)} is taken, but is not in the frontier")

    def _do(self, index: int) -> None:
        kind, node_id = self._log.kinds[self._log.codes[index]], self._log.nodes[index]
        cell = self._cell_indexes[node_id]
        self._old_marks.append(self.marks[cell])
        if kind.mark is not None:
            self.marks[cell] = kind.mark
        if kind.frontier_change > 0:
            self._insert(self._rank(index), index)
        elif kind.frontier_change < 0:
            self._taken.append(self._frontier.pop(self._find_entry(node_id)))
            del self._path[-1:]
        elif kind is CountRoute:
            self.routes_found += 1

    def _undo(self, index: int) -> None:
        kind = self._log.kinds[self._log.codes[index]]
        self.marks[self._cell_indexes[self._log.nodes[index]]] = self._old_marks.pop()
        if kind.frontier_change > 0:
            del self._frontier[bisect_left(self._frontier, self._rank(index))]
            del self._path[-1:]
        elif kind.frontier_change < 0:
            rank = self._taken.pop()
            self._insert(rank, self._put_by(rank))
        elif kind is CountRoute:
            self.routes_found -= 1

    def _insert(self, rank: int, index: int) -> None:
        """Add the entry that the step at `index` put."""
        log = self._log
        if log.kinds[log.codes[index]] is Advance:
            below = self._put_by(self._frontier[-1]) if self._frontier else index
            cells, cols = self._cell_indexes, self.maze.cols
            to, since = cells[log.nodes[index]], cells[log.nodes[below]]
            offset = to // cols - since // cols, to % cols - since % cols
            self._path.append(ord(MOVE_BY_OFFSET.get(offset, _NO_MOVE)))
        insort(self._frontier, rank)
