"""Every file that is read or written. docs/formats.md describes them.

This folder holds the .maze file and the exports. All that guesses is in `importers`.
"""

from ratmaze_tk.formats.exports import EXPORTS, Export, encode, export_for
from ratmaze_tk.formats.loading import load, parse, parse_all, preview, read_bytes
from ratmaze_tk.formats.maze_file import to_maze_file
from ratmaze_tk.formats.reading import (
    MAX_BYTES,
    AmbiguousError,
    FormatError,
    Hints,
    Preview,
    Reading,
    Role,
    WalledEndError,
)

__all__ = [
    "EXPORTS",
    "MAX_BYTES",
    "AmbiguousError",
    "Export",
    "FormatError",
    "Hints",
    "Preview",
    "Reading",
    "Role",
    "WalledEndError",
    "encode",
    "export_for",
    "load",
    "parse",
    "parse_all",
    "preview",
    "read_bytes",
    "to_maze_file",
]
