"""Arrays as C, Java, Python, JSON and MATLAB write them, alone or inside a program."""

import re
from dataclasses import replace
from itertools import islice

from ratmaze_tk.formats.importers.known_formats import read_classic_text
from ratmaze_tk.formats.importers.remarks import Remarks, apply_remarks, find_remarks
from ratmaze_tk.formats.importers.symbol_grid import SymbolGrid
from ratmaze_tk.formats.importers.tables import reflow, split_grid
from ratmaze_tk.formats.importers.text_lines import (
    MAX_LINE_LENGTH,
    Line,
    split_lines,
    to_ascii_forms,
)
from ratmaze_tk.formats.reading import MAX_LINES, too_large_error
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import MAX_SIDE

_C_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_COMMENT = re.compile(rf"{_C_COMMENT}|#[^\n]*", re.S)
_COMMENT_OR_LIST = re.compile(rf"{_COMMENT.pattern}|[\[{{(]([^\[\]{{}}()]*)[\]}})]", re.S)
_BETWEEN_ROWS = re.compile(r"(?:[\s,;]|new \w+ ?\[\]|list|\)|\w+\.(?:append|push|add)\()*")
_PAIR = re.compile(r"\s*-?\d+\s*,\s*-?\d+\s*")
_TUPLES = re.compile(r"\(\s*\(")
_STRING = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")
_DECLARED_SIZE = re.compile(r"\[(\d{1,4})\] ?\[(\d{1,4})\]\s*=\s*$")
_NEARBY = 2000  # characters either side of the array in which remarks count

Run = list[re.Match[str]]


def read_array(text: str) -> SymbolGrid | None:
    """The largest array in the text, or None if it holds none."""
    openers = sum(map(text.count, "[{(｛"))
    if not 0 < openers < 4 * MAX_LINES or not (openers > text.count("(") or _TUPLES.search(text)):
        return None
    text = to_ascii_forms(text)
    runs = [run for run in _runs_of_lists(text) if _is_array(text, run)]
    if not runs:
        return None
    run = max(runs, key=lambda run: _likeness(text, run))
    before = text[max(0, run[0].start() - _NEARBY) : run[0].start()]
    after = text[run[-1].end() : run[-1].end() + _NEARBY]
    grid = _nested(text, run) if _is_nested(text, run) else _flat(text, run[0], before)
    if len(runs) > 1:
        note = Phrase("Of several arrays, the one on line {line} was read.", line=grid.lines[0])
        grid = replace(grid, notes=(note, *grid.notes))
    remarks = find_remarks(before + "\n" + after)
    if None in (remarks.start, remarks.goal) or remarks.start == remarks.goal:
        remarks = Remarks(wall=remarks.wall)  # in a program, a lone `end = 0` is something else
    return apply_remarks(grid, remarks)


def _runs_of_lists(text: str) -> list[Run]:
    """The innermost lists, grouped where only commas and comments lie between them."""
    runs: list[Run] = []
    for found in islice(_COMMENT_OR_LIST.finditer(text), MAX_LINES):
        if found.start(1) == found.end(1):
            continue
        gap = text[runs[-1][-1].end() : found.start()][:_NEARBY] if runs else "none"
        if _BETWEEN_ROWS.fullmatch(_COMMENT.sub("", gap)):
            runs[-1].append(found)
        else:
            runs.append([found])
    return runs


def _likeness(text: str, run: Run) -> tuple[bool, bool, int]:
    """A maze is larger than other arrays, but for visit marks, all alike, and lists of pairs."""
    rows = [_start_of(text, found) for found in run]
    is_varied = len({char for row in rows for char in row} - set(" ,\t\r\n")) > 1
    return is_varied, not all(map(_PAIR.fullmatch, rows)), run[-1].end() - run[0].start()


def _lead(text: str, run: Run) -> str:
    """The last character before a run, comments and blanks apart."""
    before = text[max(0, run[0].start() - 200) : run[0].start()]
    return re.sub(r"new \w+ ?\[\]\s*$", "", _COMMENT.sub("", before)).rstrip()[-1:]


def _is_nested(text: str, run: Run) -> bool:
    if len(run) > 1:
        return True
    return _lead(text, run) in ("[", "{") and not re.search("[\"']", _start_of(text, run[0]))


def _start_of(text: str, found: re.Match[str]) -> str:
    return text[found.start(1) : min(found.end(1), found.start(1) + _NEARBY)]


def _is_array(text: str, run: Run) -> bool:
    """Not `[9][12]`, `(1, 1)`, a call's arguments or a block of statements."""
    content = re.sub(
        _C_COMMENT, "", max((_start_of(text, row) for row in run[:2]), key=len), flags=re.S
    )
    strings = _STRING.findall(content)
    bare = re.sub(r"(?i)true|false", "0", _STRING.sub("0", content))
    if not strings and re.search(r"[^\W\d]{2}|[=<>]", bare):
        return False
    fields = len(re.findall(r"[^\s,;]+", bare))
    enclosed = _lead(text, run) in ("[", "{", "(")
    if _is_nested(text, run):
        if text[run[0].start()] == "(":
            return enclosed and fields > 2
        return (enclosed and fields + len(run) > 2) or (
            len(run) > 2 and (fields > 2 or bool(strings))
        )
    if strings:
        return ":" not in bare[:100] and fields > 1
    return fields > 6 and (enclosed or _lead(text, run) in ("", "=", ":"))


def _nested(text: str, run: Run) -> SymbolGrid:
    rows: list[Line] = []
    number, at = 1, 0
    for found in run:
        number, at = number + text.count("\n", at, found.start()), found.start()
        if found.end() - at > MAX_LINE_LENGTH or len(rows) == MAX_SIDE:
            raise too_large_error(number)
        row = re.sub(_C_COMMENT, "", found[1], flags=re.S).strip()
        string = _STRING.fullmatch(row)
        rows.append(Line(number, row[1:-1] if string else re.sub("[\r\n]", " ", row)))
    if text[run[0].start()] == "{":  # in C, {0} is a whole row of noughts
        noughts = ",".join("0" * max(row.text.rstrip(", ").count(",") + 1 for row in rows))
        rows = [Line(n, noughts if row == "0" else row) for n, row in rows]
    return split_grid(rows)


def _flat(text: str, found: re.Match[str], before: str) -> SymbolGrid:
    """One list: of a string a row, or of numbers with a row to a line or to a semicolon."""
    first = text.count("\n", 0, found.start()) + 1
    content = re.sub(_C_COMMENT, lambda c: "\n" * c[0].count("\n"), found[1], flags=re.S)
    lines = list(split_lines(content, first))
    strings = [Line(n, a or b) for n, line in lines for a, b in _STRING.findall(line)[:MAX_LINES]]
    if any(len(string.text) > 1 for string in strings):
        return split_grid(strings)
    rows = [Line(n, row) for n, line in lines for row in line.split(";", MAX_LINES) if row.strip()]
    size = _DECLARED_SIZE.search(before)
    declared = reflow(rows, int(size[1]), int(size[2])) if size else None
    return declared or read_classic_text(rows) or split_grid(rows)
