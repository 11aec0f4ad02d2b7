"""Lines of bare numbers above or below a grid: its size, its start and its goal."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ratmaze_tk.formats.grid import Grid, too_large
from ratmaze_tk.formats.reading import FormatError
from ratmaze_tk.formats.text.lines import EMPTY, SAMPLE, Line, is_filled
from ratmaze_tk.formats.text.remarks import Remarks
from ratmaze_tk.formats.text.rows import reflowed, split_grid
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import MAX_SIDE

_NUMBER = r"(?:0|[1-9]\d{0,17})"
_NUMBERS = re.compile(rf"""[\s,;"(\[]*{_NUMBER}(?:[\s,;"()\[\]x×*]+{_NUMBER}){{0,5}}[\s,;")\]]*""")
_SIZE_FIRST = re.compile(r"\s*([1-9]\d{0,3}) +([1-9]\d{0,3}) (.*)")
_EMPTY_CELL = re.compile(r"[^\s,;]([\t,;])\1+[^\s,;]")


def _numbers(line: Line) -> list[int]:
    """The numbers on a line that holds a few of them and nothing else."""
    few = _NUMBERS.fullmatch(line.text.strip(EMPTY)[:200])
    return [int(number) for number in re.findall(r"\d+", line.text)] if few else []


def size_apart(block: list[Line]) -> list[Line]:
    """A web page may run the size and all the rows together, on one line."""
    number, text = block[0]
    if len(block) > 1 or not (found := _SIZE_FIRST.fullmatch(text)):
        return block
    rows, cols, cells = int(found[1]), int(found[2]), found[3].split()
    if len(cells) != rows * cols:
        return block
    chunks = (cells[at : at + cols] for at in range(0, len(cells), cols))
    return [Line(number, " ".join(fields)) for fields in ([found[1], found[2]], *chunks)]


def peel_numbers(block: list[Line]) -> tuple[list[Line], list[Line], list[Line]]:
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


def sized_grid(
    body: list[Line], before: list[Line], after: list[Line], remarks: Remarks
) -> tuple[Grid, Remarks, list[Line]]:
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
        raise too_large(size_line.number)
    grid = (reflowed(body, *size) if size else None) or split_grid(body)
    if sorted(numbers[:2]) == sorted((grid.rows, grid.cols)) and pairs[0] in before:
        remarks, numbers = replace(remarks, size=(numbers[0], numbers[1])), numbers[2:]
    elif size_line and sorted(size) == sorted((grid.rows - 2, grid.cols - 2)) and _is_walled(grid):
        remarks, numbers = replace(remarks, size=(size[0] + 2, size[1] + 2)), numbers[2:]
    elif size_line and not numbers[2:] and _counts_rooms(size, grid):
        numbers = []
    elif size_line and sorted(size) != sorted((grid.rows, grid.cols)):
        raise wrong_size(size_line.number, size, grid)
    if len(numbers) == 4:
        remarks = replace(remarks, start=(numbers[0], numbers[1]), goal=(numbers[2], numbers[3]))
    elif len(numbers) == 2 and pairs[-1] in before:
        remarks = replace(remarks, start=(numbers[0], numbers[1]))
    elif numbers:
        unused += pairs[bool(remarks.size) :]
    return grid, remarks, [line for line in unused if line is not size_line]


def _is_walled(grid: Grid) -> bool:
    """Textbooks give the size without the wall that they put round the maze."""
    return len(set(map(grid.cells.__getitem__, grid.ring))) == 1


def _counts_rooms(size: list[int], grid: Grid) -> bool:
    return sorted(2 * rooms + 1 for rooms in size) == sorted((grid.rows, grid.cols))


def wrong_size(line: int, size: Sequence[int], grid: Grid) -> FormatError:
    return FormatError(
        Phrase(
            "Line {line} gives the size as {said}, but the grid is {rows} × {cols}.",
            line=line,
            said=" × ".join(map(str, size)),
            rows=grid.rows,
            cols=grid.cols,
        )
    )
