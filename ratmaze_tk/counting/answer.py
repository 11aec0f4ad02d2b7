"""What is known about the number of routes."""

from dataclasses import dataclass

from ratmaze_tk.counting.big_numbers import digits
from ratmaze_tk.i18n import Phrase


@dataclass(frozen=True)
class RouteCount:
    """An exact count, or else whatever could be learned instead. Huge values are all ints."""

    count: int | None = None
    """Set only when it is exact."""
    estimate: int | None = None
    """Set together with `low` and `high`, a range that holds the count 95 times in 100 or more."""
    low: int | None = None
    high: int | None = None
    at_least: int | None = None
    """A proven lower bound."""
    progress: float = 0.0
    """How near the work is to its end, from 0 to 1. It never falls."""
    note: Phrase | None = None
    """Why there is no exact count."""

    @property
    def exact(self) -> bool:
        return self.count is not None

    def __repr__(self) -> str:
        """The usual one would fail on a count of over 4300 digits."""
        shown = (
            f"{name}={digits(value) if isinstance(value, int) else repr(value)}"
            for name, value in vars(self).items()
        )
        return f"RouteCount({', '.join(shown)})"
