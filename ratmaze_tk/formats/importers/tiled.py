"""Maps from the Tiled editor, as XML (.tmx) or JSON (.tmj). A tile's number is its symbol."""

import base64
import re
import struct
import zlib
from dataclasses import replace
from functools import partial
from typing import Any

from ratmaze_tk.formats.importers.markup import walk_xml
from ratmaze_tk.formats.importers.symbol_grid import (
    Cases,
    StatedEnds,
    SymbolGrid,
    build_grid,
    no_maze_error,
)
from ratmaze_tk.formats.reading import FormatError, Role, too_large_error
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import MAX_SIDE, Cell

Node = dict[str, Any]
"""A map, a layer or an object, with the keys of Tiled's JSON."""

MAX_TILES = 4_000_000

_TILE_BITS = 0x0FFFFFFF  # the others say how a tile is flipped
_WALL_LAYER = re.compile(r"(?i)wall|colli|block|obstacle|solid|墙|障碍|碰撞")
_START = re.compile(r"(?i)start|spawn|player|entrance|起点|入口")
_GOAL = re.compile(r"(?i)goal|exit|\bend|finish|target|终点|出口")
_DAMAGE = (
    ValueError,
    KeyError,
    TypeError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    zlib.error,
    struct.error,
)


def read_tmx(text: str) -> Cases:
    """Bring the XML into the shape of the JSON, and read that."""
    layers: list[Node] = []
    objects: list[Node] = []
    data: Node = {}
    for element in walk_xml(text):
        if element.tag == "tile" and element.parent and element.parent.tag == "data":
            data.setdefault("data", []).append(element.attributes.get("gid", 0))
        elif element.tag == "data":
            data = {"data": element.text, **element.attributes, **data}
        elif element.tag == "layer":
            layers.append(element.attributes | data)
            data = {}
        elif element.tag == "object":
            objects.append(dict(element.attributes))
    return read_tiled({**element.attributes, "layers": [*layers, {"objects": objects}]})


def read_tiled(tiled: Node) -> Cases:
    """A maze for each layer of walls or, if none is named so, for each layer that is not plain."""
    if tiled.get("orientation", "orthogonal") not in ("orthogonal", "isometric") or tiled.get(
        "infinite"
    ) in (True, "1"):
        raise FormatError(Phrase("Only a Tiled map of square cells and a fixed size can be read."))
    try:
        layers = _flatten(tiled["layers"])
        objects = [thing for layer in layers for thing in layer.get("objects", ())]
        ends = StatedEnds(_find_end(tiled, objects, _START), _find_end(tiled, objects, _GOAL))
        layers = [layer for layer in layers if "data" in layer]
        layers = [layer for layer in layers if _WALL_LAYER.search(layer.get("name", ""))] or layers
        if any(max(int(layer["width"]), int(layer["height"])) > MAX_SIDE for layer in layers):
            raise too_large_error()
        if sum(abs(int(layer["width"]) * int(layer["height"])) for layer in layers) > MAX_TILES:
            raise FormatError(Phrase("A Tiled map may have {n} tiles at most.", n=MAX_TILES))
        grids = [_read_layer(layer) for layer in layers]
    except FormatError:
        raise
    except _DAMAGE as error:
        raise FormatError(
            Phrase("The Tiled map is damaged, or packed in an unknown way.")
        ) from error
    if not (grids := [grid for grid in grids if len(grid.symbols) > 1]):
        raise no_maze_error()
    stated = (ends,) if ends.start or ends.goal else ()
    return [partial(replace, grid, stated_ends=stated) for grid in grids]


def _flatten(layers: list[Node]) -> list[Node]:
    return [inner for layer in layers for inner in (layer, *_flatten(layer.get("layers", [])))]


def _find_end(tiled: Node, objects: list[Node], name: re.Pattern[str]) -> Cell | None:
    """The cell under the centre of the first object with such a name or class."""
    for thing in objects:
        if name.search(" ".join(str(thing.get(key, "")) for key in ("name", "type", "class"))):
            x, y, width, height = (
                float(thing.get(key, 0)) for key in ("x", "y", "width", "height")
            )
            y += -height / 2 if "gid" in thing else height / 2  # a tile stands on its y
            return int(y // int(tiled["tileheight"])), int(
                (x + width / 2) // int(tiled["tilewidth"])
            )
    return None


def _read_layer(layer: Node) -> SymbolGrid:
    rows, cols, data = int(layer["height"]), int(layer["width"]), layer["data"]
    if min(rows, cols) < 1:
        raise ValueError("no size")
    if layer.get("encoding") == "base64":
        packed = base64.b64decode(data)
        if layer.get("compression"):  # 47 takes zlib and gzip; one byte more would be damage
            packed = zlib.decompressobj(47).decompress(packed, 4 * rows * cols + 1)
        data = struct.unpack(f"<{rows * cols}I", packed)
    elif isinstance(data, str):
        data = data.split(",", rows * cols)
    if len(data) != rows * cols:
        raise ValueError("wrong length")
    starts = range(0, len(data), cols)
    grid = build_grid(
        (0, [str(int(tile) & _TILE_BITS) for tile in data[at : at + cols]]) for at in starts
    )
    grid = replace(grid, lines=())
    if "0" not in grid.symbols:  # 0 is no tile; the other numbers mean nothing by custom
        return grid
    if _WALL_LAYER.search(layer.get("name", "")):
        return replace(grid, known=dict.fromkeys(grid.symbols, Role.WALL) | {"0": Role.ROAD})
    return replace(grid, likely_wall=next((s for s in grid.counts if s != "0"), None))
