"""The table of styles."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from ratmaze_tk.generators import diggers, masons, terrain
from ratmaze_tk.generators.board import Board, hollow, solid
from ratmaze_tk.generators.classic import classic
from ratmaze_tk.generators.dice import Dice
from ratmaze_tk.generators.fitting import perfect_maze
from ratmaze_tk.generators.loops import add_loops
from ratmaze_tk.i18n import Phrase

Draw = Callable[[int, int, int, Dice], Board]
"""From rows, columns, the percentage of loops and the dice to a finished board."""


@dataclass(frozen=True)
class Style:
    """`summary` is one sentence for a student; `loops` is the default percentage."""

    label: Phrase
    summary: Phrase
    draw: Draw
    loops: int = 0


def _then_loops(plain: Callable[[int, int, Dice], Board]) -> Draw:
    def draw(rows: int, cols: int, loops: int, dice: Dice) -> Board:
        board = plain(rows, cols, dice)
        add_loops(board, loops, dice)
        return board

    return draw


STYLES: Mapping[str, Style] = {
    "classic": Style(
        Phrase("Classic"),
        Phrase("Made for playing: long corridors, tempting wrong turns and a choice of routes."),
        classic,
        loops=40,
    ),
    "backtracker": Style(
        Phrase("Backtracker"),
        Phrase("Digs on at random and backs up along a stack when stuck, so roads wind far."),
        _then_loops(partial(perfect_maze, diggers.backtracker, solid)),
    ),
    "prim": Style(
        Phrase("Prim's algorithm"),
        Phrase("Grows outwards by any room on its frontier, which leaves many short dead ends."),
        _then_loops(partial(perfect_maze, diggers.prim, solid)),
    ),
    "kruskal": Style(
        Phrase("Kruskal's algorithm"),
        Phrase("Takes the walls in random order and breaks each that parts rooms not yet joined."),
        _then_loops(partial(perfect_maze, diggers.kruskal, solid)),
    ),
    "wilson": Style(
        Phrase("Wilson's algorithm"),
        Phrase("Builds walls along random walks with their loops rubbed out, favouring no maze."),
        _then_loops(partial(perfect_maze, masons.wilson, hollow)),
    ),
    "eller": Style(
        Phrase("Eller's algorithm"),
        Phrase("Works one row at a time, remembering only which rooms of that row are joined."),
        _then_loops(partial(perfect_maze, diggers.eller, solid)),
    ),
    "division": Style(
        Phrase("Recursive division"),
        Phrase("Parts the floor with a wall that has one door, then does the same on both sides."),
        _then_loops(partial(perfect_maze, masons.division, hollow)),
    ),
    "hunt": Style(
        Phrase("Hunt and kill"),
        Phrase("Digs on at random and, when stuck, hunts row by row for a room not yet dug."),
        _then_loops(partial(perfect_maze, diggers.hunt, solid)),
    ),
    "sidewinder": Style(
        Phrase("Sidewinder"),
        Phrase("Cuts each row into runs and gives each run one door to the row above."),
        _then_loops(partial(perfect_maze, diggers.sidewinder, solid)),
    ),
    "scatter": Style(
        Phrase("Scattered blocks"),
        Phrase("Drops blocks of wall at random, then digs through to any road that is cut off."),
        _then_loops(terrain.scatter),
    ),
    "caves": Style(
        Phrase("Caves"),
        Phrase("Lets each cell take after most of its neighbours, so noise settles into caves."),
        _then_loops(terrain.caves),
    ),
}
