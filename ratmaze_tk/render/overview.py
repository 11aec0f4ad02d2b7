"""The board from far away, as one picture no larger than the view."""

from functools import lru_cache

from PIL import Image, ImageColor

from ratmaze_tk.model.direction import Direction
from ratmaze_tk.model.maze import Maze
from ratmaze_tk.render import sprites
from ratmaze_tk.render.palettes import Palette
from ratmaze_tk.render.terrain import HEAT_LEVELS, Shade, Terrain
from ratmaze_tk.render.tiles import blend, shade_colour
from ratmaze_tk.render.viewport import Viewport

_ANY = [0] + [255] * 255
_SMALLEST_SAMPLED_CELL = 1  # below a pixel a cell, sampling would draw false patterns
_GREYS = 16  # mixtures of wall and floor, for pixels that cover several cells


def draw_overview(terrain: Terrain, view: Viewport, palette: Palette) -> Image.Image:
    """The pixels of `view.bounds`."""
    picture = _bare_maze(terrain.maze, view, palette).copy()
    if terrain.shades and view.cell < _SMALLEST_SAMPLED_CELL:
        shaded = _shrunk(terrain.shades, view).point(_ANY)
        picture.paste(blend(palette.visited, palette.hot, 0.5), mask=shaded)
    elif terrain.shades:
        shades = _sampled(terrain.shades, view)
        colours = [shade_colour(shade, palette) for shade in range(Shade.HEAT + HEAT_LEVELS)]
        picture.paste(_coloured(shades, colours), mask=shades.point(_ANY))
    for route, colour in (
        (terrain.footprints, palette.grid),
        (terrain.route, palette.route),
        (terrain.walk, palette.walk),
    ):
        if route:
            picture.paste(colour, mask=_shrunk(terrain.track(route), view).point(_ANY))
    return picture


def draw_thumbnail(maze: Maze, size: int, palette: Palette) -> Image.Image:
    """The whole maze in a square, with the rat and the granary."""
    view = Viewport(maze.rows, maze.cols, size, size, margin=size // 40)
    view = view.zoomed(view.fitting_cell, 0, 0)
    picture = Image.new("RGB", (size, size), palette.table)
    picture.paste(draw_overview(Terrain(maze), view, palette), view.bounds[:2])
    side = max(round(view.cell), size // 14)
    rat, granary = sprites.rat(side, Direction.RIGHT), sprites.granary(side)
    for cell, figure in ((maze.goal, granary), (maze.start, rat)):
        x, y = view.centre_of(cell)
        picture.paste(figure, (round(x - side / 2), round(y - side / 2)), figure)
    return picture


@lru_cache(maxsize=1)
def _bare_maze(maze: Maze, view: Viewport, palette: Palette) -> Image.Image:
    openness = _shrunk(maze.cells, view).point(lambda share: share * _GREYS // 256)
    greys = (blend(palette.wall, palette.floor, step / (_GREYS - 1)) for step in range(_GREYS))
    return _coloured(openness, list(greys))


def _coloured(codes: Image.Image, colours: list[str]) -> Image.Image:
    picture = codes.copy()
    picture.putpalette([part for colour in colours for part in ImageColor.getrgb(colour)])
    return picture.convert("RGB")


def _sampled(cells: bytes, view: Viewport) -> Image.Image:
    """The byte of the cell under each pixel."""
    part, size, box = _in_view(cells, view)
    return part.resize(size, Image.Resampling.NEAREST, box)


def _shrunk(cells: bytes, view: Viewport) -> Image.Image:
    """The share of non-zero cells under each pixel, so that a thin route never falls between."""
    part, size, box = _in_view(cells, view)
    return part.point(_ANY).resize(size, Image.Resampling.BOX, box)


def _in_view(
    cells: bytes, view: Viewport
) -> tuple[Image.Image, tuple[int, int], tuple[float, float, float, float]]:
    """The visible cells, the size that they have on screen, and their exact visible box."""
    rows, cols = view.visible()
    whole = Image.frombuffer("L", (view.cols, view.rows), cells, "raw", "L", 0, 1)
    part = whole.crop((cols.start, rows.start, cols.stop, rows.stop))
    left, top, right, bottom = view.bounds

    def across(x: int) -> float:
        return min(max((x - view.left) / view.cell - cols.start, 0), part.width)

    def down(y: int) -> float:
        return min(max((y - view.top) / view.cell - rows.start, 0), part.height)

    size = max(right - left, 1), max(bottom - top, 1)
    return part, size, (across(left), down(top), across(right), down(bottom))
