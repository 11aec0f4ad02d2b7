"""Which rooms are joined already: the union-find structure."""

from array import array


class Groups:
    """The numbers below `size`, each at first in a group of its own."""

    def __init__(self, size: int) -> None:
        self._parent = array("I", range(size))
        self._rank = bytearray(size)

    def leader(self, member: int) -> int:
        parent = self._parent
        while (above := parent[member]) != member:
            member = above
        return member

    def join(self, one: int, other: int) -> bool:
        """Make one group of two. False if they were one already."""
        low, high = self.leader(one), self.leader(other)
        if low == high:
            return False
        rank = self._rank
        if rank[low] > rank[high]:
            low, high = high, low
        elif rank[low] == rank[high]:
            rank[high] += 1
        self._parent[low] = high  # the lower tree goes under the higher, so both stay shallow
        return True

    def members(self) -> list[list[int]]:
        """Every group, in the order of their smallest members."""
        groups: dict[int, list[int]] = {}
        for member in range(len(self._parent)):
            groups.setdefault(self.leader(member), []).append(member)
        return list(groups.values())
