"""Counting every route without walking any of them. docs/counting.md explains how."""

from ratmaze_tk.solvers.routes.answer import RouteCount
from ratmaze_tk.solvers.routes.counter import count_routes, counting
from ratmaze_tk.solvers.routes.engine import ENGINE
from ratmaze_tk.solvers.routes.survey import Census, census

__all__ = ["ENGINE", "Census", "RouteCount", "census", "count_routes", "counting"]
