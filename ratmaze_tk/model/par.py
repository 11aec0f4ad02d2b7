"""How long a maze should take, and the time limits and stars that follow from that."""

from math import ceil

from ratmaze_tk.model.key_input import STEP_TIME
from ratmaze_tk.model.route import Route

TimeLimits = tuple[float, ...]
"""The seconds allowed at each level."""

CLASSIC_TIME_LIMITS: TimeLimits = (30, 25, 20, 15, 10, 5)
REACTION_TIME = 0.4
TURN_TIME = 0.12


def par(shortest: Route) -> float:
    """The seconds that a good player needs."""
    return REACTION_TIME + shortest.steps * STEP_TIME + shortest.turns * TURN_TIME


def fair_time_limits(par_seconds: float) -> TimeLimits:
    """The classic times, stretched if need be until the last level allows par."""
    last = CLASSIC_TIME_LIMITS[-1]
    fair_last = max(last, ceil(par_seconds))
    return tuple(seconds * fair_last / last for seconds in CLASSIC_TIME_LIMITS)


def stars(seconds: float, par_seconds: float, assisted: bool) -> int:
    """One for arriving, two within twice par, three within par and with no help."""
    if seconds <= par_seconds and not assisted:
        return 3
    return 2 if seconds <= 2 * par_seconds else 1
