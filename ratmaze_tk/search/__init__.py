"""The textbook searches. Each is a generator of steps over a graph, and knows nothing of drawing.

Read `graph` first, then `bfs`, `dfs` and `best_first`. `events` has the steps that they yield,
`algorithms` lists them by name, `narration` and `pseudocode` put them in words, and `replay` plays
one forwards and back. `shortest`, `padded_grid` and `level_solver` are tuned, and show no steps.
"""

from ratmaze_tk.search.algorithms import ALGORITHMS, Algorithm, Score, compare, run
from ratmaze_tk.search.events import Mark, Outcome, Step
from ratmaze_tk.search.graph import Graph, GridGraph, StateGraph, graph_for
from ratmaze_tk.search.narration import describe_outcome, trace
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
    "describe_outcome",
    "graph_for",
    "run",
    "trace",
]
