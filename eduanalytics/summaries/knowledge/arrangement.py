"""Where a knowledge map's concepts go: on a brick pattern, so that no two labels can overlap."""

from math import ceil, sqrt

import networkx as nx
import numpy as np

_SPARE_SLOTS = 1.35
_WIDEST = 7
_ROW_HEIGHT = 0.62  # in columns
_BLOCKED = 2.5  # extra length of a link that runs over another slot


def arrange(graph: nx.DiGraph) -> dict[str, tuple[float, int]]:
    """Each concept's column and row, with linked concepts close together. The same graph gives the same places."""
    slots = _slots(len(graph))
    linked = np.zeros((len(slots), len(slots)))
    linked[: len(graph), : len(graph)] = nx.to_numpy_array(graph.to_undirected(), weight=None)
    lengths = _link_lengths(slots * (1, _ROW_HEIGHT))
    rng = np.random.default_rng(0)
    tries = [_improved(rng.permutation(len(slots)), linked, lengths) for _ in range(1 + 2000 // len(slots))]
    best = min(tries, key=lambda places: (linked * lengths[np.ix_(places, places)]).sum())
    return {concept: (float(x), int(y)) for concept, (x, y) in zip(graph, slots[best], strict=False)}


def _slots(concepts: int) -> np.ndarray:
    wanted = max(ceil(_SPARE_SLOTS * concepts), 1)
    columns = min(ceil(sqrt(wanted * _ROW_HEIGHT)), _WIDEST)
    return np.array([(x + y % 2 / 2, y) for y in range(ceil(wanted / columns)) for x in range(columns)])


def _link_lengths(points: np.ndarray) -> np.ndarray:
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    blocked = np.zeros(distances.shape, dtype=bool)
    for via in distances:
        blocked |= (via[:, None] + via < distances + 0.03) & (via[:, None] > 0) & (via > 0)
    return distances**1.5 + _BLOCKED * blocked


def _improved(places: np.ndarray, linked: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Make the best exchange of two slots' occupants until none shortens the links."""
    while True:
        between = lengths[np.ix_(places, places)]
        moved = linked @ between  # the length of i's links if it stood where j does
        own = moved.diagonal()
        change = moved + moved.T - own - own[:, None] + 2 * linked * between
        first, second = np.unravel_index(change.argmin(), change.shape)
        if change[first, second] > -1e-9:
            return places
        places[[first, second]] = places[[second, first]]
