"""Counting every route without walking any of them. docs/counting.md explains how."""

from ratmaze_tk.counting.answer import RouteCount
from ratmaze_tk.counting.counter import count_routes, counting
from ratmaze_tk.counting.engine import ENGINE
from ratmaze_tk.counting.survey import Census, census

__all__ = ["ENGINE", "Census", "RouteCount", "census", "count_routes", "counting"]
