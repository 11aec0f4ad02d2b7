"""The classic game's saved structure: 20 × 20 codes, then perhaps as many visit marks."""

import re
import struct
from collections.abc import Sequence
from dataclasses import replace

from ratmaze_tk.formats.grid import Grid, grid_of
from ratmaze_tk.formats.reading import FormatError, Role
from ratmaze_tk.formats.text.lines import Line
from ratmaze_tk.i18n import Phrase

SIDE = 20
_CELLS = SIDE * SIDE
_NOTE = Phrase("The file was read as the classic game's saved maze, 20 × 20 codes.")
CLASSIC_ROLES = {
    "0": Role.WALL,
    "2": Role.START,
    "3": Role.GOAL,
    **dict.fromkeys("14567", Role.ROAD),
}


def classic_binary(data: bytes) -> Grid | None:
    """800 little-endian 32-bit integers, of which the first 400 are the maze."""
    if len(data) != 8 * _CELLS:
        return None
    codes = [str(code) for code in struct.unpack_from(f"<{_CELLS}i", data)]
    if sum(code in CLASSIC_ROLES for code in codes) < _CELLS // 2:
        return None
    grid = replace(_square([(0, code) for code in codes]), lines=(), notes=(_NOTE,))
    check_codes(grid)
    return replace(grid, known=CLASSIC_ROLES)


def classic_text(lines: Sequence[Line]) -> Grid | None:
    """The same numbers as text, where the lines are not the maze's rows."""
    if sum(len(line.text) for line in lines) > 20 * _CELLS:
        return None
    if not all(re.fullmatch(r"[\d\s,;]*", line.text) for line in lines):
        return None
    codes = [(number, code) for number, text in lines for code in re.findall(r"\d", text)]
    if len(codes) not in (_CELLS, 2 * _CELLS):
        return None
    grid = _square(codes[:_CELLS])
    wall = grid.mask("0")
    if not all(wall[at] for at in grid.ring) or not {"2", "3"} <= set(grid.symbols):
        return None
    if len(codes) == _CELLS and len(set(grid.lines)) == SIDE == len({n for n, _ in codes}):
        return grid
    return replace(grid, notes=(_NOTE,))


def _square(codes: list[tuple[int, str]]) -> Grid:
    rows = (codes[at : at + SIDE] for at in range(0, _CELLS, SIDE))
    return grid_of((row[0][0], [code for _, code in row]) for row in rows)


def check_codes(grid: Grid) -> None:
    for symbol in grid.symbols:
        if symbol not in CLASSIC_ROLES:
            message = Phrase(
                "{place}: {code} is not one of the classic codes 0 to 7.",
                place=grid.place(grid.find(symbol)),
                code=symbol[:12],
            )
            roles = {symbol: CLASSIC_ROLES.get(symbol, Role.ROAD) for symbol in grid.counts}
            raise FormatError(message, roles)
