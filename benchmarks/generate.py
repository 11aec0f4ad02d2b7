"""Generating mazes, against mazelib and against size: `python -m benchmarks.generate`.

Times are CPU time. Ours are the median over five seeds; mazelib runs once, in a process that is
stopped at the time limit, and the ratio is then a lower bound.
"""

import argparse
import importlib
import multiprocessing
import statistics
import sys
import time
import tracemalloc
from collections.abc import Sequence
from threading import Thread

from ratmaze_tk.generators import STYLES, Recipe, build

SMALL, LARGE = 317, 1001  # a tenth of the cells, and all of them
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


def our_seconds(style: str, side: int, seed: int) -> float:
    began = time.process_time()
    build(Recipe(style, side, side, seed))
    return time.process_time() - began


def our_peak_bytes(style: str, side: int) -> int:
    tracemalloc.start()
    build(Recipe(style, side, side))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _run_peer(style: str, limit: float) -> tuple[float, bool]:
    """mazelib's CPU seconds, and whether it finished."""
    mazelib = importlib.import_module("mazelib")
    generator = getattr(importlib.import_module(f"mazelib.generate.{PEERS[style]}"), PEERS[style])
    mazelib.Maze.set_seed(0)
    rooms = LARGE // 2
    # A thread cannot be stopped, but it can be left behind for the end of the process.
    grids = []
    worker = Thread(target=lambda: grids.append(generator(rooms, rooms).generate()), daemon=True)
    began = time.process_time()
    worker.start()
    while worker.is_alive() and time.process_time() - began < limit:
        worker.join(0.05)
    if not worker.is_alive() and [grid.shape for grid in grids] != [(LARGE, LARGE)]:
        raise RuntimeError(f"mazelib made no {style} maze of the right size")
    return time.process_time() - began, not worker.is_alive()


def against_peer(style: str, ours: float, limit: float) -> tuple[str, str]:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        theirs, finished = pool.apply(_run_peer, (style, limit))
    over = "" if finished else "over "
    return f"{over}{theirs:.1f} s", f"{over}{theirs / ours:.1f}"


def measure(style: str, limit: float) -> list[str]:
    # The two sizes take turns, so that a busy spell slows both.
    pairs = [(our_seconds(style, SMALL, seed), our_seconds(style, LARGE, seed)) for seed in SEEDS]
    small, large = map(statistics.median, zip(*pairs, strict=True))
    small_peak, large_peak = our_peak_bytes(style, SMALL), our_peak_bytes(style, LARGE)
    return [
        style,
        f"{large:.2f} s",
        *(against_peer(style, large, limit) if style in PEERS else ("-", "-")),
        f"{large / small:.1f}",
        f"{large_peak / 1e6:.1f} MB",
        f"{large_peak / small_peak:.1f}",
    ]


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--style", action="append", choices=STYLES, help="default: all")
    parser.add_argument("--limit", type=float, default=60, help="seconds for each mazelib run")
    options = parser.parse_args(arguments)
    print(f"Generating {LARGE} x {LARGE}; growth is from {SMALL} x {SMALL}, a tenth of the cells\n")
    print("| style | ours | mazelib | times as fast | time growth | peak memory | memory growth |")
    print("|---" * 7 + "|")
    for style in options.style or STYLES:
        print("|", " | ".join(measure(style, options.limit)), "|", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
