"""From bytes to a grid of symbols: each reader is tried in turn, until one knows the format."""

from ratmaze_tk.formats.exports.svg import own_svg
from ratmaze_tk.formats.files import MAX_BYTES, check_length
from ratmaze_tk.formats.grid import Grid, no_maze
from ratmaze_tk.formats.reading import FormatError
from ratmaze_tk.formats.symbols import MARKS
from ratmaze_tk.formats.text.classic import classic_binary
from ratmaze_tk.formats.text.lines import decode
from ratmaze_tk.formats.text.literals import literal
from ratmaze_tk.formats.text.maps import moving_ai, pyamaze
from ratmaze_tk.formats.text.page import page
from ratmaze_tk.i18n import Phrase

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def find_grid(data: bytes) -> Grid:
    if _is_picture(data):
        from ratmaze_tk.formats.pictures.reader import picture

        return picture(data)
    if data.startswith(_WORKBOOKS):
        raise FormatError(
            Phrase(
                "Workbooks and archives cannot be read. Save as CSV, or copy and paste the cells."
            )
        )
    if grid := classic_binary(data):
        return grid
    if b"\xf0\x9f" in data:  # one emoji makes Python keep four bytes for every character
        check_length(len(data), MAX_BYTES // 5)
    text = decode(data)
    grid = own_svg(text) or moving_ai(text) or pyamaze(text) or literal(text) or page(text)
    has_ends = grid.known or grid.said_ends or not MARKS.isdisjoint(grid.symbols)
    if min(grid.rows, grid.cols) == 1 and not has_ends:
        raise no_maze()  # a mere list
    return grid


def _is_picture(data: bytes) -> bool:
    bitmap = data.startswith(b"BM") and 0 in data[:18]
    return bitmap or data.startswith((b"\x89PNG", b"GIF87a", b"GIF89a", b"\xff\xd8\xff"))
