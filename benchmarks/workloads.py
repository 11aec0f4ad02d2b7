"""The work that `compare` times. It uses only the public API and command line, so any release fits.

Run as a script, it reads a workload's name on each line, and answers with the CPU seconds.
"""

import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from itertools import islice, pairwise

import ratmaze_tk as rm

STYLES = ("classic", "backtracker", "prim", "kruskal", "wilson", "eller", "division", "hunt")
STYLES += ("sidewinder", "scatter", "caves")
SEARCHES = ("bfs", "dfs", "greedy", "astar", "bidirectional", "wall-follower", "dead-end")
SUFFIXES = ("maze", "txt", "csv", "c", "png", "svg")
_BATCH_SECONDS = 0.1

_FIRST_FRAME = """
import os, tkinter
tkinter.Misc.mainloop = lambda root, n=0: (root.update(), os._exit(0))
from ratmaze_tk.__main__ import main
main()
os._exit(3)
"""

Work = Callable[[], object]


def _maze(style: str, side: int) -> rm.Maze:
    """From corner to corner, so that a search covers most of it."""
    maze = rm.generate(style, side, side, seed=0)
    return replace(maze, start=(1, 1))


def _random_walls(side: int, percent: int) -> rm.Maze:
    chance = random.Random(1).random
    while True:
        inner = (chance() * 100 >= percent for _ in range(side * side - 2))
        maze = rm.Maze(side, side, bytes([1, *inner, 1]), (0, 0), (side - 1, side - 1))
        if rm.shortest_route(maze):
            return maze


def _saved(maze: rm.Maze, name: str) -> str:
    rm.write(maze, name)
    return name


def _python(*arguments: str) -> Work:
    command = [sys.executable, *arguments]
    return partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)


def _command(*arguments: str) -> Work:
    return _python("-m", "ratmaze_tk", *arguments)


def _generate(style: str, side: int, seeds: int = 1) -> Work:
    return lambda: [rm.generate(style, side, side, seed=seed) for seed in range(seeds)]


def _write(suffix: str) -> Work:
    return partial(rm.write, _maze("prim", 201), f"out.{suffix}")


def _read(suffix: str) -> Work:
    return partial(rm.read, _saved(_maze("prim", 201), f"in.{suffix}"))


def _shortest(style: str, side: int) -> Work:
    return partial(rm.shortest_route, _maze(style, side))


def _list(order: str) -> Work:
    maze = _random_walls(12, 15)
    return lambda: list(islice(rm.all_routes(maze, order), 1000))


def _solve(style: str, side: int, *flags: str) -> Work:
    return _command("solve", _saved(_maze(style, side), f"{style}-{side}.maze"), *flags)


def _search(name: str) -> Work:
    return _solve("backtracker", 201, "--no-count", "--algorithm", name)


def _count(make: Callable[[], rm.Maze]) -> Work:
    return partial(rm.count_routes, make(), None)


WORKLOADS: dict[str, Callable[[], Work]] = {
    "start: the window's first frame": partial(_python, "-c", _FIRST_FRAME),
    "start: --version": partial(_command, "--version"),
    "start: solve 20 x 20": partial(_solve, "classic", 20),
    "shortest: 20 x 20": partial(_shortest, "classic", 20),
    "shortest: 1001 x 1001": partial(_shortest, "backtracker", 1001),
    "count: 20 x 20, 25 % walls": partial(_count, partial(_random_walls, 20, 25)),
    "count: 20 x 20, 15 % walls": partial(_count, partial(_random_walls, 20, 15)),
    "count: prim, 501 x 501": partial(_count, partial(_maze, "prim", 501)),
    **{f"list: {order}": partial(_list, order) for order in ("shortest", "depth-first")},
    **{f"search: {name}": partial(_search, name) for name in SEARCHES},
    "search: --trace": partial(_solve, "classic", 101, "--no-count", "--trace"),
    "solve: --json, 1001 x 1001": partial(_solve, "backtracker", 1001, "--no-count", "--json"),
    "generate: the game's maze": partial(_generate, "classic", 20, seeds=10),
    **{f"generate: {style}": partial(_generate, style, 201) for style in STYLES},
    **{f"write: .{suffix}": partial(_write, suffix) for suffix in SUFFIXES},
    **{f"read: .{suffix}": partial(_read, suffix) for suffix in SUFFIXES if suffix != "svg"},
}
"""Each does its untimed setting up, and returns the part that is timed."""


def _clock() -> float:
    """CPU seconds, with those of subprocesses. Windows does not tell those, so there: real time."""
    if sys.platform == "win32":
        return time.perf_counter()
    import resource

    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


@cache
def _prepared(name: str) -> Work:
    work = WORKLOADS[name]()
    work()  # imports and caches are not what is compared
    return work


def _seconds(work: Work) -> float:
    """The quickest of the calls that fit in one batch."""
    ticks = [_clock()]
    while ticks[-1] - ticks[0] < _BATCH_SECONDS:
        work()
        ticks.append(_clock())
    return min(after - before for before, after in pairwise(ticks))


if __name__ == "__main__":
    if not rm.__file__.startswith(os.environ["PYTHONPATH"]):
        sys.exit(f"the wrong copy was imported: {rm.__file__}")
    for line in sys.stdin:
        print(_seconds(_prepared(line.strip())), flush=True)
