"""What every mode can be asked. The defaults show a still maze and ignore all input."""

from typing import TYPE_CHECKING

from ratmaze_tk.controller.screen import Panel, Pose, Scene, Transport
from ratmaze_tk.controller.tasks import Background
from ratmaze_tk.model.direction import Direction
from ratmaze_tk.model.level import Level
from ratmaze_tk.model.maze import Cell, Maze
from ratmaze_tk.model.route import Route
from ratmaze_tk.render.terrain import Terrain
from ratmaze_tk.render.viewport import Point

if TYPE_CHECKING:
    from ratmaze_tk.controller.app import App


class Mode:
    paints = False  # if not, dragging with the left button pans

    def __init__(self, app: "App") -> None:
        self.app = app
        self.background = Background(lambda error: app.set_status(error.message))

    @property
    def level(self) -> Level:
        return Level(self.maze)

    @property
    def maze(self) -> Maze:
        return self.app.document.maze

    @property
    def now(self) -> float:
        return self.app.clock()

    # Output

    def panel(self) -> Panel:
        return Panel("")

    def scene(self) -> Scene:
        return Scene(Terrain(self.maze), Pose(self.maze.start), self.maze.goal)

    def transport(self) -> Transport | None:
        return None

    @property
    def route(self) -> Route | None:
        """The route to copy or export."""
        return None

    @property
    def followed(self) -> Point | None:
        """What the camera keeps in view."""
        return None

    @property
    def animating(self) -> bool:
        """Whether `tick` is wanted every frame."""
        return False

    # Input

    def tick(self) -> None:
        """Time has passed."""

    def press(self, direction: Direction, repeat: bool) -> None:
        """A steering key went down, or the system repeated it."""

    def release(self, direction: Direction) -> None:
        """A steering key came up."""

    def grab(self, cell: Cell) -> None:
        """The left button went down."""

    def drag(self, cell: Cell) -> None:
        """The pointer moved with the left button down."""

    def drop(self, cell: Cell) -> None:
        """The left button came up."""

    def choose(self, row: int) -> None:
        """A row of the panel's list was clicked."""

    def interrupt(self) -> None:
        """A menu, a dialog or another window took the keyboard: no key is held any more."""

    def leave(self) -> None:
        self.background.cancel()
