"""A maze in the making, which remembers every change so that the making can be watched."""

from array import array

from ratmaze_tk.model.maze import ROAD, WALL


class Board:
    """Cells are numbered row by row, so a move is an addition. The outer ring is always wall."""

    def __init__(self, rows: int, cols: int, first: bytes) -> None:
        self.rows, self.cols = rows, cols
        self.first = first
        self.cells = bytearray(first)
        self.flips = array("I")
        self.start = rows // 2 * cols + cols // 2
        self.goal = (rows - 2) * cols + cols - 2
        self.moves = (cols, 1, -1, -cols)  # down, right, left, up: the classic order

    def flip(self, cell: int) -> None:
        self.cells[cell] ^= 1
        self.flips.append(cell)

    def put(self, cell: int, kind: int) -> None:
        """Make a cell WALL or ROAD, if it is not that already."""
        if self.cells[cell] != kind:
            self.flip(cell)

    def take_back(self) -> None:
        """Undo the last flip and forget it."""
        self.cells[self.flips.pop()] ^= 1

    def inside(self, cell: int) -> bool:
        """Whether a cell lies within the outer ring."""
        row, col = divmod(cell, self.cols)
        return 0 < row < self.rows - 1 and 0 < col < self.cols - 1

    def roads_beside(self, cell: int) -> int:
        cells, cols = self.cells, self.cols
        return cells[cell - cols] + cells[cell - 1] + cells[cell + 1] + cells[cell + cols]

    def route(self, source: int, target: int) -> list[int]:
        """The cells of the shortest route between two roads that are joined, ends included."""
        unseen = self.cells.copy()
        unseen[source] = False
        came_by = bytearray(len(unseen))
        moves = list(enumerate(self.moves))
        queue = array("I", [source])
        for cell in queue:
            if cell == target:
                break
            for number, move in moves:
                if unseen[neighbour := cell + move]:
                    unseen[neighbour] = False
                    came_by[neighbour] = number
                    queue.append(neighbour)
        path = [target]
        while path[-1] != source:
            path.append(path[-1] - self.moves[came_by[path[-1]]])
        return path[::-1]


def solid(rows: int, cols: int) -> bytes:
    """Cells that are all wall."""
    return bytes([WALL]) * (rows * cols)


def hollow(rows: int, cols: int) -> bytes:
    """Cells that are all road, within the outer ring."""
    edge, middle = solid(1, cols), bytes([WALL, *[ROAD] * (cols - 2), WALL])
    return edge + middle * (rows - 2) + edge
