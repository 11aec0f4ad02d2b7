"""The panes of the import dialog: a text or a picture to choose from, and the maze to click on."""

import io
import tkinter as tk
from collections.abc import Callable
from math import dist
from tkinter import font, ttk

from PIL import Image, ImageOps

from ratmaze_tk.formats.reading import Box
from ratmaze_tk.model.direction import Direction
from ratmaze_tk.model.maze import Cell
from ratmaze_tk.render import sprites
from ratmaze_tk.render.palettes import blend
from ratmaze_tk.view.theme import Theme
from ratmaze_tk.view.widgets import to_photo

Size = tuple[int, int]

_MARGIN = 8
_MOST_RULED = 100  # cells a side


class TextPane(ttk.Frame):
    """Numbered lines. Dragging over some calls `choose` with the first and the last."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, size: Size, choose: Callable[[Size], object]
    ) -> None:
        super().__init__(parent, width=size[0], height=size[1])
        self.grid_propagate(False)
        self.rowconfigure(0, weight=1)
        self.columnconfigure(0, weight=1)
        family = font.nametofont("TkFixedFont", self).actual("family")
        self._font = font.Font(self, family=family, size=-theme.px(12))
        self.box = tk.Text(self, font=self._font, wrap="none", cursor="arrow", takefocus=False)
        self.box.configure(
            state="disabled", tabs=self._font.measure("000"), tabstyle="wordprocessor"
        )
        self.box.tag_configure(
            "number", foreground=theme.palette.muted, background=theme.palette.window
        )
        self.box.tag_configure(
            "chosen", background=blend(theme.palette.field, theme.palette.accent, 0.25)
        )
        down = ttk.Scrollbar(self, command=self.box.yview)
        across = ttk.Scrollbar(self, orient="horizontal", command=self.box.xview)
        self.box.configure(yscrollcommand=down.set, xscrollcommand=across.set)
        self.box.grid(row=0, column=0, sticky="nsew")
        down.grid(row=0, column=1, sticky="ns")
        across.grid(row=1, column=0, sticky="ew")
        self._choose = choose
        self._text = ""
        self._lines: Size | None = None
        self._anchor = 1
        self.box.bind("<Button-1>", self._press)
        self.box.bind("<B1-Motion>", self._drag)
        self.box.bind("<ButtonRelease-1>", self._release)

    def show(self, text: str, lines: Size | None) -> None:
        if text != self._text:
            self._text, self._lines = text, None
            rows = text.split("\n")
            width = len(str(len(rows)))
            pieces = (
                piece
                for number, row in enumerate(rows, 1)
                for piece in (
                    f"{number:{width}} ",
                    "number",
                    " " + row + "\n" * (number < len(rows)),
                    "",
                )
            )
            self.box.configure(state="normal")
            self.box.delete("1.0", "end")
            self.box.insert("end", *pieces)
            self.box.configure(state="disabled")
        if lines and lines != self._lines:
            for line in lines[::-1]:
                self.after_idle(self._reveal, line)
        self._mark(lines)

    def _reveal(self, line: int) -> None:
        if self.box.winfo_exists():
            self.box.see(f"{line}.0")

    def _mark(self, lines: Size | None) -> None:
        self._lines = lines
        self.box.tag_remove("chosen", "1.0", "end")
        if lines:
            self.box.tag_add("chosen", f"{lines[0]}.0", f"{lines[1] + 1}.0")

    def _line_at(self, y: int) -> int:
        return int(self.box.index(f"@0,{y}").partition(".")[0])

    def _press(self, event: "tk.Event[tk.Text]") -> str:
        self._anchor = self._line_at(event.y)
        return self._drag(event)

    def _drag(self, event: "tk.Event[tk.Text]") -> str:
        if not 0 <= event.y < self.box.winfo_height():
            self.box.yview_scroll(-1 if event.y < 0 else 1, "units")
        first, last = sorted((self._anchor, self._line_at(event.y)))
        self._mark((first, last))
        return "break"

    def _release(self, _: object) -> None:
        if self._lines:
            self._choose(self._lines)


class _FittedPane(tk.Canvas):
    """Shows one image, scaled to fit and centred, and converts between it and the pane."""

    def __init__(self, parent: tk.Misc, theme: Theme, size: Size) -> None:
        super().__init__(parent, width=size[0], height=size[1], cursor="crosshair")
        self.configure(background=theme.palette.table, highlightthickness=0)
        self.theme, self._size = theme, size
        self._scale, self._corner = 1.0, (0, 0)
        self._photos: list[tk.PhotoImage] = []

    def fit(self, image: Image.Image, extent: Size) -> None:
        """Show an image that stands for `extent` units across and down."""
        room = [side - 2 * self.theme.px(_MARGIN) for side in self._size]
        self._scale = min(room[0] / extent[0], room[1] / extent[1])
        width, height = (max(1, round(side * self._scale)) for side in extent)
        self._corner = (self._size[0] - width) // 2, (self._size[1] - height) // 2
        how = Image.Resampling.NEAREST if width > image.width else Image.Resampling.BOX
        self.clear()
        self.put(image.resize((width, height), how), self._corner, "nw")

    def clear(self) -> None:
        self.delete("all")
        self._photos.clear()

    def put(self, image: Image.Image, at: tuple[float, float], anchor: str = "center") -> None:
        self._photos.append(to_photo(self, image))
        self.create_image(*at, image=self._photos[-1], anchor=anchor)

    def to_pane(self, x: float, y: float) -> tuple[float, float]:
        return self._corner[0] + x * self._scale, self._corner[1] + y * self._scale

    def from_pane(self, x: float, y: float) -> tuple[float, float]:
        return (x - self._corner[0]) / self._scale, (y - self._corner[1]) / self._scale


class PicturePane(_FittedPane):
    """A picture. Dragging a rectangle calls `choose` with it, and a plain click with None."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, size: Size, choose: Callable[[Box | None], object]
    ) -> None:
        super().__init__(parent, theme, size)
        self._choose = choose
        self._png, self._extent, self._anchor = b"", (1, 1), (0, 0)
        self.bind("<Button-1>", self._press)
        self.bind("<B1-Motion>", lambda event: self._outline(self._box_to(event), None))
        self.bind("<ButtonRelease-1>", self._release)

    def show(self, png: bytes, extent: Size, box: Box | None, cells: Size | None) -> None:
        if png != self._png:
            self._png, self._extent = png, extent
            self.fit(Image.open(io.BytesIO(png)).convert("RGB"), extent)
        self._outline(box or ((0, 0, *extent) if cells else None), cells)

    def _outline(self, box: Box | None, cells: Size | None) -> None:
        """Frame the chosen part, and rule it into its rows and columns."""
        self.delete("part")
        if box is None:
            return
        (left, top), (right, bottom) = self.to_pane(*box[:2]), self.to_pane(*box[2:])
        colour = self.theme.palette.accent
        self.create_rectangle(left, top, right, bottom, outline=colour, width=2, tags="part")
        rows, cols = cells if cells and max(cells) <= _MOST_RULED else (1, 1)
        for y in (top + (bottom - top) * row / rows for row in range(1, rows)):
            self.create_line(left, y, right, y, fill=colour, tags="part")
        for x in (left + (right - left) * col / cols for col in range(1, cols)):
            self.create_line(x, top, x, bottom, fill=colour, tags="part")

    def _press(self, event: "tk.Event[tk.Canvas]") -> None:
        self._anchor = event.x, event.y

    def _release(self, event: "tk.Event[tk.Canvas]") -> None:
        is_click = dist(self._anchor, (event.x, event.y)) < self.theme.px(4)
        self._choose(None if is_click else self._box_to(event))

    def _box_to(self, event: "tk.Event[tk.Canvas]") -> Box:
        corners = self.from_pane(*self._anchor), self.from_pane(event.x, event.y)
        (left, right), (top, bottom) = (
            sorted(min(max(round(value), 0), most) for value in side)
            for side, most in zip(zip(*corners, strict=True), self._extent, strict=True)
        )
        return left, top, right, bottom


class MazePane(_FittedPane):
    """Walls, roads and ends. A click calls `choose` with the cells near it, nearest first."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, size: Size, choose: Callable[[list[Cell]], object]
    ) -> None:
        super().__init__(parent, theme, size)
        self._shown: object = None
        self.bind("<Button-1>", lambda event: choose(self._cells_near(event.x, event.y)))

    def show(self, cols: int, cells: bytes, start: Cell | None, goal: Cell | None) -> None:
        if (cols, cells, start, goal) == self._shown:
            return
        self._shown = cols, cells, start, goal
        self.clear()
        if not cols:
            return
        palette, extent = self.theme.palette, (cols, len(cells) // cols)
        roads = Image.frombytes("L", extent, cells).point(lambda cell: 255 * cell)
        roads = roads.reduce(max(extent) // 1000 + 1)
        self.fit(ImageOps.colorize(roads, palette.wall, palette.floor), extent)
        side = max(round(self._scale), self.theme.px(22))
        figures = sprites.granary(side), sprites.rat(side, Direction.RIGHT)
        for cell, figure in zip((goal, start), figures, strict=True):
            if cell:
                self.put(figure, self.to_pane(cell[1] + 0.5, cell[0] + 0.5))

    def _cells_near(self, x: int, y: int) -> list[Cell]:
        """One cell if cells are large enough to aim at, and otherwise those round it too."""
        col, row = (int(side // 1) for side in self.from_pane(x, y))
        reach = int(self.theme.px(4) / self._scale)
        steps = range(-reach, reach + 1)
        cells = ((row + down, col + right) for down in steps for right in steps)
        return sorted(cells, key=lambda cell: dist(cell, (row, col)))
