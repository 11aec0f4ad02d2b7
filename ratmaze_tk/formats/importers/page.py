"""Find the grid on a page of text, among titles, remarks, a size line and coordinates."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise, takewhile

from ratmaze_tk.formats.importers.drawings import crop_drawing, read_drawing
from ratmaze_tk.formats.importers.known_formats import read_classic_text
from ratmaze_tk.formats.importers.remarks import Remarks, apply_remarks, find_remarks
from ratmaze_tk.formats.importers.symbol_grid import (
    KNOWN,
    MARKS,
    SymbolGrid,
    no_maze_error,
    wrong_size_error,
)
from ratmaze_tk.formats.importers.tables import reflow, split_grid
from ratmaze_tk.formats.importers.text_lines import EMPTY, SAMPLE, Line, is_filled, split_lines
from ratmaze_tk.formats.reading import FormatError, too_large_error
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import MAX_SIDE

_WORD = re.compile(r"[^\W\d_]{2,}")
_SIDE_NOTE = re.compile(r"(\s*\S.{3,}?\S)\s+(?://|<-|←|# )\W*[^\W\d_]{2}")
_BARE_ENDS = re.compile(r"(?i)^\W*(?:\w{2,}\W+\d+\W+\d+\W*){2}$")
_LETTERED_END = re.compile(r"[SEGT]\W{1,3}\d+\W{1,2}\d+\W?")
_UNDERLINE = re.compile(r"([-*/])\1{2,}")
_RULE = re.compile(r"(?:={3,}|~{3,}|\s*/\*+|\s*\*+/|\|(?: ?:?-{3,}:? ?\|){2,})[\s,;]*")

_NUMBER = r"(?:0|[1-9]\d{0,17})"
_NUMBERS = re.compile(rf"""[\s,;"(\[]*{_NUMBER}(?:[\s,;"()\[\]x×*]+{_NUMBER}){{0,5}}[\s,;")\]]*""")
_SIZE_FIRST = re.compile(r"\s*([1-9]\d{0,3}) +([1-9]\d{0,3}) (.*)")
_EMPTY_CELL = re.compile(r"[^\s,;]([\t,;])\1+[^\s,;]")


def read_page(text: str) -> SymbolGrid:
    """The grid in a text, with what the lines round it say."""
    lines = [line for line in split_lines(text) if not _RULE.fullmatch(line.text)]
    if (body := crop_drawing(lines)) and (grid := read_drawing(body)):
        return replace(grid, notes=_left_out(_outside(body, lines)) + grid.notes)
    lines = _without_side_notes(lines)
    block, prose = _largest_block(lines)
    block = split_size_line(block)
    if grid := read_classic_text(block):
        return grid
    before, body, after = split_number_lines(block)
    remarks = find_remarks("\n".join(line.text[:1000] for line in prose))
    body = _with_blank_rows(body, lines)
    if grid := read_drawing(body):
        unused = before + after  # they may count rooms or characters: there is no telling
    else:
        grid, remarks, unused = read_sized_grid(body, before, after, remarks)
        grid = apply_remarks(grid, remarks)
    return replace(grid, notes=_left_out(prose + unused) + _gap_in(body, grid) + grid.notes)


def _without_side_notes(lines: list[Line]) -> list[Line]:
    """A row stays a row when `<- entrance` or `// row 1` follows it."""
    widths = [len(line.text.rstrip()) for line in lines]
    rows = [_SIDE_NOTE.match(text, 0, 200) for _, text in lines]
    usual = {width for width, row in zip(widths, rows, strict=True) if not row}
    if all(rows[1:-1]):
        usual = {len(row[1]) for row in rows[1:-1] if row}
    return [
        Line(line.number, row[1]) if row and len(row[1]) in usual else line
        for line, row in zip(lines, rows, strict=True)
    ]


def _is_prose(text: str) -> bool:
    """Words, as opposed to a row whose walls or marks are letters."""
    text = text[:200]
    if re.search(r"[^\W\d_] ?[:=] ?[\d(]|[^\W\d_]{2} ?\( ?\d|^\s*//", text):
        return True
    if re.match(r"\s*[|│]", text):  # a drawing, with a word in a room
        return False
    words = _WORD.findall(text.upper())
    if KNOWN.issuperset(words) and len(re.findall(r"[^\s,;]+", text)) > 3 and "(" not in text:
        return _BARE_ENDS.search(text) is not None  # otherwise a table of such words as `wall`
    words = [word for word in words if _is_word(word)]
    return bool(words) and 3 * len("".join(words)) >= sum(map(text.count, "#.01%*"))


def _is_word(word: str) -> bool:
    letters = set(word) - set("XOWV")
    if word in ("TRUE", "FALSE") or (len(word) > 2 * len(set(word)) and len(letters) < 5):
        return False
    return len(letters) > 2 or len(letters - MARKS - set("墙路")) > (len(word) < 3)


def _without_trimmings(block: list[Line]) -> list[Line]:
    """Less the lines at either end that underline a title, or that say `S 1 1`."""
    middle = block[len(block) // 2].text

    def is_row(line: Line) -> bool:
        text = line.text.strip()
        if len(text) >= len(middle.strip()) - 1:
            return True
        if text[0] == "#":  # a comment, if the rows are numbers
            return bool(re.search(r"[^\d\s,;]", middle)) or bool(re.match(r"#\W*[01]\W*[01]", text))
        is_underline = _UNDERLINE.fullmatch(text) and text[0] not in middle
        return not (is_underline or _LETTERED_END.fullmatch(text))

    rows = [at for at, line in enumerate(block) if is_filled(line) and is_row(line)]
    return block[rows[0] : rows[-1] + 1] if len(rows) > 2 else block


def _largest_block(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The longest stretch without prose, and the lines outside it that are not empty."""
    runs = groupby(lines, key=lambda line: _is_prose(line.text))
    blocks = [block for prose, run in runs if not prose and (block := _trim(list(run)))]
    if not blocks:
        raise no_maze_error()
    block = max(blocks, key=lambda block: sum(len(line.text) for line in block))
    for other in blocks:
        if other is not block and _are_alike(block, other):
            raise FormatError(
                Phrase(
                    "Line {line}: words interrupt the grid, or a second maze begins here.",
                    line=min(block[-1], other[-1]).number + 1,
                )
            )
    block = _without_trimmings(block)
    return block, _outside(block, lines)


def _outside(block: list[Line], lines: list[Line]) -> list[Line]:
    inside = range(block[0].number, block[-1].number + 1)
    return [line for line in lines if line.number not in inside and is_filled(line)]


def _are_alike(block: list[Line], other: list[Line]) -> bool:
    row, lone = block[len(block) // 2].text, other[0].text
    if len(other) > 1:
        return len(other[1].text) == len(row)
    return len(lone) == len(row) > 4 and set(lone) - MARKS <= set(row)


def _trim(lines: list[Line]) -> list[Line]:
    filled = [at for at, line in enumerate(lines) if is_filled(line)]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def _with_blank_rows(body: list[Line], lines: list[Line]) -> list[Line]:
    """A line of blanks just as long as the open row beside it is a row of roads."""
    numbers = [line.number for line in lines]
    first, last = numbers.index(body[0].number), numbers.index(body[-1].number)

    def blank_rows(edge: Line, beyond: list[Line]) -> list[Line]:
        is_open = edge.text.count(" ") > 2
        return list(takewhile(lambda line: is_open and line.text == " " * len(edge.text), beyond))

    above = blank_rows(body[0], lines[:first][::-1])
    return above[::-1] + body + blank_rows(body[-1], lines[last + 1 :])


def _left_out(lines: list[Line]) -> tuple[Phrase, ...]:
    if not lines:
        return ()
    numbers = sorted(line.number for line in lines)
    shown = ", ".join(map(str, numbers[:6])) + (", …" if numbers[6:] else "")
    return (Phrase("These lines were not taken as rows of the maze: {lines}.", lines=shown),)


def _gap_in(body: list[Line], grid: SymbolGrid) -> tuple[Phrase, ...]:
    """Double spacing is harmless, but a single gap may lie between two mazes."""
    steps = {below - above: above + 1 for above, below in pairwise(grid.lines)}
    gap = steps[max(steps)] if len(steps) > 1 else None
    if not any(line.number == gap and not is_filled(line) for line in body):
        return ()
    return (Phrase("The rows above and below the empty line {line} were joined.", line=gap),)


def _numbers(line: Line) -> list[int]:
    """The numbers on a line that holds a few of them and nothing else."""
    few = _NUMBERS.fullmatch(line.text.strip(EMPTY)[:200])
    return [int(number) for number in re.findall(r"\d+", line.text)] if few else []


def split_size_line(block: list[Line]) -> list[Line]:
    """A web page may run the size and all the rows together, on one line."""
    number, text = block[0]
    if len(block) > 1 or not (found := _SIZE_FIRST.fullmatch(text)):
        return block
    rows, cols, cells = int(found[1]), int(found[2]), found[3].split()
    if len(cells) != rows * cols:
        return block
    chunks = (cells[at : at + cols] for at in range(0, len(cells), cols))
    return [Line(number, " ".join(fields)) for fields in ([found[1], found[2]], *chunks)]


def split_number_lines(block: list[Line]) -> tuple[list[Line], list[Line], list[Line]]:
    """Split off the lines of numbers, at either end, that are not shaped like the rows."""
    filled = [line for line in block if is_filled(line)]
    shapes = [_shape(line) for line in filled]
    wide = [shape for line, shape in zip(filled, shapes, strict=True) if not _numbers(line)]
    usual = max(Counter(wide or shapes).items(), key=lambda item: item[1] * sum(item[0]))[0]
    has_empty_cells = any(_EMPTY_CELL.search(line.text, 0, 200) for line in filled[:SAMPLE])
    rows = [
        at
        for at, line in enumerate(filled)
        if shapes[at] == usual
        or not _numbers(line)
        or _is_broken_row(line, usual)
        or (has_empty_cells and max(_numbers(line)) <= 1)
    ]
    first, last = rows[0], rows[-1]
    top = _numbers(filled[0])
    if (
        first == 0 < last
        and len(top) == 2
        and ((last > 1 and top == [last, 2]) or max(top) > MAX_SIDE)
    ):
        first = 1  # a size line, although the rows have two fields too
    places = [at for at, line in enumerate(block) if is_filled(line)]
    return filled[:first], block[places[first] : places[last] + 1], filled[last + 1 :]


def _shape(line: Line) -> tuple[int, int]:
    """How many fields a line has and, if only one, how long that is."""
    fields = re.findall(r"[^\s,;]+", line.text[:200])
    return len(fields), len(fields[0]) if len(fields) == 1 else 0


def _is_broken_row(line: Line, usual: tuple[int, int]) -> bool:
    """Noughts and ones that cannot be coordinates are a row of the wrong length."""
    digits = re.sub(r"\D", "", line.text)
    count = len(_numbers(line))
    return (
        not digits.strip("01")
        and len(digits) > 2
        and (count == 1) == (usual[0] == 1)
        and (count == 1 or len(digits) == count)
    )


def read_sized_grid(
    body: list[Line], before: list[Line], after: list[Line], remarks: Remarks
) -> tuple[SymbolGrid, Remarks, list[Line]]:
    """The grid, what the lines of numbers say about it, and those that say nothing."""
    pairs = [line for line in before + after if len(_numbers(line)) % 2 == 0]
    unused = [line for line in before + after if line not in pairs]
    numbers = [number for line in pairs for number in _numbers(line)]
    size_line = None
    if pairs and pairs[0] in before and len(numbers) != 4:
        size_line = pairs[0]
    elif not pairs and len(before) == 1 and len(_numbers(before[0])) == 1:
        size_line = before[0] if _numbers(before[0])[0] > 2 else None  # else a count of mazes
    size = (_numbers(size_line) * 2)[:2] if size_line else []
    if size_line and max(size) > MAX_SIDE:
        raise too_large_error(size_line.number)
    grid = (reflow(body, *size) if size else None) or split_grid(body)
    if sorted(numbers[:2]) == sorted((grid.rows, grid.cols)) and pairs[0] in before:
        remarks, numbers = replace(remarks, size=(numbers[0], numbers[1])), numbers[2:]
    elif size_line and sorted(size) == sorted((grid.rows - 2, grid.cols - 2)) and _is_walled(grid):
        remarks, numbers = replace(remarks, size=(size[0] + 2, size[1] + 2)), numbers[2:]
    elif size_line and not numbers[2:] and _counts_rooms(size, grid):
        numbers = []
    elif size_line and sorted(size) != sorted((grid.rows, grid.cols)):
        raise wrong_size_error(size_line.number, size, grid)
    if len(numbers) == 4:
        remarks = replace(remarks, start=(numbers[0], numbers[1]), goal=(numbers[2], numbers[3]))
    elif len(numbers) == 2 and pairs[-1] in before:
        remarks = replace(remarks, start=(numbers[0], numbers[1]))
    elif numbers:
        unused += pairs[bool(remarks.size) :]
    return grid, remarks, [line for line in unused if line is not size_line]


def _is_walled(grid: SymbolGrid) -> bool:
    """Textbooks give the size without the wall that they put round the maze."""
    return len(set(map(grid.cells.__getitem__, grid.ring))) == 1


def _counts_rooms(size: list[int], grid: SymbolGrid) -> bool:
    return sorted(2 * rooms + 1 for rooms in size) == sorted((grid.rows, grid.cols))
