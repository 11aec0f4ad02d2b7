"""Reads the part of Markdown that the manual uses, for the window to show.

That is headings, paragraphs, flat lists, tables and fenced code; and within a line, code, bold,
italics and links. Pictures are left out.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

_INLINE = re.compile(
    r"`(?P<code>[^`]+)`|\[(?P<label>[^\[\]]+)\]\((?P<link>[^()\s]+)\)"
    r"|\*\*(?P<bold>[^*]+)\*\*|(?<!\w)\*(?P<italic>[^*\s][^*]*)\*"
)
_HEADING = re.compile("(#{1,6}) (.+)")
_ITEM = re.compile(r"(-|[0-9]+\.) (.+)")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_FENCE = "```"


class TextRun(NamedTuple):
    """Text in one style, which is "plain", "code", "bold" or "italic"."""

    text: str
    style: str = "plain"
    link: str = ""


Runs = tuple[TextRun, ...]


class Heading(NamedTuple):
    """Level 1 is the page's title."""

    level: int
    text: str

    @property
    def anchor(self) -> str:
        """What follows # in a link to it, by GitHub's rule."""
        return re.sub(r"[^\w\- ]", "", self.text.lower()).replace(" ", "-")


class Prose(NamedTuple):
    """A paragraph, or an item of a list if it has a bullet or a number."""

    runs: Runs
    bullet: str = ""


class CodeBlock(NamedTuple):
    """Lines to be shown as they are."""

    language: str
    lines: tuple[str, ...]


class TextTable(NamedTuple):
    """The first row has the headings."""

    rows: tuple[tuple[Runs, ...], ...]


PageBlock = Heading | Prose | CodeBlock | TextTable


def parse_markdown(text: str) -> Iterator[PageBlock]:
    """A paragraph or an item is one line. A table ends at an empty line."""
    lines = iter(text.splitlines())
    for line in lines:
        if line.startswith(_FENCE):
            code = takewhile(lambda each: each != _FENCE, lines)
            yield CodeBlock(line.removeprefix(_FENCE), tuple(code))
        elif line.startswith("|"):
            _rule, *rows = takewhile(bool, lines)
            yield TextTable(tuple(map(_parse_row, [line, *rows])))
        elif heading := _HEADING.fullmatch(line):
            yield Heading(len(heading[1]), heading[2].replace("`", ""))
        elif item := _ITEM.fullmatch(line):
            yield Prose(tuple(_parse_runs(item[2])), item[1].replace("-", "•"))
        elif line and not line.startswith(("![", "<img ")):
            yield Prose(tuple(_parse_runs(line)))


def _parse_row(line: str) -> tuple[Runs, ...]:
    cells = _CELL_BORDER.split(line)[1:-1]
    return tuple(tuple(_parse_runs(cell.strip().replace(r"\|", "|"))) for cell in cells)


def _parse_runs(text: str) -> Iterator[TextRun]:
    done = 0
    for match in _INLINE.finditer(text):
        if match.start() > done:
            yield TextRun(text[done : match.start()])
        if match["link"]:
            yield from (run._replace(link=match["link"]) for run in _parse_runs(match["label"]))
        elif style := match.lastgroup:
            yield TextRun(match[style], style)
        done = match.end()
    if done < len(text):
        yield TextRun(text[done:])
