"""What all stored files share: a version number, and being set aside if they cannot be used."""

import json
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from ratmaze_tk.i18n import Phrase

T = TypeVar("T")
Fields = dict[str, Any]

VERSION = 1


class DamagedError(Exception):
    """The file is not what this version writes."""


class NewerError(DamagedError):
    """The file comes from a later version."""


def dump(fields: Fields) -> bytes:
    """One line of JSON, in ASCII so that any file name survives."""
    return json.dumps({"version": VERSION, **fields}).encode("ascii") + b"\n"


def load(data: bytes, decode: Callable[[Fields], T]) -> T:
    """Undo `dump`. `decode` may fail on wrong fields in any of the usual ways."""
    try:
        fields = expect(dict, json.loads(data))
        version = expect(int, fields.pop("version"))
        if version == VERSION:
            return decode(fields)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise DamagedError from error
    raise NewerError if version > VERSION else DamagedError


def expect(kind: type[T], value: object) -> T:
    """The value, if it is of exactly that type: `true` is no number."""
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}, not {type(value).__name__}")
    return value


def set_aside(path: Path, error: DamagedError) -> Phrase:
    """Rename a file to a name that is free, and say so. The caller holds the folder's lock."""
    newer = isinstance(error, NewerError)
    names = (f"{path.name}.{'newer' if newer else 'damaged'}-{number}" for number in count(1))
    kept = next(free for free in map(path.with_name, names) if not free.exists())
    path.rename(kept)
    if newer:
        return Phrase("A file from a newer Rat Maze was set aside as {file}.", file=str(kept))
    return Phrase("A damaged file was set aside as {file}.", file=str(kept))


class Problems:
    """Troubles to tell the user about, each kind once. Any thread may report."""

    def __init__(self) -> None:
        self._by_kind: dict[object, Phrase] = {}
        self._taken = 0

    def report(self, problem: Phrase, kind: str | None = None) -> None:
        self._by_kind.setdefault(kind or problem, problem)

    def take(self) -> list[Phrase]:
        fresh = list(self._by_kind.values())[self._taken :]
        self._taken += len(fresh)
        return fresh
