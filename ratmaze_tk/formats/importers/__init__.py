"""All that guesses about a file, behind `import_maze`.

A reader turns bytes into a `SymbolGrid`. `symbol_roles` proposes what the symbols mean,
`candidates` makes a maze of each proposal, and `ranking` picks one or asks.
"""

from ratmaze_tk.formats.importers.known_formats import (
    read_classic_binary,
    read_moving_ai,
    read_pyamaze,
)
from ratmaze_tk.formats.importers.page import read_page
from ratmaze_tk.formats.importers.ranking import interpret
from ratmaze_tk.formats.importers.source_code import read_array
from ratmaze_tk.formats.importers.symbol_grid import MARKS, SymbolGrid, native_grid, no_maze_error
from ratmaze_tk.formats.importers.text_lines import decode
from ratmaze_tk.formats.reading import MAX_BYTES, FormatError, Hints, Reading, check_length
from ratmaze_tk.formats.svg import read_own_svg
from ratmaze_tk.i18n import Phrase

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TEXT_READERS = (read_moving_ai, read_pyamaze, read_array)
"""Each gives None for a text that is not in its format. `read_page` takes what is left."""


def import_maze(data: bytes, hints: Hints) -> Reading:
    """Read a file that is not a sound .maze file."""
    return interpret(_find_grid(data), hints)


def _find_grid(data: bytes) -> SymbolGrid:
    if _is_picture(data):
        from ratmaze_tk.formats.importers.picture import read_picture  # Pillow is slow to import

        return read_picture(data)
    if data.startswith(_WORKBOOKS):
        raise FormatError(
            Phrase(
                "Workbooks and archives cannot be read. Save as CSV, or copy and paste the cells."
            )
        )
    if grid := read_classic_binary(data):
        return grid
    if b"\xf0\x9f" in data:  # one emoji makes Python keep four bytes for every character
        check_length(len(data), MAX_BYTES // 5)
    text = decode(data)
    if own := read_own_svg(text):
        return native_grid(*own)
    grid = next(filter(None, (read(text) for read in _TEXT_READERS)), None) or read_page(text)
    has_ends = grid.known or grid.stated_ends or not MARKS.isdisjoint(grid.symbols)
    if min(grid.rows, grid.cols) == 1 and not has_ends:
        raise no_maze_error()  # a mere list
    return grid


def _is_picture(data: bytes) -> bool:
    bitmap = data.startswith(b"BM") and 0 in data[:18]
    return bitmap or data.startswith((b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff"))
