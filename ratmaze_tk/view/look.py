"""Colours, fonts and lengths for one theme, one language and one screen."""

import tkinter as tk
from tkinter import font

from ratmaze_tk.render.palettes import Palette

_CHINESE_FAMILIES = ("Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "WenQuanYi Micro Hei")
_TEXT_PIXELS = 13
_USUAL_DIGIT = 7.4  # pixels wide, at that size
_LARGE_TEXT = 1.35
_SMALLEST_SCREEN = 830, 590  # what the layout needs at a magnification of 1


class Look:
    def __init__(self, root: tk.Tk, palette: Palette, language: str, large_text: bool) -> None:
        self.palette = palette
        family, zoom = _family(root, language), _magnification(root, large_text)

        def sized(times: float, bold: bool = False) -> font.Font:
            size = -round(_TEXT_PIXELS * zoom * times)
            return font.Font(root, family=family, size=size, weight="bold" if bold else "normal")

        self.small, self.text, self.strong = sized(0.8), sized(1), sized(1, bold=True)
        self.heading, self.title = sized(1.2, bold=True), sized(1.8, bold=True)
        self.figure = sized(2.7, bold=True)
        # Lengths follow the font as it really comes out, so what fits in one font fits in all.
        self.scale = self.text.measure("0" * 20) / 20 / _USUAL_DIGIT

    def px(self, length: float) -> int:
        """Pixels on this screen for a length given at 100 % scaling."""
        return max(round(length * self.scale), 1)


def _family(root: tk.Tk, language: str) -> str:
    installed = font.families(root) if language == "zh" else ()
    usual = font.nametofont("TkDefaultFont", root).actual("family")
    return next((family for family in _CHINESE_FAMILIES if family in installed), usual)


def _magnification(root: tk.Tk, large_text: bool) -> float:
    """What the desktop and the user ask for, as far as the screen has room for it."""
    wanted = max(root.winfo_fpixels("1i") / 96, 1) * (_LARGE_TEXT if large_text else 1)
    width, height = _SMALLEST_SCREEN
    room = min(root.winfo_screenwidth() / width, root.winfo_screenheight() / height)
    return max(min(wanted, room), 1)
