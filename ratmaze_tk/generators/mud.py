"""Scatter mud over the roads of a maze, in patches."""

from array import array
from itertools import compress

from ratmaze_tk.generators.stable_random import StableRandom
from ratmaze_tk.generators.tile_grid import TileGrid
from ratmaze_tk.model.level import MAX_COST

_LARGEST_PATCH = 7


def scatter_mud(grid: TileGrid, percent: int, rng: StableRandom) -> bytes:
    """A cost for each cell, with mud on that share of the roads. The ends stay dry."""
    dry = bytearray(grid.cells)
    dry[grid.start] = dry[grid.goal] = 0
    roads = array("I", compress(range(len(dry)), dry))
    costs, wanted = bytearray(b"\1" * len(dry)), -(-len(roads) * percent // 100)
    while wanted:
        patch, cost = [rng.pop_any(roads)], 2 + rng.randrange(MAX_COST - 1)
        size = min(wanted, 1 + rng.randrange(_LARGEST_PATCH))
        while patch and size:
            if dry[cell := rng.pop_any(patch)]:
                dry[cell], costs[cell] = 0, cost
                size, wanted = size - 1, wanted - 1
                patch += [cell + move for move in grid.moves if dry[cell + move]]
    return bytes(costs)
