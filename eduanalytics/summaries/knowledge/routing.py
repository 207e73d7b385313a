"""The map's lines, which go round every marker and label: shortest paths over the labels' corners."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse.csgraph import dijkstra

_BEND = 6  # what a corner costs, as a length
_CLEARANCE = 3


def route(markers: np.ndarray, labels: np.ndarray, links: Iterable[tuple[int, int]]) -> list[np.ndarray]:
    """Each link's points. It ends at the top or a side of a concept's marker, or under its label.

    Both arrays have a box for each concept: left, top, right and bottom, in pixels.

    >>> markers = np.array([[0, 0, 10, 10], [30, 0, 40, 10]])
    >>> route(markers, markers + [0, 10, 0, 10], [(0, 1)])[0].tolist()
    [[10.0, 5.0], [30.0, 5.0]]
    """
    (left, top, right, bottom), (across, down) = labels.T, (markers[:, :2] + markers[:, 2:]).T / 2
    sides = np.array(
        [[across, markers[:, 1]], [across, bottom], [markers[:, 0], down], [markers[:, 2], down]]
    )
    corners = np.array(
        [
            [x, y]
            for x in (left - _CLEARANCE, right + _CLEARANCE)
            for y in (top - _CLEARANCE, bottom + _CLEARANCE)
        ]
    )
    points = np.vstack([each.transpose(2, 0, 1).reshape(-1, 2) for each in (sides, corners)])
    lengths, turns = (
        _clear_lengths(points, np.vstack([labels, markers])),
        np.arange(4 * len(labels), len(points)),
    )
    paths = []
    for source, target in links:
        used = np.concatenate([4 * source + np.arange(4), 4 * target + np.arange(4), turns])
        costs, before, _ = dijkstra(
            lengths[np.ix_(used, used)], indices=range(4), min_only=True, return_predecessors=True
        )
        path = [4 + int(costs[4:8].argmin())]
        while path[-1] >= 4:
            path.append(max(before[path[-1]], 0))
        paths.append(points[used[path[::-1]]])
    return paths


def _clear_lengths(points: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """Points x points: the cost of the straight line, or 0 where it runs through a box."""
    first, second = np.triu_indices(len(points), 1)
    start, step = points[first].T, (points[second] - points[first]).T
    step[step == 0] = 1e-9
    lengths = np.zeros((len(points), len(points)))
    # Each box leaves fewer lines to test against the next.
    for box in boxes:
        near, far = ((corner[:, None] - start) / step for corner in (box[:2] + 0.01, box[2:] - 0.01))
        enters, leaves = np.minimum(near, far).max(axis=0), np.maximum(near, far).min(axis=0)
        clear = enters.clip(0) >= leaves.clip(max=1)
        first, second, start, step = first[clear], second[clear], start[:, clear], step[:, clear]
    lengths[first, second] = np.hypot(*step) + _BEND
    return lengths + lengths.T
