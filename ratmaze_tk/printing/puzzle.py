"""What a worksheet is made from: its puzzles, and the choices of layout."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.conventions import CLASSIC, Conventions
from ratmaze_tk.model.level import Level

MAX_PUZZLES = 1000
MAX_PRINTED_SIDE = 501
MAX_TITLE = 200
PER_PAGE = (1, 2, 4, 6)

PAPERS: Mapping[str, tuple[float, float]] = {"a4": (595.28, 841.89), "letter": (612, 792)}
"""Width and height in points, of which there are 72 to an inch."""

PUZZLE_LOOK = "puzzle"
LOOKS: Mapping[str, Phrase] = {
    PUZZLE_LOOK: Phrase("Puzzle book"),
    "stack": Phrase("Trace the stack (depth first)"),
    "queue": Phrase("Trace the queue (breadth first)"),
}


@dataclass(frozen=True)
class Puzzle:
    """A level, the texts that are printed with it, and any warning for whoever prints it."""

    level: Level
    name: str = ""
    grade: str = ""
    code: str = ""
    warning: Phrase | None = None
    tinted: bool = False  # for a shape that is hard to make out, such as a text


class Puzzles(Protocol):
    """A list of puzzles, which may make each one only when it is asked for."""

    def __len__(self) -> int: ...
    def __getitem__(self, place: int, /) -> Puzzle: ...


@dataclass(frozen=True)
class SheetLayout:
    """The choices for a worksheet. Only the looks for students use the conventions."""

    title: str = ""
    per_page: int = 1
    answers: bool = False
    paper: str = "a4"
    look: str = PUZZLE_LOOK
    conventions: Conventions = CLASSIC
