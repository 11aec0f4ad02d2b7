"""Step 1: keep only the cells that some route passes, and mark those that every route passes."""

from array import array

from ratmaze_tk.counting.work import Work
from ratmaze_tk.search.padded_grid import PaddedGrid

UNUSED, USED, GATE = 0, 1, 2
"""No route passes the cell, some do, or all do."""

_PAUSE_EVERY = 20_000


def trim(ground: PaddedGrid) -> Work[PaddedGrid]:
    """The same ground with each cell UNUSED, USED or a GATE. With no route, all are UNUSED."""
    marks = yield from _mark(ground)
    return PaddedGrid(marks, ground.width, ground.start, ground.goal)


def _mark(ground: PaddedGrid) -> Work[bytes]:
    """Hopcroft and Tarjan's depth-first search for the cells that cut a graph in two.

    When all that was found beyond a cell has no other way back, that cell is its only door.
    If the granary is in there, the door is a gate. If not, a route that went in could never
    come out, so all of it is dropped.
    """
    cells, moves = ground.cells, ground.moves
    marks = bytearray(len(cells))
    tried = bytearray(len(cells))  # how many of the four moves
    rank = array("i", [0]) * len(cells)  # the place in `kept`, from 1
    kept, trail, way_back = array("i", [ground.start]), array("i", [ground.start]), array("i", [1])
    rank[ground.start] = 1
    while True:
        for _ in range(_PAUSE_EVERY):
            here = trail[-1]
            for move in moves[tried[here] :]:
                tried[here] += 1
                if not cells[there := here + move]:
                    continue
                if not rank[there]:
                    kept.append(there)
                    trail.append(there)
                    rank[there] = len(kept)
                    way_back.append(rank[here])
                    marks[there] = USED
                    break
                if rank[there] < way_back[-1]:
                    way_back[-1] = rank[there]
            else:
                trail.pop()
                if not trail:
                    marks[ground.goal] = marks[ground.start]
                    return bytes(marks)
                door, earliest = trail[-1], way_back.pop()
                if earliest < rank[door]:
                    way_back[-1] = min(way_back[-1], earliest)
                elif rank[ground.goal] >= rank[here]:
                    marks[door] = GATE
                else:
                    while len(kept) >= rank[here]:
                        marks[kept.pop()] = UNUSED
        yield
