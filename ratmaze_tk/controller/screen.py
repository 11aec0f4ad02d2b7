"""What the window should show, as plain values. The view draws what differs from the last."""

from dataclasses import dataclass

from ratmaze_tk.model.direction import Direction
from ratmaze_tk.model.maze import Cell
from ratmaze_tk.render.terrain import Terrain
from ratmaze_tk.render.tiles import Tile
from ratmaze_tk.render.viewport import Point, Viewport


@dataclass(frozen=True)
class Pose:
    at: Point
    facing: Direction = Direction.RIGHT
    stride: int = 0


@dataclass(frozen=True)
class Banner:
    """A card on the board."""

    title: str
    lines: tuple[str, ...] = ()
    stars: int | None = None


@dataclass(frozen=True)
class Scene:
    terrain: Terrain
    rat: Pose
    granary: Cell
    ghost: Pose | None = None
    cursor: Cell | None = None
    banner: Banner | None = None
    alarm: bool = False
    celebration: float | None = None  # from 0 to 1
    rulers: bool = True


@dataclass(frozen=True)
class Listing:
    heading: str
    rows: tuple[str, ...]
    selected: int | None = None


@dataclass(frozen=True)
class Panel:
    """The column beside the board. Commands are given by name."""

    title: str
    choices: tuple[str, ...] = ()  # commands that the title drops down
    clock: tuple[str, str] | None = None  # a label and a large figure
    meter: float | None = None  # from 0 to 1
    alarm: bool = False
    figures: tuple[tuple[str, str], ...] = ()
    headline: str = ""
    text: str = ""
    legend: tuple[tuple[Tile, str], ...] = ()
    listing: Listing | None = None
    buttons: tuple[str, ...] = ()


@dataclass(frozen=True)
class Transport:
    """The player's controls under an animation."""

    position: int
    length: int
    position_text: str
    speed: int
    fastest: int
    speed_text: str
    playing: bool


@dataclass(frozen=True)
class Status:
    text: str
    button: str | None = None
    busy: bool = False


@dataclass(frozen=True)
class Screen:
    title: str
    viewport: Viewport
    scene: Scene
    panel: Panel
    transport: Transport | None
    status: Status
