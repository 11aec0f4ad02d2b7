"""Random mazes. A recipe gives the same maze on every platform and Python version, for good.

That promise binds all the code here: one more throw of the dice, or two throws in another order,
changes every maze after it. To improve a style, add a new one.
"""

from ratmaze_tk.generators.building import Construction, build, construction
from ratmaze_tk.generators.recipe import Recipe, fresh_seed, parse_size
from ratmaze_tk.generators.styles import STYLES, Style

__all__ = [
    "STYLES",
    "Construction",
    "Recipe",
    "Style",
    "build",
    "construction",
    "fresh_seed",
    "parse_size",
]
