"""From a file to its bytes, within the limit."""

import os
from pathlib import Path

from ratmaze_tk.formats.reading import FormatError
from ratmaze_tk.i18n import Phrase

MAX_BYTES = 50 << 20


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


def check_length(length: int, limit: int = MAX_BYTES) -> None:
    if length > limit:
        raise FormatError(Phrase("The file is too large. The limit is {n} MB.", n=limit >> 20))
