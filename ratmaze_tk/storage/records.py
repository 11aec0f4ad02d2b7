"""The best runs through one maze, and their stored form."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from ratmaze_tk.model.direction import OFFSETS
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.storage.store import Fields, StoredFile, expect


@dataclass(frozen=True)
class Run:
    """`moves` has one of D, R, L and U a step, and `times` the seconds from the start to each."""

    moves: str
    times: tuple[float, ...]
    assisted: bool = False

    def __post_init__(self) -> None:
        if len(self.times) != len(self.moves) or not set(self.moves) <= set(OFFSETS):
            raise ValueError("a run needs one of D, R, L and U, and a time, for each step")
        # Rounded now, so that a run equals itself when it has been stored and read back.
        times = tuple(_milliseconds(time) / 1000 for time in self.times)
        if any(time < 0 for time in times):
            raise ValueError("a step cannot come before the start")
        object.__setattr__(self, "times", times)

    @property
    def steps(self) -> int:
        return len(self.moves)

    @property
    def seconds(self) -> float:
        return self.times[-1] if self.times else 0.0


@dataclass(frozen=True)
class Records:
    """Assisted runs have places of their own, so they never displace an unassisted one."""

    fastest: Run | None = None
    fewest: Run | None = None
    fastest_assisted: Run | None = None
    fewest_assisted: Run | None = None

    @property
    def to_beat(self) -> Run | None:
        """The run that the panel names and the ghost replays."""
        return self.fastest or self.fastest_assisted

    def with_run(self, run: Run) -> "Records":
        if run.assisted:
            return replace(
                self,
                fastest_assisted=_faster(self.fastest_assisted, run),
                fewest_assisted=_shorter(self.fewest_assisted, run),
            )
        return replace(self, fastest=_faster(self.fastest, run), fewest=_shorter(self.fewest, run))


def _faster(holder: Run | None, challenger: Run) -> Run:
    return min(holder or challenger, challenger, key=lambda run: (run.seconds, run.steps))


def _shorter(holder: Run | None, challenger: Run) -> Run:
    return min(holder or challenger, challenger, key=lambda run: (run.steps, run.seconds))


def _milliseconds(seconds: float) -> int:
    return round(seconds * 1000)


def records_file(folder: Path, maze: Maze) -> StoredFile[Records]:
    """Each maze has a file, so adding a run costs the same however many have been played."""
    path = folder / "records" / f"{fingerprint(maze)}.json"
    return StoredFile(path, Records(), decode_records, encode_records)


def fingerprint(maze: Maze) -> str:
    """Names a maze by its content, so that records follow it through any renaming."""
    shape = (maze.rows, maze.cols, *maze.start, *maze.goal)
    digest = hashlib.sha256(" ".join(map(str, shape)).encode("ascii") + b"\n")
    digest.update(maze.cells)
    return digest.hexdigest()[:32]


def encode_records(records: Records) -> Fields:
    return {
        place: {"moves": run.moves, "milliseconds": [_milliseconds(time) for time in run.times]}
        for place, run in vars(records).items()
        if run is not None
    }


def decode_records(stored: Fields) -> Records:
    places = (place for place in vars(Records()) if place in stored)
    return Records(**{at: _decode_run(stored[at], at.endswith("_assisted")) for at in places})


def _decode_run(stored: Fields, assisted: bool) -> Run:
    times = tuple(expect(int, time) / 1000 for time in expect(list, stored["milliseconds"]))
    return Run(expect(str, stored["moves"]), times, assisted)
