"""Which concepts to draw, where, and under what name."""

import textwrap
from collections import Counter, defaultdict
from dataclasses import dataclass

import fast_sugiyama

from eduanalytics.skills.lattice import Concept, Lattice, skill_set_label

# Past these sizes labels collide at a laptop's width.
FULL_LABELS, MOST_CIRCLES, WIDEST_LAYER = 24, 60, 22
CHARACTERS_ACROSS, LABEL_LINES = 92, 4
FOCUS_NEIGHBOURS = 16


@dataclass(frozen=True)
class Node:
    """A concept at x and y from 0 to 1, with the top at y = 0. `names` are the skills to write beside it."""

    position: int
    x: float
    y: float
    names: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Drawing:
    """Part or all of a lattice, laid out. `edges` holds positions in the lattice; `note` says how to read it."""

    nodes: tuple[Node, ...]
    edges: tuple[tuple[int, int], ...]
    note: str
    is_focus: bool = False
    is_reduced: bool = False


def draw_whole(lattice: Lattice) -> Drawing | None:
    """The lattice in layers with few crossings, or None if it is too large to read.

    A bottom without questions is left out: it has nothing to show, and its edges cross all the others.
    """
    if len(lattice.concepts) > MOST_CIRCLES:
        return None
    shown = [
        p for p, concept in enumerate(lattice.concepts) if p == 0 or concept.size >= lattice.min_questions
    ]
    edges = tuple(sorted(edge for edge in lattice.edges if edge[1] in shown))
    layers = _layers(shown, edges)
    if max(map(len, layers)) > WIDEST_LAYER:
        return None

    in_full = len(shown) <= FULL_LABELS and all(
        _fits(lattice.concepts[p], len(layer)) for layer in layers for p in layer
    )
    nodes = [
        Node(
            position,
            (place + 0.5) / len(layer),
            depth / max(1, len(layers) - 1),
            _names(lattice.concepts[position]) if in_full else _introduced(lattice, position),
        )
        for depth, layer in enumerate(layers)
        for place, position in enumerate(layer)
    ]
    note = (
        "Each step down adds a skill."
        if in_full
        else "A circle needs every skill named on the lines above it."
    )
    return Drawing(tuple(nodes), edges, note, is_reduced=not in_full)


def draw_focus(lattice: Lattice, position: int) -> Drawing:
    """One concept between its simpler neighbours, on the left, and those that add skills, on the right."""
    centre = lattice.concepts[position]
    nodes, edges, hidden = [Node(position, 0.5, 0.5, _names(centre))], [], 0
    for x, neighbours in ((0.0, lattice.parents(position)), (1.0, lattice.children(position))):
        found = [p for p in neighbours if p == 0 or lattice.concepts[p].size >= lattice.min_questions]
        largest = sorted(found, key=lambda p: -lattice.concepts[p].size)[:FOCUS_NEIGHBOURS]
        hidden += len(found) - len(largest)
        for place, neighbour in enumerate(largest):
            difference = Concept(lattice.context, 0, lattice.concepts[neighbour].intent ^ centre.intent)
            name = f"{'+' if x else 'without'} {difference.label}"
            nodes.append(Node(neighbour, x, (place + 0.5) / len(largest), (name,)))
            edges.append((position, neighbour) if x else (neighbour, position))
    note = "Fewer skills to the left, more to the right."
    if hidden:
        note += f" {hidden:,} with fewer questions are not drawn: find them in the list."
    return Drawing(tuple(nodes), tuple(edges), note, is_focus=True)


def _layers(shown: list[int], edges: tuple[tuple[int, int], ...]) -> list[list[int]]:
    """The concepts by their longest distance from the top, each layer from left to right."""
    depth = Counter[int]()
    for upper, lower in edges:
        depth[lower] = max(depth[lower], depth[upper] + 1)
    across = dict(fast_sugiyama.from_edges(edges, ranking_type="up")[0][0]) if edges else {0: (0, 0)}
    layers = defaultdict(list)
    for position in sorted(shown, key=lambda p: (depth[p], across[p][0])):
        layers[depth[position]].append(position)
    return list(layers.values())


def label_lines(names: tuple[str, ...], width: int) -> list[str]:
    """Skill names one under the other, each wrapped between words."""
    joined = [name if place == 0 else f"+\u00a0{name}" for place, name in enumerate(names)]
    return [line for name in joined for line in textwrap.wrap(name, width, break_long_words=False)]


def _fits(concept: Concept, layer_size: int) -> bool:
    width = CHARACTERS_ACROSS // layer_size
    lines = label_lines(_names(concept), width)
    return len(lines) <= LABEL_LINES and all(len(line) <= width + 2 for line in lines)


def _names(concept: Concept) -> tuple[str, ...]:
    return concept.skills or (skill_set_label(()),)


def _introduced(lattice: Lattice, position: int) -> tuple[str, ...]:
    """The skills that no concept above this one has."""
    inherited = {skill for parent in lattice.parents(position) for skill in lattice.concepts[parent].skills}
    return tuple(name for name in _names(lattice.concepts[position]) if name not in inherited)
