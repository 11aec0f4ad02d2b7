"""The board: a canvas with the terrain, the figures on it, and the card above them."""

from ratmaze_tk.view.board.canvas import Board

__all__ = ["Board"]
