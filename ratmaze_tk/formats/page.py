"""Find the grid on a page of text, among titles, remarks, a size line and coordinates."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from ratmaze_tk.formats.classic import classic_text
from ratmaze_tk.formats.drawings import drawing
from ratmaze_tk.formats.grid import Grid, no_maze, too_large
from ratmaze_tk.formats.reading import FormatError
from ratmaze_tk.formats.remarks import Remarks, remarks_in, with_remarks
from ratmaze_tk.formats.rows import reflowed, split_grid
from ratmaze_tk.formats.symbols import MARKS
from ratmaze_tk.formats.text import Line, lines_of
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import MAX_SIDE

_WORD = re.compile(r"[^\W\d_]{2,}")
_NUMBER = r"(?:0|[1-9]\d{0,17})"
_NUMBERS = re.compile(rf"""[\s,;"(\[]*{_NUMBER}(?:[\s,;"()\[\]x×*]+{_NUMBER}){{0,5}}[\s,;")\]]*""")
_RULE = re.compile(r"(?:={3,}|~{3,}|```|\|(?: ?:?-{3,}:? ?\|){2,})[\s,;]*")
_EMPTY = ' \t,;"\u3000\f'


def page(text: str) -> Grid:
    lines = [line for line in lines_of(text) if not _RULE.fullmatch(line.text)]
    block, prose = _largest_block(lines)
    if grid := classic_text(block):
        return grid
    before, body, after = _peel_numbers(block)
    remarks = remarks_in("\n".join(line.text[:1000] for line in prose))
    if grid := drawing(body):
        unused = before + after  # they may count rooms or characters: there is no telling
    else:
        grid, remarks, unused = _sized_grid(body, before, after, remarks)
        grid = with_remarks(grid, remarks)
    return replace(grid, notes=_left_out(prose + unused) + _gap_in(body, grid) + grid.notes)


def _is_prose(text: str) -> bool:
    """Words, as opposed to a row whose walls or marks are letters."""
    text = text[:200]
    if re.search(r"[^\W\d_] ?[:=] ?[\d(]|^\s*//", text):
        return True
    words = [word for word in _WORD.findall(text.upper()) if _is_word(word)]
    return bool(words) and 3 * len("".join(words)) >= sum(map(text.count, "#.01%*"))


def _is_word(word: str) -> bool:
    letters = set(word) - set("XOWV")
    if word in ("TRUE", "FALSE") or (len(word) > 2 * len(set(word)) and len(letters) < 5):
        return False
    return len(letters) > 2 or len(letters - MARKS - set("墙路")) > 1


def _largest_block(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The longest stretch without prose, and the lines outside it that are not empty."""
    runs = groupby(lines, key=lambda line: _is_prose(line.text))
    blocks = [block for prose, run in runs if not prose and (block := _trimmed(list(run)))]
    if not blocks:
        raise no_maze()
    block = max(blocks, key=lambda block: sum(len(line.text) for line in block))
    width = len(block[len(block) // 2].text)
    for other in blocks:
        if other is not block and len(other) > 1 and len(other[1].text) == width:
            raise FormatError(
                Phrase(
                    "Line {line}: words interrupt the grid, or a second maze begins here.",
                    line=min(block[-1], other[-1]).number + 1,
                )
            )
    inside = range(block[0].number, block[-1].number + 1)
    return block, [line for line in lines if line.number not in inside and _is_filled(line)]


def _is_filled(line: Line) -> bool:
    return bool(line.text.strip(_EMPTY))


def _trimmed(lines: list[Line]) -> list[Line]:
    filled = [at for at, line in enumerate(lines) if _is_filled(line)]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def _numbers(line: Line) -> list[int]:
    """The numbers on a line that holds a few of them and nothing else."""
    few = _NUMBERS.fullmatch(line.text.strip(_EMPTY)[:200])
    return [int(number) for number in re.findall(r"\d+", line.text)] if few else []


def _peel_numbers(block: list[Line]) -> tuple[list[Line], list[Line], list[Line]]:
    """Split off the lines of numbers, at either end, that are not shaped like the rows."""
    filled = [line for line in block if _is_filled(line)]
    shapes = [_shape(line) for line in filled]
    wide = [shape for line, shape in zip(filled, shapes, strict=True) if not _numbers(line)]
    usual = max(Counter(wide or shapes).items(), key=lambda item: item[1] * sum(item[0]))[0]
    rows = [
        at
        for at, line in enumerate(filled)
        if shapes[at] == usual or not _numbers(line) or _is_broken_row(line, usual)
    ]
    first, last = rows[0], rows[-1]
    if first == 0 and last > 1 and _numbers(filled[0]) == [last, 2]:
        first = 1  # the size line of a grid with two columns
    body = [line for line in block if filled[first].number <= line.number <= filled[last].number]
    return filled[:first], body, filled[last + 1 :]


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


def _sized_grid(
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
    elif size_line and sorted(size) != sorted((grid.rows, grid.cols)):
        raise wrong_size(size_line.number, size, grid)
    if len(numbers) == 4:
        remarks = replace(remarks, start=(numbers[0], numbers[1]), goal=(numbers[2], numbers[3]))
    elif len(numbers) == 2 and pairs[-1] in before:
        remarks = replace(remarks, start=(numbers[0], numbers[1]))
    elif numbers:
        unused += pairs[bool(remarks.size) :]
    return grid, remarks, [line for line in unused if line is not size_line]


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


def _left_out(lines: list[Line]) -> tuple[Phrase, ...]:
    if not lines:
        return ()
    numbers = sorted(line.number for line in lines)
    shown = ", ".join(map(str, numbers[:6])) + (", …" if numbers[6:] else "")
    return (Phrase("These lines were not taken as rows of the maze: {lines}.", lines=shown),)


def _gap_in(body: list[Line], grid: Grid) -> tuple[Phrase, ...]:
    """Double spacing is harmless, but a single gap may lie between two mazes."""
    steps = {below - above: above + 1 for above, below in pairwise(grid.lines)}
    gap = steps[max(steps)] if len(steps) > 1 else None
    if not any(line.number == gap and not _is_filled(line) for line in body):
        return ()
    return (Phrase("The rows above and below the empty line {line} were joined.", line=gap),)
