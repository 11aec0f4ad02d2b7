"""The table of styles, the recipe that names one maze, and building that maze."""

import re
from array import array
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from random import SystemRandom

from ratmaze_tk.generators import carvers, caves, wall_adders
from ratmaze_tk.generators.classic import classic
from ratmaze_tk.generators.fitting import perfect_maze
from ratmaze_tk.generators.stable_random import StableRandom
from ratmaze_tk.generators.tile_grid import TileGrid, braid, hollow, solid
from ratmaze_tk.i18n import Phrase, half_width
from ratmaze_tk.model.errors import MazeError
from ratmaze_tk.model.maze import MAX_SIDE, Maze, check_size

MIN_SIDE = 5
MAX_SEED = 2**64 - 1

_NUMBER = "([0-9]{1,30})"  # bounded, since int() refuses thousands of digits
_SIZE = rf"{_NUMBER}\s*[x×*]\s*{_NUMBER}"
_CODE = rf"([a-z]{{1,30}})-{_SIZE}-{_NUMBER}(?:-{_NUMBER})?"

Draw = Callable[[int, int, int, StableRandom], TileGrid]
"""Makes the grid from rows, columns, the percentage of loops and a StableRandom."""


@dataclass(frozen=True)
class MazeStyle:
    """One way to generate. `summary` is for a student; `loops` is the default percentage."""

    label: Phrase
    summary: Phrase
    draw: Draw
    loops: int = 0


def _braided(plain: Callable[[int, int, StableRandom], TileGrid]) -> Draw:
    """Return a style that makes the plain maze, then adds its loops."""

    def draw(rows: int, cols: int, loops: int, rng: StableRandom) -> TileGrid:
        grid = plain(rows, cols, rng)
        braid(grid, loops, rng)
        return grid

    return draw


STYLES: Mapping[str, MazeStyle] = {
    "classic": MazeStyle(
        Phrase("Classic"),
        Phrase("Made for playing: long corridors, tempting wrong turns and a choice of routes."),
        classic,
        loops=40,
    ),
    "backtracker": MazeStyle(
        Phrase("Backtracker"),
        Phrase("Digs on at random and backs up along a stack when stuck, so roads wind far."),
        _braided(partial(perfect_maze, carvers.backtracker, solid)),
    ),
    "prim": MazeStyle(
        Phrase("Prim's algorithm"),
        Phrase("Grows outwards by any room on its frontier, which leaves many short dead ends."),
        _braided(partial(perfect_maze, carvers.prim, solid)),
    ),
    "kruskal": MazeStyle(
        Phrase("Kruskal's algorithm"),
        Phrase("Takes the walls in random order and breaks each that parts rooms not yet joined."),
        _braided(partial(perfect_maze, carvers.kruskal, solid)),
    ),
    "wilson": MazeStyle(
        Phrase("Wilson's algorithm"),
        Phrase("Builds walls along random walks with their loops rubbed out, favouring no maze."),
        _braided(partial(perfect_maze, wall_adders.wilson, hollow)),
    ),
    "eller": MazeStyle(
        Phrase("Eller's algorithm"),
        Phrase("Works one row at a time, remembering only which rooms of that row are joined."),
        _braided(partial(perfect_maze, carvers.eller, solid)),
    ),
    "division": MazeStyle(
        Phrase("Recursive division"),
        Phrase("Parts the floor with a wall that has one door, then does the same on both sides."),
        _braided(partial(perfect_maze, wall_adders.division, hollow)),
    ),
    "hunt": MazeStyle(
        Phrase("Hunt and kill"),
        Phrase("Digs on at random and, when stuck, hunts row by row for a room not yet dug."),
        _braided(partial(perfect_maze, carvers.hunt, solid)),
    ),
    "sidewinder": MazeStyle(
        Phrase("Sidewinder"),
        Phrase("Cuts each row into runs and gives each run one door to the row above."),
        _braided(partial(perfect_maze, carvers.sidewinder, solid)),
    ),
    "scatter": MazeStyle(
        Phrase("Scattered blocks"),
        Phrase("Drops blocks of wall at random, then digs through to any road that is cut off."),
        _braided(caves.scatter),
    ),
    "caves": MazeStyle(
        Phrase("Caves"),
        Phrase("Lets each cell take after most of its neighbours, so noise settles into caves."),
        _braided(caves.caves),
    ),
}


@dataclass(frozen=True, init=False)
class Recipe:
    """All that decides a maze. Raises MazeError for a value out of range.

    `loops` is the percentage of dead ends to open; None stands for the style's own.
    """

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


@dataclass(frozen=True)
class Construction:
    """The cells before the first step, and the index of the cell that each step toggles."""

    first: bytes = field(repr=False)
    flips: "array[int]" = field(repr=False)
    maze: Maze  # what they end in


def build(recipe: Recipe) -> Maze:
    """A solvable maze in a whole outer wall, from the centre to the bottom right corner."""
    return construction(recipe).maze


def construction(recipe: Recipe) -> Construction:
    """Generate the recipe's maze, with the steps that make it."""
    grid = STYLES[recipe.style].draw(
        recipe.rows, recipe.cols, recipe.loops, StableRandom(recipe.seed)
    )
    start, goal = divmod(grid.start, grid.cols), divmod(grid.goal, grid.cols)
    maze = Maze(grid.rows, grid.cols, bytes(grid.cells), start, goal)
    return Construction(grid.first, grid.flips, maze)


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
