"""The textbook searches. Each is a generator of steps over a graph, and knows nothing of drawing.

Read `graph` first, then `bfs`, `dfs` and `best_first`. `events` has the steps that they yield,
`algorithms` lists them by name, and `replay` plays one forwards and back. `shortest` and
`padded_grid` are tuned for huge mazes, and show no steps.
"""

from ratmaze_tk.search.algorithms import ALGORITHMS, Algorithm, Score, compare, run
from ratmaze_tk.search.events import Mark, Outcome, Step
from ratmaze_tk.search.graph import Graph, GridGraph, StateGraph
from ratmaze_tk.search.replay import Replay

__all__ = [
    "ALGORITHMS",
    "Algorithm",
    "Graph",
    "GridGraph",
    "Mark",
    "Outcome",
    "Replay",
    "Score",
    "StateGraph",
    "Step",
    "compare",
    "run",
]
