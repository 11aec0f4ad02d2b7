"""Read a file of any format. The content tells the format; the name plays no part."""

import os
from pathlib import Path

from ratmaze_tk.formats.maze_file import read_maze_file
from ratmaze_tk.formats.reading import (
    MAX_BYTES,
    NO_HINTS,
    FormatError,
    Hints,
    Reading,
    check_length,
)
from ratmaze_tk.i18n import Phrase


def load(path: str | os.PathLike[str], hints: Hints = NO_HINTS) -> Reading:
    """Read the file at `path`, as `parse` does."""
    return parse(read_bytes(path), hints)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file's content. The messages leave it to the caller to name the file."""
    try:
        if Path(path).is_dir():
            raise FormatError(Phrase("This is a folder, not a file."))
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            check_length(size)
            data = file.read() if size else file.read(MAX_BYTES + 1)  # a pipe has no size
    except FileNotFoundError as error:
        raise FormatError(Phrase("There is no such file.")) from error
    except PermissionError as error:
        message = Phrase("The file is locked by another program, or you may not read it.")
        raise FormatError(message) from error
    except OSError as error:
        message = Phrase("The file cannot be read: {cause}.", cause=error.strerror)
        raise FormatError(message) from error
    check_length(len(data))
    return data


def parse(data: bytes, hints: Hints = NO_HINTS) -> Reading:
    """Read a file's content. Raises FormatError, or AmbiguousError to ask a question."""
    check_length(len(data))
    native = read_maze_file(data)
    if native and hints == NO_HINTS:
        return native
    # Imported late: most runs need no importer, and every start would pay for them.
    from ratmaze_tk.formats.importers import import_maze

    reading = import_maze(data, hints)
    return native if native and native.level == reading.level else reading
