"""The public functions that read, write and make mazes."""

import warnings
from os import PathLike
from pathlib import Path

from ratmaze_tk import formats, generators
from ratmaze_tk.i18n import printable
from ratmaze_tk.model.maze import Cell, Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.storage.atomic import write_atomically


def read(
    path: str | PathLike[str],
    *,
    wall: str | None = None,
    start: Cell | None = None,
    goal: Cell | None = None,
) -> Maze:
    """Read a file of any format. Each guess gives a warning; the keywords override the guesses."""
    start, goal = (cell and (cell[0], cell[1]) for cell in (start, goal))  # JSON gives lists
    reading = formats.load(path, formats.Hints(wall, start, goal))
    for note in reading.notes:
        warnings.warn(printable(f"{path}: {note}"), stacklevel=2)
    return reading.maze


def write(maze: Maze, path: str | PathLike[str], *, route: Route | None = None) -> None:
    """Save in the format that the suffix names. Pictures show the route, if one is given."""
    write_atomically(Path(path), formats.encode(maze, formats.export_for(path).name, route))


def generate(
    style: str = "classic",
    rows: int = 20,
    cols: int = 20,
    *,
    seed: int | None = None,
    loops: int | None = None,
) -> Maze:
    """A solvable maze. `loops` is the percentage of dead ends to open; each style has a default."""
    seed = generators.fresh_seed() if seed is None else seed
    return generators.build(generators.Recipe(style, rows, cols, seed, loops))
