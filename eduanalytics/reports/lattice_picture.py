"""The lattice laid out for paper, where it is an SVG that needs no script."""

import textwrap
import unicodedata
from dataclasses import dataclass

from eduanalytics.skills.layout import Node, draw_whole, is_flat, short_names
from eduanalytics.skills.ratings import Profile

WIDTH, _LINE_HEIGHT, _MOST_LINES = 700, 11, 3


@dataclass(frozen=True)
class Spot:
    """A skill set's place and label. `column` is its column in the profile, or -1 if it is not rated."""

    x: int
    y: int
    lines: tuple[str, ...]
    column: int


@dataclass(frozen=True)
class Picture:
    """`edges` is an SVG path. `key` spells out the abbreviations in the labels."""

    spots: tuple[Spot, ...]
    edges: str
    height: int
    note: str
    key: dict[str, str]
    width: int = WIDTH


def lattice_picture(profile: Profile) -> Picture | None:
    """The whole lattice, or None if it is too large to read or has nothing to connect."""
    lattice = profile.lattice
    if is_flat(lattice) or (drawing := draw_whole(lattice)) is None:
        return None
    short = short_names(lattice.context.skills)
    spots, abbreviated, top = {}, set[str](), 14
    for layer in drawing.layers:
        room = WIDTH / len(layer)
        labels = [_wrapped(" +\u00a0".join(node.names) or node.prefix, room) for node in layer]
        if any(len(lines) > _MOST_LINES or max(map(_width, lines)) > room - 3 for lines in labels):
            labels = [_wrapped(_abbreviated(node, short), room) for node in layer]
            abbreviated.update(name for node in layer for name in node.names)
        columns = profile.labels.get_indexer([lattice.concepts[node.position].label for node in layer])
        for place, (node, lines, column) in enumerate(zip(layer, labels, columns.tolist(), strict=True)):
            spots[node.position] = Spot(round((place + 0.5) * room), top, lines, column)
        top += 46 + _LINE_HEIGHT * max(map(len, labels))
    edges = "".join(f"M{spots[a].x} {spots[a].y}L{spots[b].x} {spots[b].y}" for a, b in drawing.edges)
    key = {name: skill for skill, name in short.items() if skill in abbreviated}
    return Picture(tuple(spots.values()), edges, top - 26, drawing.note, key)


def _abbreviated(node: Node, short: dict[str, str]) -> str:
    return " ".join(short.get(name, name) for name in node.names)


def _wrapped(label: str, room: float) -> tuple[str, ...]:
    characters = max(1, int((room - 6) * len(label) / _width(label)))
    return tuple(textwrap.wrap(label, characters, break_long_words=False))


def _width(text: str) -> float:
    """A generous guess, since the reader's font is unknown."""
    return sum(
        9.5
        if letter in "MWm" or unicodedata.east_asian_width(letter) == "W"
        else 7
        if letter.isupper()
        else 5.6
        for letter in text
    )
