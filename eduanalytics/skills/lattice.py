"""The concept lattice of a questions x skills table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from eduanalytics import limits
from eduanalytics.conventions import brief_repr, checked
from eduanalytics.errors import InputError
from eduanalytics.skills.inclose import cover_edges, in_close, least_support, members
from eduanalytics.text.phrasing import listed

if TYPE_CHECKING:
    import networkx as nx

_LABEL_PART = re.compile(r"(?:\(([^()]* \+ .*?)\)|(.+?))(?: \+ |$)")


class TooManySkillSets(InputError):
    """Past the limit of skill sets or of ratings. `min_questions` is the least minimum that is within it."""

    def __init__(self, problem: str, min_questions: int = 0, *, of_ratings: bool = False) -> None:
        otherwise = "rate one section at a time" if of_ratings else "merge skills"
        raising = f"Raise the minimum number of questions per skill set to {min_questions}, or {otherwise}."
        advice = raising if min_questions else f"{otherwise.capitalize()}."
        super().__init__(problem, limits.remedy(advice) if of_ratings else advice)
        self.min_questions = min_questions


@dataclass(frozen=True, eq=False)
class Context:
    """The labels that the bits of extents and intents stand for."""

    questions: tuple[str, ...]
    skills: tuple[str, ...]


class Concept:
    """A skill set, with all the questions that need it. Names are looked up only when asked for."""

    __slots__ = ("context", "extent", "intent")

    def __init__(self, context: Context, extent: int, intent: int) -> None:
        self.context, self.extent, self.intent = context, extent, intent

    @property
    def skills(self) -> tuple[str, ...]:
        return tuple(self.context.skills[j] for j in members(self.intent))

    @property
    def questions(self) -> tuple[str, ...]:
        return tuple(self.context.questions[i] for i in members(self.extent))

    @property
    def size(self) -> int:
        """The number of questions."""
        return self.extent.bit_count()

    @property
    def label(self) -> str:
        return skill_set_label(self.skills)

    def __repr__(self) -> str:
        return f"<Concept {self.label}: {listed(self.questions) or 'no question'}>"


@dataclass(frozen=True, eq=False)
class Lattice:
    """Concepts from the fewest skills (top) to the most (bottom), and the cover relation between them.

    `edges` holds (upper, lower) positions in `concepts`.
    """

    context: Context
    concepts: tuple[Concept, ...]
    edges: tuple[tuple[int, int], ...]
    min_questions: int = 1

    __repr__ = brief_repr

    @cached_property
    def parameters(self) -> tuple[Concept, ...]:
        """The concepts that students are rated on: those with a skill and enough questions."""
        return tuple(c for c in self.concepts if c.intent and c.size >= self.min_questions)

    @cached_property
    def positions(self) -> dict[str, int]:
        """Each concept's position, by its label."""
        return {concept.label: position for position, concept in enumerate(self.concepts)}

    def parents(self, position: int) -> list[int]:
        """The positions of the nearest simpler concepts."""
        return self._edge_array[self._edge_array[:, 1] == position, 0].tolist()

    def children(self, position: int) -> list[int]:
        """The positions of the nearest concepts that add skills."""
        return self._edge_array[self._edge_array[:, 0] == position, 1].tolist()

    @cached_property
    def _edge_array(self) -> np.ndarray:
        return np.array(self.edges, dtype=np.int32).reshape(-1, 2)

    def to_networkx(self) -> "nx.DiGraph":
        """The Hasse diagram. Nodes are positions, with a label, skills and questions; edges point down."""
        import networkx as nx

        graph = nx.DiGraph()
        for position, concept in enumerate(self.concepts):
            graph.add_node(position, label=concept.label, skills=concept.skills, questions=concept.questions)
        graph.add_edges_from(self.edges)
        return graph


def skill_set_label(skills: Iterable[str]) -> str:
    """A skill set's name. A skill with a plus of its own is bracketed, so that two sets never share one."""
    return " + ".join(f"({skill})" if " + " in skill else skill for skill in skills) or "All questions"


def skills_in_label(label: str) -> tuple[str, ...]:
    """The skills that `skill_set_label` joined.

    >>> skills_in_label("Graphs + (Read + write) + Units (SI)")
    ('Graphs', 'Read + write', 'Units (SI)')
    """
    return tuple(bracketed or bare for bracketed, bare in _LABEL_PART.findall(label))


@checked
def build_lattice(skills: pd.DataFrame, min_questions: int = 1, *, students: int = 1) -> Lattice:
    """Every formal concept of a questions x skills table of booleans, with the cover relation.

    Concepts with fewer than `min_questions` questions are left out, except the top and the bottom.
    `students` matters only to a refusal, whose advice then leaves room to rate so many.

    Raises:
        InputError: If a label is repeated, or there are more concepts than the limit.

    >>> table = pd.DataFrame({"Graphs": [1, 1, 0], "Units": [0, 1, 1]}, ["Q1", "Q2", "Q3"])
    >>> lattice = build_lattice(table)
    >>> lattice.concepts[1], lattice.concepts[-1]
    (<Concept Graphs: Q1 and Q2>, <Concept Graphs + Units: Q2>)
    >>> lattice.edges
    ((0, 1), (0, 2), (1, 3), (2, 3))
    """
    if min_questions < 1:
        raise InputError("The minimum number of questions per skill set must be 1 or more.")
    context = Context(_labels(skills.index, "question"), _labels(skills.columns, "skill"))
    table = as_booleans(skills)
    rows, columns = _bit_sets(table), _bit_sets(table.T)

    found = list(islice(in_close(rows, columns, min_questions), limits.CONCEPTS + 1))
    found.sort(key=lambda concept: concept[1].bit_count())
    every_skill = (1 << len(columns)) - 1
    if found[-1][1] != every_skill:
        found.append((_bit_sets(np.atleast_2d(table.all(axis=1)))[0], every_skill))
    if len(found) > limits.CONCEPTS:
        # The top and the bottom are always kept, and the top may be rated.
        room = min(limits.CONCEPTS - 2, limits.RATINGS // max(1, students) - 1)
        support = least_support(len(rows), columns, room)
        raise TooManySkillSets(
            f"These skills combine into more than {limits.CONCEPTS:,} skill sets, which is the limit.",
            support if support <= max(map(int.bit_count, columns)) else 0,
        )
    concepts = tuple([Concept(context, extent, intent) for extent, intent in found])
    return Lattice(context, concepts, tuple(cover_edges(found, columns, min_questions)), min_questions)


def as_booleans(skills: pd.DataFrame) -> np.ndarray:
    """A questions x skills table as an array. Raises InputError if it holds text, since "no" would count as true."""
    cells = skills.to_numpy(na_value=False)
    if cells.dtype == object and any(isinstance(cell, str) for cell in cells.flat):
        raise InputError(
            "A skills table must hold only True and False.", "read_skills makes one from a file."
        )
    return cells.astype(bool, copy=False)


def _labels(index: pd.Index, kind: str) -> tuple[str, ...]:
    labels = tuple(map(str, index.tolist()))
    if len(set(labels)) < len(labels):
        repeated = listed(index[index.map(str).duplicated()].unique())
        raise InputError(f"The {kind} {repeated} is listed twice.", f"Give each {kind} its own label.")
    return labels


def _bit_sets(table: np.ndarray) -> list[int]:
    """Each row of a boolean table as an integer, its first column the lowest bit."""
    packed = np.packbits(table, axis=1, bitorder="little")
    content, width = packed.tobytes(), packed.shape[1]
    return [int.from_bytes(content[i * width : (i + 1) * width], "little") for i in range(len(table))]
