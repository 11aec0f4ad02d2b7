"""The exact count: prune, reduce, order, and sweep each block."""

from ratmaze_tk.counting import table
from ratmaze_tk.counting.big_numbers import product
from ratmaze_tk.counting.order import SweepPlan, draft_plan, improve_plan
from ratmaze_tk.counting.prune import prune
from ratmaze_tk.counting.reduce import blocks
from ratmaze_tk.counting.simpath import Transitions
from ratmaze_tk.counting.work import Work
from ratmaze_tk.model.direction import FOUR_DIRECTIONS, Directions
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.search.padded_grid import PaddedGrid

_MOST_JUNCTIONS = 300_000
_BYTES_PER_JUNCTION = 3000
_SMALL_SWEEP = 20_000  # states in a sweep that is over in a moment
_SMALL_TABLE = 1000  # states
_FORECAST_ERROR, _HOPELESS = 2, 1000  # times too large for the memory


class ExactCount:
    """A count in two stages. After `prepare` it is `factor` times the counts of the `plans`."""

    def __init__(self, maze: Maze, memory: int, directions: Directions = FOUR_DIRECTIONS) -> None:
        self._maze = maze
        self._directions = directions
        self._memory = memory
        self.factor = 1
        self.plans: list[SweepPlan] = []
        self.progress = 0.0

    @property
    def has_large_tables(self) -> bool:
        """Whether an estimate is worth making: with small tables the count is quicker."""
        return any(plan.cost > _SMALL_TABLE * len(plan.steps) for plan in self.plans)

    @property
    def seconds_left(self) -> float:
        """A rough forecast."""
        cost = sum(plan.cost for plan in self.plans)
        return (1 - self.progress) * cost / table.FastestTable.STATES_A_SECOND

    @property
    def likely_to_fit(self) -> bool:
        return all(self._fits(plan, _FORECAST_ERROR) for plan in self.plans)

    def prepare(self) -> Work[None]:
        """Count the small blocks, and draft a plan for each of the others."""
        grid = yield from prune(PaddedGrid.of(self._maze), self._directions)
        if not grid.cells[grid.goal]:
            self.factor = 0
            return
        counts = []
        most_junctions = min(_MOST_JUNCTIONS, self._memory // _BYTES_PER_JUNCTION)
        for block in blocks(grid, most_junctions, self._directions):
            if block is None:
                yield
            elif link := block.only_link:
                counts.append(link.ways)
            else:
                plan = yield from draft_plan(block, table.FastestTable.STATES_A_SECOND)
                if plan.cost < _SMALL_SWEEP:
                    counts.append((yield from self._sweep(plan, share=0)))
                else:
                    self.plans.append(plan)
        self.factor = product(counts)

    def complete(self) -> Work[int]:
        """The count. Raises MemoryError, at once if the forecast is far beyond the memory."""
        plans = []
        for plan in self.plans:
            if self._fits(plan, _HOPELESS):
                plan = yield from improve_plan(plan, table.FastestTable.STATES_A_SECOND)
            if not self._fits(plan, _FORECAST_ERROR):
                raise MemoryError
            plans.append(plan)
        counts, cost = [self.factor], sum(plan.cost for plan in plans)
        for plan in plans:
            counts.append((yield from self._sweep(plan, share=plan.cost / cost)))
        return product(counts)

    def _fits(self, plan: SweepPlan, leeway: int) -> bool:
        return max(plan.sizes) * table.FastestTable.BYTES_PER_STATE <= leeway * self._memory

    def _sweep(self, plan: SweepPlan, share: float) -> Work[int]:
        """The count of one block, which is that `share` of all the progress."""
        states, rate = table.FastestTable(plan.width, self._memory), share / plan.cost
        for step, size in zip(plan.steps, plan.sizes, strict=True):
            yield from states.advance(Transitions(step))
            self.progress = min(self.progress + size * rate, 1.0)
        return states.routes()
