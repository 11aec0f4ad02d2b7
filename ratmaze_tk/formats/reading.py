"""What a reader is told, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import Cell, Maze


class Role(Enum):
    WALL = "wall"
    ROAD = "road"
    START = "start"
    GOAL = "goal"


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
    maze: Maze
    native: bool
    """Whether saving this maze over its file would lose nothing."""
    notes: tuple[Phrase, ...]
    """All that was assumed."""
    roles: Mapping[str, Role]
    """Each symbol in the file. Change some and pass them back as Hints to correct a guess."""


class FormatError(MazeError):
    """`roles` is the best guess if a grid was found but gave no maze, and otherwise empty."""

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
