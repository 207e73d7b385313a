"""Which concepts to draw, in what order, and under what name."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal

import fast_sugiyama
import numpy as np
from numpy.typing import ArrayLike

from eduanalytics.skills.lattice import Concept, Lattice, skill_set_label
from eduanalytics.text.stop_words import STOP_WORDS

# Past these sizes a laptop has no room for a name under every circle.
MOST_CIRCLES, WIDEST_LAYER, FOCUS_NEIGHBOURS = 60, 22, 16
_SHORT = 3


@dataclass(frozen=True)
class Node:
    """A concept, by its position in the lattice. It is labelled with `prefix` and the skills in `names`."""

    position: int
    names: tuple[str, ...]
    prefix: str = ""


@dataclass(frozen=True, eq=False)
class Drawing:
    """Part or all of a lattice. `edges` holds positions in the lattice; `note` says how to read it.

    Layers run from the top down in the form "whole" and from left to right in "focus". "bars" has one layer.
    """

    form: Literal["whole", "focus", "bars"]
    layers: tuple[tuple[Node, ...], ...]
    edges: tuple[tuple[int, int], ...]
    note: str

    @property
    def nodes(self) -> list[Node]:
        return [node for layer in self.layers for node in layer]


def is_flat(lattice: Lattice) -> bool:
    """Whether no skill set builds on another, as where each question has one skill. Lines would then say nothing."""
    rated = set(lattice.parameters)
    return not any(lattice.concepts[a] in rated and lattice.concepts[b] in rated for a, b in lattice.edges)


def draw_whole(lattice: Lattice) -> Drawing | None:
    """The lattice in layers with few crossings, or None if it is too large to read.

    A bottom without questions is left out: it has nothing to show, and its edges cross all the others.
    """
    if len(lattice.parameters) > MOST_CIRCLES:
        return None
    shown = [
        p for p, concept in enumerate(lattice.concepts) if p == 0 or concept.size >= lattice.min_questions
    ]
    edges = tuple(sorted(edge for edge in lattice.edges if edge[1] in shown))
    layers = tuple(tuple(_node(lattice, p) for p in layer) for layer in _layers(shown, edges))
    if max(map(len, layers)) > WIDEST_LAYER:
        return None
    return Drawing("whole", layers, edges, "Each step down needs more skills.")


def draw_focus(lattice: Lattice, position: int) -> Drawing:
    """One concept between its simpler neighbours, on the left, and those that add skills, on the right."""
    centre, sides, hidden = lattice.concepts[position], [], 0
    for prefix, neighbours in (("without", lattice.parents(position)), ("+", lattice.children(position))):
        found = [p for p in neighbours if p == 0 or lattice.concepts[p].size >= lattice.min_questions]
        largest = sorted(found, key=lambda p: -lattice.concepts[p].size)[:FOCUS_NEIGHBOURS]
        hidden += len(found) - len(largest)
        differences = (
            Concept(lattice.context, 0, lattice.concepts[p].intent ^ centre.intent) for p in largest
        )
        sides.append(tuple(Node(p, d.skills, prefix) for p, d in zip(largest, differences, strict=True)))
    simpler, harder = sides
    edges = [(node.position, position) for node in simpler] + [(position, node.position) for node in harder]
    note = (
        f"One of {len(lattice.parameters):,} skill sets, with fewer skills to its left and more to its right."
    )
    if hidden:
        note += f" {hidden:,} smaller neighbours are not drawn."
    return Drawing("focus", (simpler, (_node(lattice, position),), harder), tuple(edges), note)


def draw_bars(lattice: Lattice, scores: ArrayLike) -> Drawing:
    """A flat lattice as a list, the lowest score first and NaN last. `scores` follows `lattice.parameters`."""
    ranked = np.argsort(scores, kind="stable")
    nodes = tuple(
        _node(lattice, lattice.positions[lattice.parameters[j].label]) for j in ranked[:MOST_CIRCLES]
    )
    cut = f"The lowest {len(nodes)} of {len(ranked):,} skills." if len(nodes) < len(ranked) else ""
    return Drawing("bars", (nodes,), (), cut or "Each skill, the lowest first.")


def short_names(skills: Sequence[str]) -> dict[str, str]:
    """An abbreviation for each skill that needs one. No two are alike, and none is another skill's name.

    >>> short_names(["Plate boundaries", "borrow_from_whole", "NWN01", "Maps", "Mapping", "A1"])
    {'Plate boundaries': 'PB', 'borrow_from_whole': 'BW', 'NWN01': 'N01', 'Maps': 'Map1', 'Mapping': 'Map2'}
    >>> list(short_names(["The Solar Cycle", "Adding fractions", "Applying the formula"]).values())
    ['SC', 'AdF', 'ApF']
    """
    short = {skill: _abbreviation(skill, 1) for skill in skills if len(skill) > _SHORT}
    uses = Counter(short.get(skill, skill) for skill in skills)
    short = {skill: _abbreviation(skill, 2) if uses[name] > 1 else name for skill, name in short.items()}
    uses = Counter(short.get(skill, skill) for skill in skills)
    taken, numbers = {*uses, *skills}, {name: count(1) for name in uses}
    for skill, name in short.items():
        if uses[name] > 1:
            short[skill] = next(new for n in numbers[name] if (new := f"{name}{n}") not in taken)
            taken.add(short[skill])
    return short


def _abbreviation(skill: str, letters: int) -> str:
    """Initials, with this many letters of the first word."""
    words = re.findall(r"\d+|[^\W\d_]+", skill) or [skill]
    if len(words) > 1 and words[-1].isdigit():
        return words[0][:letters].title() + words[-1][-_SHORT:]
    words = [word for word in words if len(word) > 2 and word.lower() not in STOP_WORDS["en"]] or words
    if not words[1:]:
        return words[0][:_SHORT].title()
    return words[0][:letters].title() + "".join(word[0] for word in words[1:_SHORT]).upper()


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


def _node(lattice: Lattice, position: int) -> Node:
    skills = lattice.concepts[position].skills
    return Node(position, skills, "" if skills else skill_set_label(()))
