"""The five steps in a row: trim, cut into pieces, order, and sweep each piece by the rule."""

from ratmaze_tk.counting import engine
from ratmaze_tk.counting.order import Plan, draft, polish
from ratmaze_tk.counting.pieces import pieces, product
from ratmaze_tk.counting.steps import Moves
from ratmaze_tk.counting.trimming import trim
from ratmaze_tk.counting.work import Work
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.search.padded_grid import PaddedGrid

_MOST_JUNCTIONS = 300_000
_BYTES_PER_JUNCTION = 3000
_TRIFLE = 20_000  # states in a sweep that is over in a moment
_SMALL_TABLE = 1000  # states
_FORECAST_ERROR, _BEYOND_POLISH = 2, 1000  # times too large for the memory


class ExactCount:
    """After `prepare`, the count is `factor` times the counts of the `plans`."""

    def __init__(self, maze: Maze, memory: int) -> None:
        self._maze = maze
        self._memory = memory
        self.factor = 1
        self.plans: list[Plan] = []
        self.progress = 0.0

    @property
    def has_large_tables(self) -> bool:
        """If not, an estimate would take longer than the count."""
        return any(plan.cost > _SMALL_TABLE * len(plan.steps) for plan in self.plans)

    @property
    def seconds_left(self) -> float:
        """A rough forecast."""
        cost = sum(plan.cost for plan in self.plans)
        return (1 - self.progress) * cost / engine.FastestTable.STATES_A_SECOND

    @property
    def likely_to_fit(self) -> bool:
        return all(self._fits(plan, _FORECAST_ERROR) for plan in self.plans)

    def prepare(self) -> Work[None]:
        """Count the small pieces, and draft a plan for each of the others."""
        ground = yield from trim(PaddedGrid.of(self._maze))
        if not ground.cells[ground.goal]:
            self.factor = 0
            return
        counts = []
        for piece in pieces(ground, min(_MOST_JUNCTIONS, self._memory // _BYTES_PER_JUNCTION)):
            if piece is None:
                yield
            elif link := piece.only_link:
                counts.append(link.ways)
            else:
                plan = yield from draft(piece, engine.FastestTable.STATES_A_SECOND)
                if plan.cost < _TRIFLE:
                    counts.append((yield from self._sweep(plan, share=0)))
                else:
                    self.plans.append(plan)
        self.factor = product(counts)

    def complete(self) -> Work[int]:
        """Raises MemoryError, and does so at once if the forecast leaves no hope."""
        plans = []
        for plan in self.plans:
            if self._fits(plan, _BEYOND_POLISH):
                plan = yield from polish(plan, engine.FastestTable.STATES_A_SECOND)
            if not self._fits(plan, _FORECAST_ERROR):
                raise MemoryError
            plans.append(plan)
        counts, cost = [self.factor], sum(plan.cost for plan in plans)
        for plan in plans:
            counts.append((yield from self._sweep(plan, share=plan.cost / cost)))
        return product(counts)

    def _fits(self, plan: Plan, leeway: int) -> bool:
        return max(plan.sizes) * engine.FastestTable.BYTES_PER_STATE <= leeway * self._memory

    def _sweep(self, plan: Plan, share: float) -> Work[int]:
        """The count of one piece, which is that `share` of all the progress."""
        table, rate = engine.FastestTable(plan.width, self._memory), share / plan.cost
        for step, size in zip(plan.steps, plan.sizes, strict=True):
            yield from table.advance(Moves(step))
            self.progress = min(self.progress + size * rate, 1.0)
        return table.routes()
