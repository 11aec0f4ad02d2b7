"""The textbook searches. Each is a generator of steps over a graph, and knows nothing of drawing.

Read `graph` first, then `bfs`, `dfs` and `best_first`. `events` has the steps that they yield,
`algorithms` lists them by name, `narration` and `pseudocode` put them in words, and `replay` plays
one forwards and back. `shortest`, `padded_grid` and `level_solver` are tuned, and show no steps.
"""
