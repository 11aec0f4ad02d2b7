"""Excel workbooks (.xlsx). Each sheet becomes a text of its values, or a grid of its fills."""

import io
import posixpath
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ratmaze_tk.formats.importers.markup import Element, walk_xml
from ratmaze_tk.formats.importers.symbol_grid import MARKS
from ratmaze_tk.formats.reading import MAX_BYTES, FormatError, too_large_error
from ratmaze_tk.i18n import Phrase
from ratmaze_tk.model.maze import MAX_SIDE, Cell

WHITE = "#ffffff"
MAX_AREA = 2_000_000
"""Cells in the used part of all the sheets, which is also about what MAX_BYTES of XML hold."""

_REFERENCE = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,6})")
_INDEXED = ["000000", "ffffff", "ff0000", "00ff00", "0000ff", "ffff00", "ff00ff", "00ffff"] * 2
_THEME_ORDER = [
    "lt1",
    "dk1",
    "lt2",
    "dk2",
    "accent1",
    "accent2",
    "accent3",
    "accent4",
    "accent5",
    "accent6",
]
_OFFICE_THEME = [
    "ffffff",
    "000000",
    "e7e6e6",
    "44546a",
    "4472c4",
    "ed7d31",
    "a5a5a5",
    "ffc000",
    "5b9bd5",
    "70ad47",
]
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    LookupError,
    OverflowError,
)


@dataclass
class Sheet:
    """The cells that have a value, and those that have a fill or a border, by their colour."""

    values: dict[Cell, str] = field(default_factory=dict)
    fills: dict[Cell, str] = field(default_factory=dict)

    @property
    def is_painted(self) -> bool:
        """Whether colour draws the maze, and not the values."""
        bare = sum(fill != WHITE for cell, fill in self.fills.items() if cell not in self.values)
        return bare > max(2, len(self.values) // 2)

    def to_text(self) -> str:
        """The values between tabs, so that a line's number is the sheet's row number."""
        rows, cols = (range(max(side) + 1) for side in zip(*self.values, strict=True))
        return "\n".join("\t".join(self.values.get((row, col), "") for col in cols) for row in rows)

    def to_colours(self) -> list[list[str]]:
        """The largest painted area: each cell's mark, such as S, or else its colour."""
        marks = {cell: value for cell, value in self.values.items() if value in MARKS}
        cells = list(self.fills | marks)
        rows = _longest_run([row for row, _ in cells])
        cols = _longest_run([col for row, col in cells if row in rows])
        shown = self.fills | marks
        return [[shown.get((row, col), WHITE) for col in cols] for row in rows]


def _longest_run(places: list[int]) -> range:
    """The stretch with most cells. One empty row may be road, but two part it from a legend."""
    counts = Counter(places)
    runs: list[list[int]] = []
    for place in sorted(counts):
        if runs and place - runs[-1][-1] <= 2:
            runs[-1].append(place)
        else:
            runs.append([place])
    run = max(runs, key=lambda run: sum(map(counts.__getitem__, run)))
    return range(run[0], run[-1] + 1)


class _Package:
    """The XML parts of a zip file. All that is unpacked counts towards one limit."""

    def __init__(self, data: bytes) -> None:
        self.archive = zipfile.ZipFile(io.BytesIO(data))
        self.names = set(self.archive.namelist())
        self.left = MAX_BYTES

    def walk(self, name: str) -> Iterator[Element]:
        """The elements of a part, or none if it is absent."""
        if name not in self.names:
            return iter(())
        info = self.archive.getinfo(name)
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("other methods cannot be unpacked a little at a time")
        self.left -= info.file_size
        if self.left < 0:
            raise FormatError(
                Phrase("Unpacked, the file is too large. The limit is {n} MB.", n=MAX_BYTES >> 20)
            )
        with self.archive.open(info) as part:
            return walk_xml(part.read(info.file_size))


def read_sheets(data: bytes) -> list[Sheet]:
    """The visible sheets that are not empty, in the workbook's order."""
    try:
        package = _Package(data)
        if "xl/workbook.xml" not in package.names:
            raise unknown_archive_error()
        strings, fills = _read_strings(package), _read_fills(package)
        sheets = [_read_sheet(package.walk(name), strings, fills) for name in _sheet_names(package)]
    except FormatError:
        raise
    except _DAMAGE as error:
        raise FormatError(
            Phrase("The workbook is damaged. Save as CSV, or copy and paste the cells.")
        ) from error
    sheets = [sheet for sheet in sheets if sheet.values or sheet.is_painted]
    sizes = [
        [max(side) + 1 for side in zip(*sheet.values | sheet.fills, strict=True)]
        for sheet in sheets
    ]
    if any(max(size) > MAX_SIDE for size in sizes):
        raise too_large_error()
    if sum(rows * cols for rows, cols in sizes) > MAX_AREA:
        raise FormatError(Phrase("A workbook may use {n} cells at most.", n=MAX_AREA))
    return sheets


def unknown_archive_error() -> FormatError:
    return FormatError(
        Phrase("Of workbooks and archives, only .xlsx is read. Save as CSV, or paste the cells.")
    )


def _sheet_names(package: _Package) -> list[str]:
    targets = {
        element.attributes["Id"]: posixpath.join("/xl", element.attributes["Target"])[1:]
        for element in package.walk("xl/_rels/workbook.xml.rels")
        if element.tag == "Relationship"
    }
    return [
        targets[value]
        for element in package.walk("xl/workbook.xml")
        if element.tag == "sheet" and element.attributes.get("state", "visible") == "visible"
        for key, value in element.attributes.items()
        if key.endswith(":id")
    ]


def _read_strings(package: _Package) -> list[str]:
    strings, parts = [], []
    for element in package.walk("xl/sharedStrings.xml"):
        if element.tag == "t" and element.parent and element.parent.tag != "rPh":
            parts.append(element.text)
        elif element.tag == "si":
            strings.append(" ".join("".join(parts).split())[:200])
            parts = []
    return strings


def _read_fills(package: _Package) -> list[str | None]:
    """For each cell style: its colour, white if it has only a border, or else None."""
    theme = dict(zip(_THEME_ORDER, _OFFICE_THEME, strict=True))
    for element in package.walk("xl/theme/theme1.xml"):
        if element.parent and element.parent.tag in theme:
            theme[element.parent.tag] = (
                element.attributes.get("lastClr") or element.attributes["val"]
            )
    fills: list[str | None] = []
    styles, colour = [], None
    for element in package.walk("xl/styles.xml"):
        within, attributes = element.parent.tag if element.parent else "", element.attributes
        if (
            element.tag == "fgColor"
            and element.parent
            and element.parent.attributes.get("patternType") == "solid"
        ):
            colour = _colour(attributes, list(theme.values()))
        elif element.tag == "patternFill" and attributes.get("patternType") == "solid":
            colour = colour or "#000000"
        elif element.tag == "fill" and within == "fills":
            fills.append(colour)
            colour = None
        elif element.tag == "xf" and within == "cellXfs":
            fill = fills[int(attributes.get("fillId", 0))] if fills else None
            styles.append(fill or (WHITE if attributes.get("borderId", "0") != "0" else None))
    return styles


def _colour(attributes: dict[str, str], theme: list[str]) -> str:
    if "rgb" in attributes:
        code = attributes["rgb"][-6:]
    elif "theme" in attributes:
        code = theme[int(attributes["theme"]) % len(theme)]
    else:  # the rest of the old palette becomes greys, which can be told apart in the window
        index = int(attributes.get("indexed", 0))
        code = _INDEXED[index] if index < len(_INDEXED) else f"{index % 64 * 2:02x}" * 3
    tint = min(1.0, max(-1.0, float(attributes.get("tint", 0))))
    red, green, blue = (round(v + tint * (255 - v if tint > 0 else v)) for v in bytes.fromhex(code))
    return f"#{red:02x}{green:02x}{blue:02x}"


def _read_sheet(elements: Iterator[Element], strings: list[str], fills: list[str | None]) -> Sheet:
    sheet, row, col, text = Sheet(), 0, 0, ""
    for element in elements:
        attributes = element.attributes
        if element.tag in ("v", "t"):
            text += element.text
        elif element.tag == "row":
            row, col = int(attributes.get("r", row + 1)), 0
        elif element.tag == "c":
            if reference := _REFERENCE.fullmatch(attributes.get("r", "")):
                row = int(reference[2]) - 1
                col = (
                    sum((ord(c) - 64) * 26**power for power, c in enumerate(reference[1][::-1])) - 1
                )
            text = strings[int(text)] if attributes.get("t") == "s" else " ".join(text.split())
            if text:
                sheet.values[row, col] = text
            if fills and (fill := fills[int(attributes.get("s", 0))]):
                sheet.fills[row, col] = fill
            col, text = col + 1, ""
    return sheet
