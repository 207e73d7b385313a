"""Formal concepts and their cover relation, on Python integers used as bit sets.

A concept's extent is a set of objects (questions) and its intent a set of attributes (skills).
`columns[j]` is the extent of attribute j, and `rows[i]` the intent of object i.

Reference: Andrews, "In-Close, a fast algorithm for computing formal concepts", ICCS 2009.
"""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence


def members(bits: int) -> Iterator[int]:
    """The positions of the set bits, in rising order."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def in_close(rows: Sequence[int], columns: Sequence[int], support: int) -> Iterator[tuple[int, int]]:
    """The top concept and every other with at least `support` objects, each once, as (extent, intent)."""
    attributes = [(1 << j, column) for j, column in enumerate(columns)]
    column_of = dict(attributes)
    stack = [((1 << len(rows)) - 1, 0, attributes)]
    while stack:
        extent, intent, later = stack.pop()
        alive = []
        for bit, column in later:
            shared = extent & column
            if shared == extent:
                intent |= bit
            elif shared and (support == 1 or shared.bit_count() >= support):
                alive.append((bit, shared))
        yield extent, intent

        for position in reversed(range(len(alive))):
            bit, shared = alive[position]
            # The canonicity test: a child that an earlier attribute also holds is reached from there.
            # Such an attribute is on all of the child's objects, so one object names every suspect.
            suspects = rows[shared.bit_length() - 1] & (bit - 1) & ~intent
            while suspects and shared & column_of[suspects & -suspects] != shared:
                suspects &= suspects - 1
            if not suspects:
                stack.append((shared, intent | bit, alive[position + 1 :]))


def least_support(objects: int, columns: Sequence[int], room: int) -> int:
    """The least support at which there are at most `room` concepts below the top.

    Extents are met largest first, and the support rises whenever too many are known. So about `room` of them are
    visited, however many there are.
    """
    top = (1 << objects) - 1
    support, known, of_size = 1, {top}, Counter[int]()
    count, heap = 0, [(-objects, top, columns)]
    while heap and -heap[0][0] > support:
        _, extent, candidates = heapq.heappop(heap)
        alive: list[int] = []
        for column in candidates:
            shared = extent & column
            if (size := shared.bit_count()) >= support and shared != extent:
                alive.append(column)
                if shared not in known:
                    known.add(shared)
                    heapq.heappush(heap, (-size, shared, alive))
                    of_size[size] += 1
                    count += 1
        while count > room:
            count -= of_size[support]
            support += 1
    return support


def cover_edges(
    concepts: Sequence[tuple[int, int]], columns: Sequence[int], support: int
) -> list[tuple[int, int]]:
    """The (upper, lower) positions of neighbouring concepts, given in order of intent size, bottom last.

    A lower concept is a neighbour when each of the attributes that it adds leads straight to it.
    """
    position_of = {extent: position for position, (extent, _) in enumerate(concepts)}
    sizes = [intent.bit_count() for _, intent in concepts]
    bottom = len(concepts) - 1
    # For each concept, attributes that include all those on any of its objects.
    alive: list[Sequence[int]] = [columns] * len(concepts)
    edges = []
    for upper in range(bottom):
        extent = concepts[upper][0]
        ways_to: dict[int, int] = {}
        still_alive = []
        if extent.bit_count() > support:
            for column in alive[upper]:
                shared = extent & column
                if shared and shared != extent and (lower := position_of.get(shared)) is not None:
                    ways_to[lower] = ways_to.get(lower, 0) + 1
                    still_alive.append(column)
        alive[upper] = ()
        neighbours = [lower for lower, ways in ways_to.items() if sizes[upper] + ways == sizes[lower]]
        for lower in neighbours or [bottom]:
            edges.append((upper, lower))
            if len(still_alive) < len(alive[lower]):
                alive[lower] = still_alive
    return edges
