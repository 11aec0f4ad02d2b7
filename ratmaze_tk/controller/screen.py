"""The board, the panel and the bars, as plain values. The view draws what differs from the last.

Menus and buttons are not described here: the view makes them from the command table.
"""

from dataclasses import dataclass

from ratmaze_tk.render.scene import Scene
from ratmaze_tk.render.tiles import Tile
from ratmaze_tk.render.viewport import Viewport


@dataclass(frozen=True)
class Listing:
    """A list in the panel. A click on a row goes to the mode's `choose`."""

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
    """The status line. `button` names a command to offer."""

    text: str
    button: str | None = None
    busy: bool = False
    progress: float | None = None  # from 0 to 1, if it is known while busy


@dataclass(frozen=True)
class Notice:
    """A warning in a bar of its own, with a button for the command "dismiss"."""

    text: str
    waiting: int = 0  # how many more are queued behind it


@dataclass(frozen=True)
class Screen:
    """One frame."""

    title: str
    viewport: Viewport
    scene: Scene
    panel: Panel
    transport: Transport | None
    status: Status
    notice: Notice | None = None
