"""The roads that routes can use, seen as corridors between junctions."""

from array import array
from functools import lru_cache

from ratmaze_tk.model.maze import ROAD, WALL, Maze
from ratmaze_tk.solvers.flat import FlatMaze

Corridor = tuple[int, str]
"""Where it ends, and the moves along it."""

_REMEMBERED_JUNCTIONS = 1 << 15


class Roads(FlatMaze):
    """A maze that has a route, with its pockets walled up."""

    def __init__(self, maze: Maze) -> None:
        super().__init__(maze)
        self.cells = self._without_pockets()
        self.corridors = lru_cache(_REMEMBERED_JUNCTIONS)(self._corridors)

    def steps_to_goal(self) -> "array[int]":
        """For each road, the length of the shortest way on."""
        unseen, offsets = self.cells.copy(), tuple(self.offsets.values())
        distances = array("i", [0]) * len(unseen)
        unseen[self.goal] = WALL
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
        cells, offsets = self.cells, self.offsets.items()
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

    def _without_pockets(self) -> bytearray:
        """The cells on some route. A pocket has one door, so a route that went in could not leave.

        This is Tarjan's search for biconnected blocks, begun as if the granary led to the start.
        """
        cells, offsets = self.cells, tuple(self.offsets.values())
        order = array("i", [0]) * len(cells)  # when each cell was first seen
        order[self.goal], order[self.start] = 1, 2
        kept = array("i", [self.goal, self.start])
        stack, tried = array("i", [self.start]), bytearray(1)
        oldest = array("i", [2])  # for each cell on the stack, the earliest seen from beyond it
        while True:
            cell = stack[-1]
            for way in range(tried[-1], len(offsets)):
                near = cell + offsets[way]
                if seen := order[near]:
                    if seen < oldest[-1]:
                        oldest[-1] = seen
                elif cells[near]:
                    tried[-1] = way + 1
                    kept.append(near)
                    order[near] = len(kept)
                    stack.append(near)
                    tried.append(0)
                    oldest.append(len(kept))
                    break
            else:
                if len(stack) == 1:
                    break
                stack.pop()
                tried.pop()
                if (reach := oldest.pop()) >= order[stack[-1]]:
                    del kept[order[cell] - 1 :]  # nothing beyond this door leads anywhere older
                elif reach < oldest[-1]:
                    oldest[-1] = reach
        useful = bytearray(len(cells))
        for cell in kept:
            useful[cell] = ROAD
        return useful
