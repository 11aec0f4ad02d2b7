"""What to generate, and the short code that says it."""

import re
from dataclasses import dataclass
from random import SystemRandom

from ratmaze_tk.generators.styles import STYLES
from ratmaze_tk.i18n import Phrase, half_width
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import MAX_SIDE, check_size

MIN_SIDE = 5
MAX_SEED = 2**64 - 1

_NUMBER = "([0-9]{1,30})"  # bounded, since int() refuses thousands of digits
_SIZE = rf"{_NUMBER}\s*[x×*]\s*{_NUMBER}"
_CODE = rf"([a-z]{{1,30}})-{_SIZE}-{_NUMBER}(?:-{_NUMBER})?"


@dataclass(frozen=True, init=False)
class Recipe:
    """`loops` is the percentage of dead ends to open; None stands for the style's own."""

    style: str
    rows: int
    cols: int
    seed: int
    loops: int

    def __init__(
        self,
        style: str = "classic",
        rows: int = 20,
        cols: int = 20,
        seed: int = 0,
        loops: int | None = None,
    ) -> None:
        if style not in STYLES:
            raise MazeError(
                Phrase(
                    "There is no style “{style}”. The styles are: {styles}.",
                    style=style,
                    styles=", ".join(STYLES),
                )
            )
        if loops is None:
            loops = STYLES[style].loops
        if type(rows) is not int or type(cols) is not int:
            raise _not_a_size(f"{rows!r}x{cols!r}")
        check_size(rows, cols, MIN_SIDE)
        if type(seed) is not int or not 0 <= seed <= MAX_SEED:
            raise MazeError(
                Phrase("The seed must be a whole number from 0 to {high}.", high=MAX_SEED)
            )
        if type(loops) is not int or not 0 <= loops <= 100:
            raise MazeError(Phrase("The share of loops must be a whole number from 0 to 100."))
        vars(self).update(style=style, rows=rows, cols=cols, seed=seed, loops=loops)

    @property
    def code(self) -> str:
        """Such as prim-41x41-7. The share of loops follows, if it is not the style's own."""
        code = f"{self.style}-{self.rows}x{self.cols}-{self.seed}"
        return code if self.loops == STYLES[self.style].loops else f"{code}-{self.loops}"

    @classmethod
    def from_code(cls, text: str) -> "Recipe":
        match = re.fullmatch(_CODE, half_width(text).lower())
        if not match:
            raise MazeError(
                Phrase(
                    "“{text}” is not a maze code. A code gives style, size and seed, "
                    "such as prim-41x41-7.",
                    text=_excerpt(text),
                )
            )
        return cls(match[1], *(int(number) for number in match.groups()[1:] if number))


def parse_size(text: str) -> tuple[int, int]:
    """Rows and columns from a text such as 20x30."""
    match = re.fullmatch(_SIZE, half_width(text).lower())
    if not match:
        raise _not_a_size(text)
    rows, cols = int(match[1]), int(match[2])
    check_size(rows, cols, MIN_SIDE)
    return rows, cols


def fresh_seed() -> int:
    """A new seed, short enough to read aloud."""
    return SystemRandom().randrange(1_000_000)


def _excerpt(text: str) -> str:
    return text if len(text) <= 40 else text[:40] + "…"


def _not_a_size(text: str) -> MazeError:
    return MazeError(
        Phrase(
            "“{text}” is not a size. Give rows and columns from {low} to {high}, such as 20x30.",
            text=_excerpt(text),
            low=MIN_SIDE,
            high=MAX_SIDE,
        )
    )
