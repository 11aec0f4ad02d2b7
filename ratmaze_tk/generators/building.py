"""From a recipe to a maze, or to the steps that make it."""

from array import array
from dataclasses import dataclass, field

from ratmaze_tk.generators.dice import Dice
from ratmaze_tk.generators.recipe import Recipe
from ratmaze_tk.generators.styles import STYLES
from ratmaze_tk.model.maze import Maze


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
    board = STYLES[recipe.style].draw(recipe.rows, recipe.cols, recipe.loops, Dice(recipe.seed))
    start, goal = divmod(board.start, board.cols), divmod(board.goal, board.cols)
    maze = Maze(board.rows, board.cols, bytes(board.cells), start, goal)
    return Construction(board.first, board.flips, maze)
