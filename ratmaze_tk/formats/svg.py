"""SVG pictures: one unit a cell. Only those written here can be read back."""

import re
from itertools import groupby

from ratmaze_tk.formats import picture_style
from ratmaze_tk.formats.reading import CodedCells, FormatError, too_large_error
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import MAX_SIDE, Cell, Maze
from ratmaze_tk.model.route import Route

_PEN = {"D": "v", "R": "h", "L": "h-", "U": "v-"}
_N = r"(\d{1,9})"
_FLOOR = re.compile(rf'<rect id="floor" width="{_N}" height="{_N}"')
_WALL_ROW = re.compile(rf'<path d="M0 {_N}\.5((?:[mh][\dmh ]*)?)"/>')
_END = re.compile(rf'id="(start|goal)" transform="translate\({_N} {_N}\)"')


def to_svg(maze: Maze, route: Route | None) -> bytes:
    rows, cols = maze.rows, maze.cols
    style = picture_style.style_for(rows, cols)
    pixels = min(32, 1000 / max(rows, cols))
    disc = f'circle cx=".5" cy=".5" r="{picture_style.START_RADIUS}"'
    house = " ".join(f"{x},{y}" for x, y in picture_style.GOAL_SHAPE)
    margin = 1 if style.is_annotated else 0.1
    width, height = margin + cols + 0.1, margin + rows + 0.1
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * pixels:g}"'
        f' height="{height * pixels:g}" viewBox="-{margin} -{margin} {width:g} {height:g}">',
        f'<rect id="floor" width="{cols}" height="{rows}" fill="{picture_style.ROAD}"'
        f' stroke="{picture_style.FRAME}" stroke-width=".16"/>',
        *(_rules(maze) if style.pixels >= picture_style.RULED_FROM else ()),
        f'<g stroke="{style.wall}" stroke-width="1" fill="none" shape-rendering="crispEdges">',
        *(_wall_row(maze, row) for row in range(rows)),
        "</g>",
        *(_numbers(maze) if style.is_annotated else ()),
        *([_route(route, style)] if route else ()),
        *([_arrowheads(route, style)] if route and style.is_annotated else ()),
        _end(style, "start", maze.start, picture_style.START, disc),
        _end(style, "goal", maze.goal, picture_style.GOAL, f'polygon points="{house}"'),
        "</svg>\n",
    ]
    return "\n".join(parts).encode()


def _rules(maze: Maze) -> list[str]:
    across = "".join(f"M0 {row}H{maze.cols}" for row in range(1, maze.rows))
    down = "".join(f"M{col} 0V{maze.rows}" for col in range(1, maze.cols))
    return [
        f'<path d="{across}{down}" stroke="{picture_style.RULE}" stroke-width=".03" fill="none"/>'
    ]


def _numbers(maze: Maze) -> list[str]:
    """Set large and scaled down, because some programs round a font's size to whole units."""
    texts = (
        f'<text x="{100 * x:g}" y="{100 * y + 20:g}">{number}</text>'
        for number, (x, y) in picture_style.numbers(maze.rows, maze.cols)
    )
    return [
        f'<g transform="scale(.01)" fill="{picture_style.NUMBER}" font-family="Arial, sans-serif"'
        ' font-size="56" text-anchor="middle">',
        *texts,
        "</g>",
    ]


def _wall_row(maze: Maze, row: int) -> str:
    """The pen, one cell wide, is drawn along walls and lifted over roads."""
    cells = maze.cells[row * maze.cols : (row + 1) * maze.cols].rstrip(b"\1")
    runs = re.findall(rb"\x00+|\x01+", cells)
    strokes = "".join(f"m{len(run)} 0" if run[0] else f"h{len(run)}" for run in runs)
    return f'<path d="M0 {row}.5{strokes}"/>'


def _route(route: Route, style: picture_style.PictureStyle) -> str:
    legs = "".join(f"{_PEN[move]}{len(list(run))}" for move, run in groupby(route.moves))
    return (
        f'<path d="M{route.start[1]}.5 {route.start[0]}.5{legs}" fill="none"'
        f' stroke="{style.route}" stroke-width="{style.route_width}" stroke-linejoin="round"/>'
    )


def _arrowheads(route: Route, style: picture_style.PictureStyle) -> str:
    heads = (" ".join(f"{x:g},{y:g}" for x, y in head) for head in picture_style.arrowheads(route))
    return f'<path d="{"".join(f"M{head}z" for head in heads)}" fill="{style.route}"/>'


def _end(style: picture_style.PictureStyle, name: str, cell: Cell, colour: str, shape: str) -> str:
    radius = style.ring_radius
    halo = (
        f'<circle cx=".5" cy=".5" r="{radius:g}" fill="none" stroke="{colour}"'
        f' stroke-width="{radius / 4:g}"/>'
    )
    return (
        f'<g id="{name}" transform="translate({cell[1]} {cell[0]})">'
        f'<{shape} fill="{colour}"/>{halo if radius else ""}</g>'
    )


def read_own_svg(text: str) -> CodedCells | None:
    """The cells of a picture that `to_svg` wrote. None if the text is no SVG."""
    if "<svg" not in text[:1000]:
        return None
    foreign = FormatError(
        Phrase("Only SVG pictures that Rat Maze wrote can be read. Save this one as PNG.")
    )
    floor = _FLOOR.search(text, 0, 2000)
    if not floor:
        raise foreign
    cols, rows = int(floor[1]), int(floor[2])
    if max(rows, cols) > MAX_SIDE:
        raise too_large_error(2)
    cells = bytearray()
    for row, found in enumerate(_WALL_ROW.finditer(text)):
        if int(found[1]) != row or row >= rows or len(found[2]) > 4 * MAX_SIDE:
            raise foreign
        strokes = re.findall(r"([mh])(\d{1,9})", found[2])
        if sum(int(length) for _, length in strokes) > cols:
            raise foreign
        runs = ((b"\1" if pen == "m" else b"\0") * int(length) for pen, length in strokes)
        cells += b"".join(runs).ljust(cols, b"\1")
    ends = {name: (int(row), int(col)) for name, col, row in _END.findall(text[-2000:])}
    inside = all(row < rows and col < cols for row, col in ends.values())
    if len(cells) != rows * cols or len(ends) != 2 or not inside:
        raise foreign
    for name, (row, col) in ends.items():
        cells[row * cols + col] = 2 if name == "start" else 3
    return cols, bytes(cells)
