"""Grids with no separators, where a blank may be a road and a cell may be drawn wide."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ratmaze_tk.formats.grid import Grid, commonest, grid_of, ragged
from ratmaze_tk.formats.symbols import ARROWS, MARKS
from ratmaze_tk.formats.text.lines import SAMPLE, Line
from ratmaze_tk.i18n import Phrase

_WIDE_CELL = re.compile(r"([^ ])(?: (?=(?:  )*(?:[^ ]|$)))?|  ?")


def characters(lines: Sequence[Line]) -> Grid:
    """One character a cell, or two or three where cells are drawn wide to look square."""
    filled = [Line(n, text.rstrip()) for n, text in lines if text.strip()]
    bare = [text.lstrip() for _, text in filled]
    blank_is_road = any(" " in text or "\u3000" in text for text in bare)
    indent = min(len(text) - len(text.lstrip(" ")) for _, text in filled)
    if not blank_is_road and (len(set(map(len, bare))) == 1 or len(_glyphs(bare)) > 1):
        rows = [Line(line.number, text) for line, text in zip(filled, bare, strict=True)]
    else:
        blank_is_road, width = True, max(len(text) for _, text in filled)
        kept = (line for line in lines if line.text.strip() or len(line.text) >= width)
        rows = [Line(n, text[indent:].rstrip()) for n, text in kept]
    rows, notes = _narrowed(rows, is_even=len({len(text) for _, text in lines}) == 1)
    if blank_is_road and indent:
        notes += (Phrase("The blanks at the start of every row were left out."),)
    if blank_is_road and all(text.endswith(" ") for _, text in lines if text.strip()):
        notes += (Phrase("The blanks at the end of every row were left out."),)
    if blank_is_road:
        rows, padded = _padded(rows)
        notes += padded
    return replace(grid_of(rows), notes=notes)


def _glyphs(texts: list[str]) -> list[str]:
    """The characters that are neither blanks nor marks, commonest first."""
    counts = Counter("".join(text[:200] for text in texts[:SAMPLE]))
    return [glyph for glyph, _ in counts.most_common() if glyph.strip() and glyph not in MARKS]


def _narrowed(rows: list[Line], is_even: bool) -> tuple[list[Line], tuple[Phrase, ...]]:
    texts = [text for _, text in rows]
    glyphs = _glyphs(texts)
    narrow = None
    if glyphs and not (glyphs[0].isascii() and "." in glyphs):
        narrow = _repeated(texts, 3) or _repeated(texts, 2)
        narrow = narrow or (None if is_even else _console(texts, glyphs[0]))
    if narrow is None:
        return [Line(n, text.replace("\u3000", " ")) for n, text in rows], ()
    note = Phrase("Each cell was taken to be drawn more than one column wide.")
    return [Line(row.number, text) for row, text in zip(rows, narrow, strict=True)], (note,)


def _repeated(texts: list[str], width: int) -> list[str] | None:
    """Cells such as `██`, `[]`, `# ` and `S `."""
    if max(map(len, texts)) < 3 * width - 1 or len(texts) < 3 or texts[::2] == texts[1::2]:
        return None
    narrow = []
    spellings: dict[str, str] = {}
    for text in texts:
        text = text.replace("[]", "##") + " " * (-len(text) % width)
        cells = [text[at : at + width] for at in range(0, len(text), width)]
        for cell in set(cells):
            marks = MARKS.intersection(cell)
            even = cell[0] * width == cell or cell[1:].isspace()
            if len(marks) > 1 or not (marks or even) or ARROWS.intersection(cell):
                return None
            symbol = min(marks, default=cell[0])
            if spellings.setdefault(symbol, cell) != cell and not marks:
                return None
        symbols = {cell: min(MARKS.intersection(cell), default=cell[0]) for cell in set(cells)}
        narrow.append("".join(map(symbols.__getitem__, cells)))
    return None if "".join(spellings).isdigit() else narrow


def _console(texts: list[str], wall: str) -> list[str] | None:
    """A Chinese console draws `■` as wide as two blanks."""
    odd_gap = re.compile(f"{re.escape(wall)} (?:  )*{re.escape(wall)}")
    if wall.isascii() or len(set(map(len, texts))) == 1 or any(map(odd_gap.search, texts)):
        return None
    if not any("  " in text for text in texts):
        return None
    cells = (_WIDE_CELL.findall(text.replace("\u3000", "  ")) for text in texts)
    return ["".join(glyph or " " for glyph in row) for row in cells]


def _padded(rows: list[Line]) -> tuple[list[Line], tuple[Phrase, ...]]:
    """Editors drop blanks at the end of a line, so a short row may still be whole."""
    lengths = [len(text) for _, text in rows]
    usual, longest = commonest(lengths), max(lengths)
    if usual < longest and lengths.count(usual) > max(3, 0.7 * len(rows)):
        raise ragged(rows[lengths.index(longest)].number, longest, usual)
    short = [number for number, text in rows if len(text) < longest]
    if not short:
        return rows, ()
    note = Phrase("Short rows were filled with blanks, the first on line {line}.", line=short[0])
    return [Line(number, text.ljust(longest)) for number, text in rows], (note,)
