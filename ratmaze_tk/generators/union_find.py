"""Union-find (disjoint sets), which tells whether two rooms are connected already."""

from array import array


class UnionFind:
    """Disjoint sets of the numbers below `size`, each alone at first. Uses union by rank."""

    def __init__(self, size: int) -> None:
        self._parent = array("I", range(size))
        self._rank = bytearray(size)

    def find(self, member: int) -> int:
        """Return the root that stands for the member's set."""
        parent = self._parent
        while (above := parent[member]) != member:
            member = above
        return member

    def union(self, one: int, other: int) -> bool:
        """Merge the sets of two members. Return False if they were in one set already."""
        low, high = self.find(one), self.find(other)
        if low == high:
            return False
        rank = self._rank
        if rank[low] > rank[high]:
            low, high = high, low
        elif rank[low] == rank[high]:
            rank[high] += 1
        self._parent[low] = high  # the lower tree goes under the higher, so both stay shallow
        return True

    def sets(self) -> list[list[int]]:
        """Return every set, in the order of their smallest members."""
        by_root: dict[int, list[int]] = {}
        for member in range(len(self._parent)):
            by_root.setdefault(self.find(member), []).append(member)
        return list(by_root.values())
