"""Draws the terrain: canvas items for the cells in view, or one picture from far away.

The items come in strips of a few cells. A strip is kept until it changes or leaves the view, and
panning only slides the strips, so a frame costs what is new in it and not what the maze holds.
"""

import re
import tkinter as tk
from collections.abc import Iterator
from typing import NamedTuple

from ratmaze_tk.render.overview import draw_overview
from ratmaze_tk.render.scene import Scene
from ratmaze_tk.render.terrain import Terrain
from ratmaze_tk.render.tiles import Tile
from ratmaze_tk.render.viewport import Viewport
from ratmaze_tk.view.theme import Theme
from ratmaze_tk.view.widgets import ImageCache, to_photo

SMALLEST_DRAWN_CELL = 10
_STRIP = 16  # cells
_FACE = 0.22  # the share of a wall's height that shows as its front
_TAG = "terrain"


class _Strip(NamedTuple):
    """Some cells of one row: a byte a cell from each layer, or nothing if the layer is empty."""

    row: int
    col: int
    cells: bytes
    below: bytes
    marks: tuple[bytes, ...]  # in the order of a Tile's fields


class TerrainLayer:
    """The bottom layer: walls, floor, shades and routes."""

    def __init__(self, canvas: tk.Canvas, theme: Theme) -> None:
        self._canvas, self._theme, self._palette = canvas, theme, theme.palette
        self._images = ImageCache(canvas, theme.palette)
        self._terrain: Terrain | None = None
        self._view = Viewport(1, 1, 1, 1)
        self._strips: dict[_Strip, list[int]] = {}
        self._overview: tk.PhotoImage | None = None
        self._base = canvas.create_rectangle(0, 0, 0, 0, width=0, fill=theme.palette.fog)
        self._picture = canvas.create_image(0, 0, anchor="nw")
        self._grid = canvas.create_line(0, 0, 0, 0, fill=theme.palette.grid)

    def show(self, scene: Scene, view: Viewport) -> None:
        terrain, old = scene.terrain, self._view
        if (terrain, view) == (self._terrain, old):
            return
        self._terrain, self._view = terrain, view
        if view.cell != old.cell:
            self._keep_strips(set())
            self._images.clear()
        self._canvas.move(_TAG, view.left - old.left, view.top - old.top)
        veiled = terrain.hidden or terrain.lantern is not None
        far = view.cell < self._theme.px(SMALLEST_DRAWN_CELL)
        self._canvas.coords(self._base, *view.bounds)
        self._show_overview(terrain if far and not veiled else None)
        self._keep_strips(set() if far and not veiled else set(_strips_in_view(terrain, view)))
        self._show_grid(terrain.grid and not far)

    def _show_overview(self, terrain: Terrain | None) -> None:
        if terrain or self._overview:
            picture = terrain and draw_overview(terrain, self._view, self._palette)
            self._overview = to_photo(self._canvas, picture) if picture else None
            self._canvas.itemconfigure(self._picture, image=self._overview or "")
            self._canvas.coords(self._picture, *self._view.bounds[:2])

    def _keep_strips(self, wanted: set[_Strip]) -> None:
        for strip in self._strips.keys() - wanted:
            self._canvas.delete(*self._strips.pop(strip))
        if new := wanted - self._strips.keys():
            self._strips |= {strip: list(self._draw(strip)) for strip in new}
            self._canvas.tag_lower(_TAG, self._grid)

    def _draw(self, strip: _Strip) -> Iterator[int]:
        palette, size = self._palette, self._view.cell
        left, top = self._view.left + strip.col * size, self._view.top + strip.row * size

        def band(first: int, last: int, colour: str, from_top: float = 0) -> int:
            box = left + first * size, top + round(from_top * size), left + last * size, top + size
            return self._canvas.create_rectangle(box, fill=colour, width=0, tags=_TAG)

        yield band(0, len(strip.cells), palette.floor)
        for walls in re.finditer(b"\0+", strip.cells):
            yield band(*walls.span(), palette.wall)
            for face in re.compile(b"\1+").finditer(strip.below, *walls.span()):
                yield band(*face.span(), palette.wall_face, 1 - _FACE)
        for at in range(len(strip.cells) if any(map(any, strip.marks)) else 0):
            shade, route, walk, prints = (marks[at] if marks else 0 for marks in strip.marks)
            if strip.cells[at] and (shade or route or walk or prints):
                image = self._images.tile(Tile(shade, route, walk, prints), max(int(size), 1))
                x = left + at * size
                yield self._canvas.create_image(x, top, image=image, anchor="nw", tags=_TAG)

    def _show_grid(self, wanted: bool) -> None:
        """One line that snakes along every border: its turns lie on borders too."""
        view, points = self._view, [0.0] * 4
        if wanted:
            rows, cols = view.visible()
            xs = [view.left + col * view.cell for col in range(cols.start, cols.stop + 1)]
            ys = [view.top + row * view.cell for row in range(rows.start, rows.stop + 1)]
            points = [xs[0], ys[0]]
            for x in xs:
                points += x, ys[0], x, ys[-1], x, ys[0]
            for y in ys:
                points += xs[-1], y, xs[0], y, xs[-1], y
        self._canvas.coords(self._grid, points)


def _strips_in_view(terrain: Terrain, view: Viewport) -> Iterator[_Strip]:
    cells, width = terrain.maze.cells, terrain.maze.cols
    tracks = map(terrain.track, (terrain.route, terrain.walk, terrain.footprints))
    layers = terrain.shades, *tracks
    rows, cols = view.visible()
    for row in rows:
        lit = terrain.lit(row)
        for strip in range(max(cols.start, lit.start) // _STRIP, cols.stop // _STRIP + 1):
            first, last = max(strip * _STRIP, lit.start), min((strip + 1) * _STRIP, lit.stop)
            if first >= last:
                break
            part = slice(row * width + first, row * width + last)
            below = cells[part.start + width : part.stop + width]
            yield _Strip(row, first, cells[part], below, tuple(layer[part] for layer in layers))
