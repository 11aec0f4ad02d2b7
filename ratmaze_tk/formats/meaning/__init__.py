"""From a grid of symbols to a maze.

`roles` proposes one or two readings, `ends` makes a maze of each, `evidence` chooses between
them, and `verdict` tells what was assumed, or asks.
"""
