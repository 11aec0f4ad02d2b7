"""From a recipe to a maze, or to the steps that make it."""

from array import array
from dataclasses import dataclass, field

from ratmaze_tk.generators.board import Board
from ratmaze_tk.generators.dice import Dice
from ratmaze_tk.generators.recipe import Recipe
from ratmaze_tk.generators.styles import STYLES
from ratmaze_tk.model.maze import Maze


@dataclass(frozen=True)
class Construction:
    """The cells before the first step, and the index of the cell that each step toggles."""

    first: bytes = field(repr=False)
    flips: "array[int]" = field(repr=False)


def build(recipe: Recipe) -> Maze:
    """A solvable maze in a whole outer wall, from the centre to the bottom right corner."""
    board = _draw(recipe)
    start, goal = divmod(board.start, board.cols), divmod(board.goal, board.cols)
    return Maze(board.rows, board.cols, bytes(board.cells), start, goal)


def construction(recipe: Recipe) -> Construction:
    """How `build` comes by its cells."""
    board = _draw(recipe)
    return Construction(board.first, board.flips)


def _draw(recipe: Recipe) -> Board:
    return STYLES[recipe.style].draw(recipe.rows, recipe.cols, recipe.loops, Dice(recipe.seed))
