"""The textbook searches. Each is a plain generator of steps, and knows nothing of drawing."""

from ratmaze_tk.solvers.searches.algorithms import ALGORITHMS, Algorithm, Score, compare, run
from ratmaze_tk.solvers.searches.replay import Replay
from ratmaze_tk.solvers.searches.steps import Mark, Outcome, Step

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
