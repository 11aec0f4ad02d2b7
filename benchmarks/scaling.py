"""What ten times the cells cost, in CPU time and in memory at its peak."""

import argparse
import statistics
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import FLOODS, Table, cpu_seconds, peak_bytes, twin
from ratmaze_tk import Maze, generate, read, shortest_route, write
from ratmaze_tk.generators import STYLES

ROUNDS = 5

Work = Callable[[], object]


def _solve(maze: Maze, flood: str) -> None:
    with twin(flood):
        shortest_route(maze)


def _generate(style: str, side: int, seeds: Iterator[int]) -> None:
    generate(style, side, side, seed=next(seeds))


def _tasks(side: int, styles: list[str], folder: Path) -> Iterator[tuple[str, Work]]:
    # From corner to corner, the search covers nearly all of a maze with loops, at any size.
    maze = replace(generate("classic", side, side, seed=0), start=(1, 1))
    path = folder / f"{side}.maze"
    write(maze, path)
    yield "load", partial(read, path)
    yield "save", partial(write, maze, path)
    for flood in FLOODS:
        yield f"solve ({flood})", partial(_solve, maze, flood)
    for style in styles:
        yield f"generate {style}", partial(_generate, style, side, count())


def _row(table: Table, name: str, small: Work, large: Work) -> None:
    # The two sizes take turns, so that a busy spell slows both.
    rounds = [(cpu_seconds(small, tries=1), cpu_seconds(large, tries=1)) for _ in range(ROUNDS)]
    seconds = statistics.median(long for _, long in rounds)
    slower = statistics.median(long / short for short, long in rounds)
    peak = peak_bytes(large)
    larger = peak / peak_bytes(small)
    table.row(
        name,
        f"{seconds * 1000:,.1f} ms",
        f"{slower:.1f}",
        f"{peak / 1e6:.1f} MB",
        f"{larger:.1f}",
    )


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.scaling", description=__doc__)
    parser.add_argument("--style", action="append", choices=STYLES, help="default: all")
    parser.add_argument("--side", type=int, default=1001, help="of the larger maze")
    options = parser.parse_args(arguments)
    large, small = options.side, int(options.side / 10**0.5) | 1
    print(f"The cost at {large} x {large}, and its growth from {small} x {small}\n")
    table = Table("task", "CPU time", "growth", "peak memory", "growth")
    with TemporaryDirectory() as folder:
        tasks = partial(_tasks, styles=options.style or list(STYLES), folder=Path(folder))
        for (name, less), (_, more) in zip(tasks(small), tasks(large), strict=True):
            _row(table, name, less, more)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
