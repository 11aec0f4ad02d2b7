"""Generating a large maze, against mazelib.

Rat Maze's CPU time is the median over five seeds. mazelib runs once, in a process that is stopped
at the time limit; the ratio is then a lower bound.
"""

import argparse
import importlib
import multiprocessing
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import mazelib

from benchmarks.measuring import Table, cpu_seconds
from ratmaze_tk import generate

SIDE = 1001
SEEDS = range(5)
PEERS = {
    "backtracker": "BacktrackingGenerator",
    "prim": "Prims",
    "kruskal": "Kruskal",
    "wilson": "Wilsons",
    "eller": "Ellers",
    "division": "Division",
    "hunt": "HuntAndKill",
    "sidewinder": "Sidewinder",
}


def _our_seconds(style: str) -> float:
    makers = (partial(generate, style, SIDE, SIDE, seed=seed) for seed in SEEDS)
    return statistics.median(cpu_seconds(make, tries=1) for make in makers)


def _their_seconds(style: str, limit: float) -> tuple[float, bool]:
    """mazelib's CPU seconds, and whether it finished."""
    generator = getattr(importlib.import_module(f"mazelib.generate.{PEERS[style]}"), PEERS[style])
    mazelib.Maze.set_seed(0)
    began = time.process_time()
    # A thread cannot be stopped, but it can be left behind for the end of the process.
    grid = ThreadPoolExecutor(1).submit(generator(SIDE // 2, SIDE // 2).generate)
    while not grid.done() and time.process_time() - began < limit:
        wait([grid], 0.05)
    if grid.done() and grid.result().shape != (SIDE, SIDE):
        raise RuntimeError(f"mazelib made a {style} maze of the wrong size")
    return time.process_time() - began, grid.done()


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.generate", description=__doc__)
    parser.add_argument("--style", action="append", choices=PEERS, help="default: all")
    parser.add_argument("--limit", type=float, default=30, help="seconds for each mazelib run")
    options = parser.parse_args(arguments)
    print(f"CPU time for {SIDE} x {SIDE} cells\n")
    table = Table("style", "Rat Maze", "mazelib", "times as fast")
    for style in options.style or PEERS:
        ours = _our_seconds(style)
        try:
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                theirs, finished = pool.apply(_their_seconds, (style, options.limit))
        except OverflowError:  # its Eller numbers the groups in one byte
            table.row(style, f"{ours:.2f} s", "fails: OverflowError", "-")
            continue
        over = "" if finished else "over "
        table.row(style, f"{ours:.2f} s", f"{over}{theirs:.1f} s", f"{over}{theirs / ours:,.1f}")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
