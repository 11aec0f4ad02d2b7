"""The types that all readers share: hints in, a reading or an error out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.level import Level
from ratmaze_tk.model.maze import MAX_SIDE, Cell, Maze

MAX_BYTES = 50 << 20
MAX_LINES = 3 * MAX_SIDE  # room for a blank line after each row, and for remarks


class Role(Enum):
    """What a symbol or a colour in a file stands for."""

    WALL = "wall"
    ROAD = "road"
    START = "start"
    GOAL = "goal"


NATIVE_ROLES = {"#": Role.WALL, ".": Role.ROAD, "S": Role.START, "G": Role.GOAL}

CodedCells = tuple[int, bytes]
"""The number of columns and, for each cell, the place of its symbol in NATIVE_ROLES."""


@dataclass(frozen=True)
class Hints:
    """What the user says about a file. It overrides every guess."""

    walls: str | None = None
    """These symbols are wall, and no others."""
    start: Cell | None = None
    goal: Cell | None = None
    roles: Mapping[str, Role] = field(default_factory=dict)


NO_HINTS = Hints()


@dataclass(frozen=True)
class Reading:
    """A level that was read, and how."""

    level: Level
    native: bool
    """Whether saving this maze over its file would lose nothing."""
    notes: tuple[Phrase, ...]
    """All that was assumed."""
    roles: Mapping[str, Role]
    """Each symbol in the file. Change some and pass them back as Hints to correct a guess."""

    @property
    def maze(self) -> Maze:
        return self.level.maze


class FormatError(MazeError):
    """A file cannot be read.

    `roles` is the best guess if a grid was found but gave no maze, and otherwise empty.
    """

    def __init__(self, message: Phrase, roles: Mapping[str, Role] | None = None) -> None:
        super().__init__(message)
        self.roles = dict(roles or {})


class AmbiguousError(FormatError):
    """The file can be read in more than one way. `flag` is the option that confirms `guess`."""

    def __init__(self, message: Phrase, guess: Reading, flag: str) -> None:
        super().__init__(message, guess.roles)
        self.guess = guess
        self.flag = flag

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.message, self.guess, self.flag)


def check_length(length: int, limit: int = MAX_BYTES) -> None:
    """Refuse a file of more than `limit` bytes."""
    if length > limit:
        raise FormatError(Phrase("The file is too large. The limit is {n} MB.", n=limit >> 20))


def too_large_error(line: int | None = None) -> FormatError:
    cause = Phrase("The maze is too large. The limit is {side} × {side} cells.", side=MAX_SIDE)
    return FormatError(Phrase("Line {line}: {cause}", line=line, cause=cause) if line else cause)
