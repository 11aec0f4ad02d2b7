"""Chance that can be repeated for good."""

from collections.abc import MutableSequence, Sequence
from random import Random


class Dice:
    """Python promises to keep only `Random(seed).random()`, so choice and shuffle are our own."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def chance(self, percent: int) -> bool:
        return self._random() * 100 < percent

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def pick(self, items: Sequence[int]) -> int:
        return items[int(self._random() * len(items))]

    def take(self, items: MutableSequence[int]) -> int:
        """Remove any one item and return it. The last item fills the gap, so nothing shifts."""
        at = int(self._random() * len(items))
        item, items[at] = items[at], items[-1]
        items.pop()
        return item
