"""The roads that routes can use, seen as corridors between junctions."""

from array import array
from functools import lru_cache

from ratmaze_tk.counting.trimming import trim
from ratmaze_tk.counting.work import finish
from ratmaze_tk.model.maze import WALL, Maze
from ratmaze_tk.search.padded_grid import PaddedGrid

Corridor = tuple[int, str]
"""Where it ends, and the moves along it."""

_REMEMBERED_JUNCTIONS = 1 << 15


class Roads:
    """A maze that has a route, with every cell that no route passes walled up."""

    def __init__(self, maze: Maze) -> None:
        ground = finish(trim(PaddedGrid.of(maze)))
        self.cells, self.start, self.goal = ground.cells, ground.start, ground.goal
        self._offsets = dict(zip("DRLU", ground.moves, strict=True))
        self.corridors = lru_cache(_REMEMBERED_JUNCTIONS)(self._corridors)

    def steps_to_goal(self) -> "array[int]":
        """For each road, the length of the shortest way on, which cannot be by the start."""
        unseen, offsets = bytearray(self.cells), tuple(self._offsets.values())
        distances = array("i", [0]) * len(unseen)
        unseen[self.goal] = unseen[self.start] = WALL
        ring, distance = [self.goal], 0
        while ring:
            further, distance = [], distance + 1
            for cell in ring:
                for offset in offsets:
                    if unseen[near := cell + offset]:
                        unseen[near] = WALL
                        distances[near] = distance
                        further.append(near)
            ring = further
        return distances

    def _corridors(self, junction: int) -> list[Corridor]:
        """The ways out of a junction, in the classic order."""
        cells, offsets = self.cells, self._offsets.items()
        corridors = []
        for first, offset in offsets:
            behind, cell, moves = junction, junction + offset, [first]
            if not cells[cell]:
                continue
            while cell not in (self.start, self.goal):
                ways = [(m, cell + o) for m, o in offsets if cells[cell + o] and cell + o != behind]
                if len(ways) != 1:
                    break
                behind, (move, cell) = cell, ways[0]
                moves.append(move)
            corridors.append((cell, "".join(moves)))
        return corridors
