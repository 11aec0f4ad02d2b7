"""The textbook searches. Each is a plain generator of steps, and knows nothing of drawing."""

from ratmaze_tk.search.algorithms import ALGORITHMS, Algorithm, Score, compare, run
from ratmaze_tk.search.events import Mark, Outcome, Step
from ratmaze_tk.search.replay import Replay

__all__ = [
    "ALGORITHMS",
    "Algorithm",
    "Mark",
    "Outcome",
    "Replay",
    "Score",
    "Step",
    "compare",
    "run",
]
