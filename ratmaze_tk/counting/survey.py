"""A sweep that keeps its tables can draw a fair random route, and say how busy each cell is."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from ratmaze_tk.counting.order import Plan, draft, polish
from ratmaze_tk.counting.pieces import Link, Piece, pieces
from ratmaze_tk.counting.steps import DONE, FIRST_STATE, Move, Moves
from ratmaze_tk.counting.table import Table
from ratmaze_tk.counting.trimming import GATE, trim
from ratmaze_tk.counting.work import TooHardError, finish
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.search.padded_grid import PaddedGrid

_MOST_JUNCTIONS = 50_000
_MOST_STATES = 2_500_000
_STATES_A_SECOND = 1_000_000
_EVERY_ROUTE = 255


class _Tables:
    """One piece, swept forwards to count each state's pasts and backwards for its futures."""

    def __init__(self, plan: Plan, most_states: int) -> None:
        self.graph = plan.piece.graph
        self.moves = [Moves(step) for step in plan.steps]
        self.states = 0
        self.futures = [{DONE: 1}]
        self.routes_along: dict[Link, int] = defaultdict(int)
        self._look_back(self._pasts(plan, most_states))
        self.count = self.futures[0][FIRST_STATE]

    def _pasts(self, plan: Plan, most_states: int) -> list[dict[int, float]]:
        table, pasts = Table(plan.width, most_states * Table.BYTES_PER_STATE), []
        for moves in self.moves:
            pasts.append(table.counts)
            finish(table.advance(moves))
            self.states += len(table)
            if self.states > most_states:
                raise TooHardError
        return pasts

    def _look_back(self, pasts: list[dict[int, float]]) -> None:
        for moves in reversed(self.moves):
            links = self.graph[moves.step.junction]
            future: dict[int, int] = defaultdict(int)
            for state, count in pasts.pop().items():
                for move, routes in _onward(state, moves, self.futures[-1]):
                    future[state] += routes
                    for exit in move.taken:
                        self.routes_along[links[exit.to]] += int(count) * routes
            self.futures.append(future)
        self.futures.reverse()

    def random_links(self, random: Random) -> Iterator[Link]:
        """Take each move as often as the routes do."""
        state = FIRST_STATE
        for moves, future, later in zip(self.moves, self.futures, self.futures[1:], strict=False):
            number = random.randrange(future[state])
            for move, routes in _onward(state, moves, later):
                if (number := number - routes) < 0:
                    state ^= move.change
                    yield from (self.graph[moves.step.junction][exit.to] for exit in move.taken)
                    break


def _onward(state: int, moves: Moves, futures: dict[int, int]) -> Iterator[tuple[Move, int]]:
    """Each move that can lead to a whole route, and in how many ways."""
    for move in moves[state & moves.mask]:
        if not state & move.veto and (routes := futures.get(state ^ move.change)):
            yield move, routes * int(move.ways)


class Census:
    """All the routes of a maze, held without listing them. `census` makes one."""

    def __init__(self, ground: PaddedGrid, links: list[Link], tables: list[_Tables]) -> None:
        self._ground = ground
        self._links = links
        self._tables = tables

    def random_route(self, random: Random) -> Route:
        """Every route is exactly as likely as every other."""
        links = self._links + [link for each in self._tables for link in each.random_links(random)]
        corridors = defaultdict(list)
        while links:
            link = links.pop()
            if link.choice:
                first, second = link.parts
                links.append(first if random.randrange(link.ways) < first.ways else second)
            elif link.parts:
                links += link.parts
            else:
                corridors[link.cells[0]].append(link.cells)
                corridors[link.cells[-1]].append(link.cells[::-1])
        path = [self._ground.start]
        while path[-1] != self._ground.goal:
            path += next(way for way in corridors[path[-1]] if [way[1]] != path[-2:-1])[1:]
        return Route.through(map(self._ground.cell, path))

    def heat(self) -> bytes:
        """A level for each cell: 0 on no route, 255 on all, else its share from 1 to 254."""
        cells = self._ground.cells
        levels = bytearray(len(cells))
        junctions: dict[int, float] = defaultdict(float)
        for corridor, share in self._corridor_shares():
            level = _level(share)
            for at in corridor.cells:
                levels[at] = _EVERY_ROUTE if cells[at] == GATE else level
            for at in corridor.cells[0], corridor.cells[-1]:
                junctions[at] += share / 2  # a route comes by one corridor and goes by another
        for at, share in junctions.items():
            if cells[at] != GATE:
                levels[at] = _level(share)
        return self._ground.without_ring(bytes(levels))

    def _corridor_shares(self) -> Iterator[tuple[Link, float]]:
        shares = [(link, 1.0) for link in self._links]
        for tables in self._tables:
            shares += ((link, n / tables.count) for link, n in tables.routes_along.items())
        while shares:
            link, share = shares.pop()
            if not link.parts:
                yield link, share
            for part in link.parts:
                shares.append((part, share * (part.ways / link.ways) if link.choice else share))


def _level(share: float) -> int:
    return min(max(round(share * _EVERY_ROUTE), 1), _EVERY_ROUTE - 1)


def _plan_within(piece: Piece, most_states: int) -> Plan:
    plan = finish(draft(piece, _STATES_A_SECOND))
    if plan.cost < 5 * most_states:
        plan = finish(polish(plan, _STATES_A_SECOND))
    if plan.cost > most_states:
        raise TooHardError
    return plan


def census(maze: Maze) -> Census | None:
    """None if there is no route, or if the work would take more than a few seconds."""
    ground = finish(trim(PaddedGrid.of(maze)))
    if not ground.cells[ground.goal]:
        return None
    links, tables, states_left = [], [], _MOST_STATES
    try:
        for piece in filter(None, pieces(ground, _MOST_JUNCTIONS)):
            if link := piece.only_link:
                links.append(link)
            else:
                tables.append(_Tables(_plan_within(piece, states_left), states_left))
                states_left -= tables[-1].states
    except (TooHardError, MemoryError):
        return None
    return Census(ground, links, tables)
