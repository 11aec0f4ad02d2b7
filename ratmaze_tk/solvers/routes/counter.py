"""The count from start to finish."""

import time
from collections import defaultdict
from collections.abc import Iterator

from ratmaze_tk.model.maze import Maze
from ratmaze_tk.solvers.routes.answer import RouteCount
from ratmaze_tk.solvers.routes.ground import Ground, trim
from ratmaze_tk.solvers.routes.order import first_order
from ratmaze_tk.solvers.routes.pieces import pieces, product
from ratmaze_tk.solvers.routes.steps import Moves, finishing, steps_of
from ratmaze_tk.solvers.routes.work import finish


def counting(
    maze: Maze, time_limit: float | None = None, memory_limit: int = 2_000_000_000, seed: int = 0
) -> Iterator[RouteCount]:
    """The best knowledge so far, several times a second."""
    deadline = time.monotonic() + (float("inf") if time_limit is None else time_limit)
    ground = finish(trim(Ground.of(maze)))
    if not ground.cells[ground.goal]:
        yield RouteCount(0, progress=1.0)
        return
    factors = []
    for piece in filter(None, pieces(ground, 10**6)):
        table, total = {0: 1}, 0
        for done, step in enumerate(steps_of(piece, first_order(piece))):
            total += sum(table.get(state, 0) for state in finishing(step))
            moves, old, table = Moves(step), table, defaultdict(int)
            for state, count in old.items():
                for change, ways, _ in moves[state & moves.mask]:
                    table[state + change] += count * ways
            if len(table) > 10_000:
                yield RouteCount(at_least=1, progress=done / len(piece.graph))
                if time.monotonic() > deadline or len(table) * 1000 > memory_limit:
                    return
        factors.append(total)
    yield RouteCount(product(factors), progress=1.0)


def count_routes(maze: Maze, time_limit: float | None = 10.0) -> RouteCount:
    """The number of routes: exact if that takes under `time_limit` seconds, else an estimate."""
    *_, last = counting(maze, time_limit)
    return last
