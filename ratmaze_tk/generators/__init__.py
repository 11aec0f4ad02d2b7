"""Random mazes. A recipe gives the same maze on every platform and Python version, for good.

That promise binds all the code here: drawing one more random number, or two in another order,
changes the maze. To improve a style, add a new one to STYLES in recipe.py.
"""

from ratmaze_tk.generators.recipe import (
    STYLES,
    Construction,
    MazeStyle,
    Recipe,
    build,
    construction,
    fresh_seed,
    parse_size,
)

__all__ = [
    "STYLES",
    "Construction",
    "MazeStyle",
    "Recipe",
    "build",
    "construction",
    "fresh_seed",
    "parse_size",
]
