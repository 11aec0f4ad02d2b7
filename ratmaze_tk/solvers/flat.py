"""A maze laid out for speed: a cell is one number, and a move adds a constant to it."""

from ratmaze_tk.model.maze import Maze


class FlatMaze:
    """A copy of the cells, free to scribble on, with wall all round so that no move falls off."""

    def __init__(self, maze: Maze) -> None:
        cols = maze.cols
        self.width = width = cols + 1  # one column of wall serves as the left and the right edge
        rows = (maze.cells[at : at + cols] for at in range(0, len(maze.cells), cols))
        self.cells = bytearray(1).join([bytes(cols), *rows, bytes(width)])
        self.start = (maze.start[0] + 1) * width + maze.start[1]
        self.goal = (maze.goal[0] + 1) * width + maze.goal[1]
        self.offsets = {"D": width, "R": 1, "L": -1, "U": -width}
