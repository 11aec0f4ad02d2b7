"""Every file that is read or written. docs/formats.md describes them.

Reading is one pipeline: bytes → text → a grid of symbols → a role for each symbol → a maze.
"""

from ratmaze_tk.formats.exports.kinds import EXPORTS, Export, encode, export_for
from ratmaze_tk.formats.files import read_bytes
from ratmaze_tk.formats.pipeline import load, parse
from ratmaze_tk.formats.reading import AmbiguousError, FormatError, Hints, Reading, Role

__all__ = [
    "EXPORTS",
    "AmbiguousError",
    "Export",
    "FormatError",
    "Hints",
    "Reading",
    "Role",
    "encode",
    "export_for",
    "load",
    "parse",
    "read_bytes",
]
