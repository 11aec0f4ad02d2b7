"""Long work is written as generators that pause often, so that it can be watched and stopped."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Work = Generator[None, None, T]
"""Pauses every few milliseconds, and in the end returns a T."""


class TooHardError(Exception):
    """The maze is too large or too open for this method."""


def finish(work: Work[T]) -> T:
    """Run the work to its end, and return its result."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
