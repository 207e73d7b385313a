"""The lattice laid out for paper, where it is an SVG that needs no script."""

import textwrap
from collections import Counter
from dataclasses import dataclass

from eduanalytics.charts import shorten
from eduanalytics.skills.layout import draw_whole
from eduanalytics.skills.ratings import Profile

WIDTH, _LINE_HEIGHT, _CHARACTER_WIDTH = 700, 11, 5.2


@dataclass(frozen=True)
class Spot:
    """A skill set's place and label. `column` is its column in the profile, or -1 if it is not rated."""

    x: int
    y: int
    lines: tuple[str, ...]
    column: int


@dataclass(frozen=True)
class Picture:
    """`edges` is an SVG path."""

    spots: tuple[Spot, ...]
    edges: str
    height: int
    note: str
    width: int = WIDTH


def lattice_picture(profile: Profile) -> Picture | None:
    """The whole lattice, or None if it is too large to read or has nothing to connect."""
    drawing = draw_whole(profile.lattice)
    if drawing is None or not drawing.edges:
        return None
    per_layer = Counter(node.y for node in drawing.nodes)
    lines = {node.position: _wrapped(node.names, WIDTH / per_layer[node.y]) for node in drawing.nodes}
    tops, height = {}, 14
    for layer in sorted(per_layer):
        tops[layer] = height
        height += 46 + _LINE_HEIGHT * max(
            len(lines[node.position]) for node in drawing.nodes if node.y == layer
        )

    columns = profile.labels.get_indexer(
        [profile.lattice.concepts[node.position].label for node in drawing.nodes]
    )
    spots = {
        node.position: Spot(round(node.x * WIDTH), tops[node.y], lines[node.position], int(column))
        for node, column in zip(drawing.nodes, columns, strict=True)
    }
    edges = "".join(f"M{spots[a].x} {spots[a].y}L{spots[b].x} {spots[b].y}" for a, b in drawing.edges)
    return Picture(tuple(spots.values()), edges, height - 26, drawing.note)


def _wrapped(names: tuple[str, ...], room: float) -> tuple[str, ...]:
    width = max(8, int(room / _CHARACTER_WIDTH) - 1)
    label = shorten(" +\u00a0".join(names), 3 * width)
    return tuple(textwrap.wrap(label, width))
