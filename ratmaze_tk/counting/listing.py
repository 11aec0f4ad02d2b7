"""Import these from `ratmaze_tk.counting`."""

from ratmaze_tk.counting.enumeration import Order, all_routes

__all__ = ["Order", "all_routes"]
