"""All that a board shows, as a plain value. It knows nothing of pixels or of Tk."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ratmaze_tk.model.direction import Direction
from ratmaze_tk.model.maze import Cell, Maze
from ratmaze_tk.render.terrain import Terrain
from ratmaze_tk.render.viewport import Point


class SpriteKind(Enum):
    """What a sprite is a picture of."""

    GRANARY = auto()
    GHOST = auto()
    RAT = auto()


class Sprite(NamedTuple):
    """A figure on the board. Even and odd strides are the two frames of a run."""

    kind: SpriteKind
    at: Point
    facing: Direction = Direction.RIGHT
    stride: int = 0


@dataclass(frozen=True)
class Banner:
    """A card that announces something."""

    title: str
    lines: tuple[str, ...] = ()
    stars: int | None = None


@dataclass(frozen=True)
class Scene:
    """The terrain, and the sprites on it. Later sprites cover earlier ones."""

    terrain: Terrain
    sprites: tuple[Sprite, ...] = ()
    cursor: Cell | None = None
    banner: Banner | None = None
    alarm: bool = False
    celebration: float | None = None  # from 0 to 1
    rulers: bool = True

    def find(self, kind: SpriteKind) -> Sprite | None:
        """The first sprite of a kind."""
        return next((sprite for sprite in self.sprites if sprite.kind is kind), None)


def end_sprites(maze: Maze) -> tuple[Sprite, Sprite]:
    """The granary, and the rat at the start."""
    return Sprite(SpriteKind.GRANARY, maze.goal), Sprite(SpriteKind.RAT, maze.start)
