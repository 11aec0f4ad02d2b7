"""This checkout against another. The exit code is 1 if anything here is over a tenth slower.

Both are installed into scratch folders, so each has its C modules. They take turns at each
workload, and the best time of each counts, since a busy machine only ever adds to it.
"""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Table
from benchmarks.workloads import WORKLOADS

HERE = Path(__file__).resolve().parent
SLOWEST = 1.1

Stopwatch = Callable[[str], float]
"""Gives the CPU seconds of the workload with that name."""


@contextmanager
def _installed(checkout: Path) -> Iterator[Stopwatch]:
    with TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        litter = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "*.so", "*.pyd")
        shutil.copytree(checkout, source, ignore=litter)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--no-deps", "--target", site, source], check=True)
        settings = {"PYTHONPATH": str(site), "RATMAZE_HOME": f"{scratch}/profile"}
        settings |= {"PYTHONHASHSEED": "0", "PYTHONWARNINGS": "ignore", "LANGUAGE": "en"}
        place = {"cwd": scratch, "env": os.environ | settings, "text": True}
        version = subprocess.check_output(
            [sys.executable, "-m", "ratmaze_tk", "--version"], **place
        )
        print(f"{checkout}: {version}", flush=True)
        command = [sys.executable, shutil.copy(HERE / "workloads.py", scratch)]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **place
        ) as it:

            def stopwatch(name: str) -> float:
                print(name, file=it.stdin, flush=True)
                if not (answer := it.stdout.readline()):
                    raise SystemExit(f"“{name}” failed in {checkout}")
                return float(answer)

            yield stopwatch


def _rounds(name: str, ours: Stopwatch, theirs: Stopwatch, count: int) -> list[tuple[float, float]]:
    """Our time and theirs in each round. They go first in turn."""
    return [
        (ours(name), theirs(name)) if number % 2 else (theirs(name), ours(name))[::-1]
        for number in range(count)
    ]


def _best(rounds: list[tuple[float, float]]) -> list[float]:
    return [min(times) for times in zip(*rounds, strict=True)]


def _ratio(rounds: list[tuple[float, float]]) -> float:
    ours, theirs = _best(rounds)
    return ours / theirs


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.compare", description=__doc__)
    parser.add_argument("checkout", type=Path, help="the folder of the other checkout")
    parser.add_argument("--only", default="", metavar="TEXT", help="workloads whose names hold it")
    parser.add_argument("--rounds", type=int, default=5, help="default: 5")
    options = parser.parse_args(arguments)
    if not (options.checkout / "pyproject.toml").is_file():
        parser.error(f"{options.checkout} is not a checkout")
    names = [name for name in WORKLOADS if options.only in name]
    if sys.platform == "linux" and "DISPLAY" not in os.environ:
        print("There is no display, so the window is not measured.\n")
        names = [name for name in names if "window" not in name]
    if not names or options.rounds < 1:
        parser.error("that leaves nothing to measure")
    slower = []
    with _installed(HERE.parent) as ours, _installed(options.checkout) as theirs:
        table = Table("workload", "here", "there", "ratio")
        for name in names:
            rounds = _rounds(name, ours, theirs, options.rounds)
            if _ratio(rounds) > SLOWEST:  # it may be noise, so look closer
                rounds += _rounds(name, ours, theirs, 3 * options.rounds)
            if _ratio(rounds) > SLOWEST:
                slower.append(name)
            times = (f"{seconds * 1000:,.3f} ms" for seconds in _best(rounds))
            table.row(name, *times, f"{_ratio(rounds):.2f}")
    print(f"\nOver a tenth slower: {'; '.join(slower) or 'nothing'}")
    return 1 if slower else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
