"""Cut the lines of a grid into symbols, however they are separated."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

from ratmaze_tk.formats.grid import Grid, Row, commonest, grid_of, no_maze, too_large
from ratmaze_tk.formats.symbols import MARKS
from ratmaze_tk.formats.text.characters import characters
from ratmaze_tk.formats.text.lines import SAMPLE, Line
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import MAX_SIDE

_MAX_REFLOWED = 1 << 20
_WORD_OR_NUMBER = re.compile(r"""(?i)['"]?(\S|-?\d{1,3}(\.\d*)?(e[-+]\d+)?|true|false)['"]?""")
_WHOLE_NUMBER = re.compile(r"(-?\d+)(?:\.0*)?(?:[eE]\+?0+)?")


def split_grid(lines: Sequence[Line]) -> Grid:
    """The grid on these lines."""
    filled = [line for line in lines if line.text.strip()]
    if not filled:
        raise no_maze()
    _check_extent(filled)
    sample = [line.text.strip() for line in filled[:SAMPLE]]
    is_evenly_tabbed = len({line.text.count("\t") for line in filled[:SAMPLE]}) == 1
    if any(map(_separator_count, sample if is_evenly_tabbed else sample[:1] + sample[-1:])):
        return _table([line for line in lines if line.text.strip(" ")])
    if _is_spaced(sample):
        return _without_rulers([Line(n, ",".join(text.split())) for n, text in filled])
    return characters(lines)


def _check_extent(lines: list[Line]) -> None:
    """Refuse what is plainly too large before it is copied. A row or column may be numbers."""
    if lines[MAX_SIDE + 1 :]:
        raise too_large(lines[MAX_SIDE].number)
    for number, text in lines[:2]:
        if len(re.findall(r"[^\s,;|]+", text)) > MAX_SIDE + 1:
            raise too_large(number)


def _separator_count(text: str) -> int:
    bars = text.count("|") if re.fullmatch(r"\|( +[^\s|]+ +\|){2,}", text) else 0
    return text.count(",") + text.count(";") + text.count("\t") + bars


def _is_spaced(sample: list[str]) -> bool:
    """Whether blanks separate the symbols, as opposed to being roads."""
    rows = [text.split()[:200] for text in sample]
    spaced = [row for row in rows if row[1:] and all(map(_WORD_OR_NUMBER.fullmatch, set(row)))]
    if len(spaced) < 0.7 * len(rows):
        return False
    lengths = [len(text.split()) for text in sample]
    even = lengths.count(commonest(lengths)) == len(lengths)
    repeated = {symbol for symbol, count in Counter(chain(*spaced)).items() if count > 1}
    return even or len(repeated - MARKS) > 1


@lru_cache(maxsize=256)
def _symbol(field: str) -> str:
    """One spelling for each value: no padding or quotes, 1 for 1.0, and a blank for nothing."""
    symbol = field.strip().strip("\"'").strip()
    whole = _WHOLE_NUMBER.fullmatch(symbol)
    return whole[1] if whole else symbol or " "


def _table(lines: Sequence[Line]) -> Grid:
    """Fields between commas, semicolons, tabs or bars. An empty one is a blank cell."""
    sample = "".join(line.text[:1000] for line in lines[:SAMPLE])
    separator = max(",;\t|", key=lambda mark: (mark in sample and mark != "\t", sample.count(mark)))
    if separator == "," and ";" in sample and sample.count(";") > 2 * len(lines[:SAMPLE]):
        separator = ";"  # the commas are decimal points
    rows = [Line(n, text.replace(",", ".") if separator == ";" else text) for n, text in lines]
    rows = [Line(n, text.replace(separator, ",").replace('"', "").rstrip("; ")) for n, text in rows]
    return _without_rulers(rows)


def _without_rulers(lines: Sequence[Line]) -> Grid:
    """Comma-separated rows, less their empty margins and any row and column numbers."""
    heading = [_symbol(field) for field in lines[0].text.strip(", ").split(",", MAX_SIDE)]
    ruled_top = len(lines) > 2 and _counts_up(heading[1:])
    lines = lines[ruled_top:]
    labels = [_symbol(line.text.lstrip(", ").partition(",")[0]) for line in lines]
    ruled_left = _counts_up(labels)
    indent = min(_empty_fields(line.text) for line in lines) + ruled_left
    grid = grid_of(_fields(lines, indent))
    notes = []
    if ruled_top or ruled_left:
        notes.append(Phrase("Row or column numbers were left out."))
    if " " in grid.symbols and all(
        line.text.count(",") >= grid.cols + ruled_left for line in lines
    ):
        notes.append(Phrase("Empty columns beside the grid were left out."))
    return replace(grid, notes=tuple(notes))


def _counts_up(fields: list[str]) -> bool:
    runs = ([str(n) for n in range(first, first + len(fields))] for first in (0, 1, 2))
    return len(fields) >= 4 and (fields in runs or "".join(fields).startswith(("BCDE", "ABCD")))


def _empty_fields(text: str) -> int:
    return text[: len(text) - len(text.lstrip(", "))].count(",")


def _fields(lines: Sequence[Line], indent: int) -> Iterator[Row]:
    trimmed = [text.rstrip(", ") for _, text in lines]
    has_blanks = any(",," in text.lstrip(",") for text in trimmed)
    width = max(text.count(",") for text in trimmed) + 1 - indent
    for (number, _), text in zip(lines, trimmed, strict=True):
        fields = list(map(_symbol, text.split(",")[indent:])) if text else []
        if has_blanks:
            yield number, fields + [" "] * (width - len(fields))
        elif fields:
            yield number, fields


def reflowed(lines: Sequence[Line], rows: int, cols: int) -> Grid | None:
    """The grid of that size, if the lines hold just its numbers but not one row each."""
    filled = [line for line in lines if line.text.strip()]
    if len(filled) in (rows, cols) or sum(len(text) for _, text in filled) > _MAX_REFLOWED:
        return None
    cells = [(number, field) for number, text in filled for field in re.findall(r"[^\s,;]+", text)]
    if len(cells) != rows * cols:
        return None
    chunks = (cells[at : at + cols] for at in range(0, len(cells), cols))
    grid = grid_of((chunk[0][0], [_symbol(field) for _, field in chunk]) for chunk in chunks)
    note = Phrase("The numbers were arranged as {rows} × {cols}.", rows=rows, cols=cols)
    return replace(grid, notes=(note,))
