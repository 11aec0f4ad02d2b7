"""A maze being generated, cell by cell."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ratmaze_tk.controller.modes.timeline import TimelineMode
from ratmaze_tk.controller.screen import Panel, Scene
from ratmaze_tk.generators import STYLES, Construction, Recipe
from ratmaze_tk.i18n import tr
from ratmaze_tk.model.maze import ROAD
from ratmaze_tk.render.terrain import Terrain

if TYPE_CHECKING:
    from ratmaze_tk.controller.app import App


class _Building:
    """A Film of a construction. A flip undoes itself, so it winds back as easily as forwards."""

    complete = True

    def __init__(self, construction: Construction) -> None:
        self.cells = bytearray(construction.first)
        self.flips = construction.flips
        self.known = len(self.flips)
        self.position = 0

    def seek(self, position: int) -> None:
        position = min(max(position, 0), self.known)
        for cell in self.flips[min(position, self.position) : max(position, self.position)]:
            self.cells[cell] ^= 1
        self.position = position

    def look_ahead(self, steps: int) -> None:
        """All steps are known from the start."""


class GenerationMode(TimelineMode):
    def __init__(self, app: "App", recipe: Recipe, construction: Construction) -> None:
        self._style = STYLES[recipe.style]
        self._building = _Building(construction)
        super().__init__(app, self._building, self._building.known)

    def scene(self) -> Scene:
        maze, building = self.maze, self._building
        cells = building.cells.copy()
        cells[maze.index(maze.start)] = cells[maze.index(maze.goal)] = ROAD
        cursor = None
        if building.position and not self.at_end:
            cursor = divmod(building.flips[building.position - 1], maze.cols)
        terrain = Terrain(replace(maze, cells=bytes(cells)))
        return replace(super().scene(), terrain=terrain, cursor=cursor)

    def panel(self) -> Panel:
        return Panel(
            str(self._style.label),
            headline=tr("The maze is finished.") if self.at_end else "",
            text=str(self._style.summary),
            buttons=("classic", "generate"),
        )
