"""Rat Maze: a maze game and workbench.

The names in `__all__` are the public API; docs/command-line.md describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ratmaze_tk.version import VERSION

__version__ = VERSION
__all__ = [
    "Maze",
    "MazeError",
    "Route",
    "RouteCount",
    "__version__",
    "all_routes",
    "count_routes",
    "generate",
    "read",
    "shortest_route",
    "write",
]

if TYPE_CHECKING:
    from ratmaze_tk.api import generate, read, write
    from ratmaze_tk.counting import RouteCount, all_routes, count_routes
    from ratmaze_tk.model.errors import MazeError
    from ratmaze_tk.model.maze import Maze
    from ratmaze_tk.model.route import Route
    from ratmaze_tk.search.shortest import shortest_route
else:
    # Each name is imported on first use: the window and every worker pass through this file.
    _HOMES = {
        "Maze": "model.maze",
        "MazeError": "model.errors",
        "Route": "model.route",
        "RouteCount": "counting",
        "all_routes": "counting",
        "count_routes": "counting",
        "generate": "api",
        "read": "api",
        "shortest_route": "search.shortest",
        "write": "api",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__():
        return __all__
