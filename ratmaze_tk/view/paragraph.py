"""A label that breaks its lines well. Tk breaks only at spaces, and at every one of them."""

import re
import tkinter as tk
from tkinter import font, ttk

# What stays together: a cell, a sum, a word or one Chinese character, with its punctuation.
_PIECE = re.compile(
    r" *[（“]*(?:\(\d+, \d+\)[.,:]?|\w = \d+[.,]?|[^\s\u3000-\uffef“]+|\S)[，。：；！？、）”]*"
)


class Paragraph(ttk.Label):
    def __init__(self, parent: tk.Misc, face: font.Font, width: int, style: str = "TLabel") -> None:
        super().__init__(parent, font=face, style=style, anchor="nw")
        self.text = ""
        self._font = face
        self.set_width(width)

    def show(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.set_width(self._width)

    def set_width(self, width: int) -> None:
        self._width = width  # Tk still has to break a piece that is wider than a line
        self.configure(wraplength=width, text="\n".join(map(self._broken, self.text.split("\n"))))

    def _broken(self, text: str) -> str:
        lines = [""]
        for piece in _PIECE.findall(text):
            if lines[-1] and self._font.measure(lines[-1] + piece) > self._width:
                lines.append(piece.lstrip())
            else:
                lines[-1] += piece
        return "\n".join(lines)
