"""The best solution of 41 x 61 levels, against the textbook Dijkstra on the same states.

Things are scattered at random. Each row is the level, of ten, that the solver found hardest. The
textbook search is stopped at the time limit; the ratio is then a lower bound.
"""

import argparse
import sys
import time
from functools import partial
from random import Random

from benchmarks.measuring import Table, cpu_seconds
from ratmaze_tk import generate
from ratmaze_tk.model.level import Item, Level, Thing
from ratmaze_tk.search.best_first import dijkstra
from ratmaze_tk.search.graph import StateGraph
from ratmaze_tk.search.level_solver import TooManyStatesError, best_solution

SEEDS = range(10)
STYLES = ("classic", "caves")
THINGS = {"8 crumbs, 3 keys": "********abcABC", "a cat": "@", "all of those": "********abcABC@"}


def _scattered(style: str, things: str, seed: int) -> Level:
    maze = generate(style, 41, 61, seed=seed)
    cells = (divmod(at, maze.cols) for at, road in enumerate(maze.cells) if road)
    free = [cell for cell in cells if cell not in (maze.start, maze.goal)]
    places = Random(seed).sample(free, len(things))
    return Level(maze, items=tuple(map(Item, places, map(Thing, things))))


def _outcome(level: Level) -> str:
    try:
        return "won" if best_solution(level) else "cannot be won"
    except TooManyStatesError:
        return "past the limit"


def _textbook_seconds(level: Level, limit: float) -> tuple[float, bool]:
    """Its CPU seconds, and whether it finished."""
    began = time.process_time()
    for number, _ in enumerate(dijkstra(StateGraph(level))):
        if number % 1000 == 0 and time.process_time() - began > limit:
            return limit, False
    return time.process_time() - began, True


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.levels", description=__doc__)
    parser.add_argument("--limit", type=float, default=10, help="seconds for the textbook search")
    options = parser.parse_args(arguments)
    table = Table("style", "things", "outcome", "solver", "textbook", "times as fast")
    for style in STYLES:
        for label, things in THINGS.items():
            levels = [_scattered(style, things, seed) for seed in SEEDS]
            times = {level: cpu_seconds(partial(_outcome, level), tries=1) for level in levels}
            hardest = max(times, key=times.__getitem__)
            theirs, finished = _textbook_seconds(hardest, options.limit)
            over = "" if finished else "over "
            ours, ratio = f"{times[hardest]:.2f} s", f"{over}{theirs / times[hardest]:.0f}"
            table.row(style, label, _outcome(hardest), ours, f"{over}{theirs:.2f} s", ratio)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
