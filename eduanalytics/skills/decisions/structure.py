"""The lattice's order, in terms of a profile's columns."""

from collections.abc import Callable
from functools import cache, reduce
from operator import and_

import numpy as np

from eduanalytics.skills.inclose import members
from eduanalytics.skills.lattice import skill_set_label, skills_in_label
from eduanalytics.skills.ratings import Profile


def single_skills(profile: Profile) -> dict[str, int]:
    """For each skill, the column of the skill set that holds all its questions.

    Skills that always appear together share a column, and so a name.
    """
    names, seen, found = profile.lattice.context.skills, 0, {}
    sizes = question_counts(profile)
    # The fewest skills come first, so a skill is first met in its own concept.
    for column, concept in enumerate(profile.lattice.parameters):
        if (new := concept.intent & ~seen) and sizes[column]:
            found[tuple(members(new))] = column
        seen |= new
    return {skill_set_label(names[j] for j in skills): found[skills] for skills in sorted(found)}


def skill_columns(profile: Profile) -> dict[str, int]:
    """`single_skills`, with an entry of its own for each of the skills that always appear together."""
    return {
        skill: column for label, column in single_skills(profile).items() for skill in skills_in_label(label)
    }


def focus_names(profile: Profile) -> Callable[[int], str]:
    """What to call a column in advice: its skills, less those that always come with the others.

    >>> import pandas as pd
    >>> from eduanalytics.skills import Marks, assess, build_lattice
    >>> skills = pd.DataFrame({"Subtract": [1, 1], "Borrow": [0, 1]}, ["Q1", "Q2"])
    >>> profile = assess(Marks.from_frame(pd.DataFrame({"Q1": [1], "Q2": [0]})), build_lattice(skills))
    >>> profile.labels[1], focus_names(profile)(1)
    ('Subtract + Borrow', 'Borrow')
    """
    concepts, names = profile.lattice.parameters, profile.lattice.context.skills
    # Skills that always appear together are one key, so they are kept or dropped together.
    questions_of, seen = {}, 0
    for concept in concepts:
        if new := concept.intent & ~seen:
            questions_of[new] = concept.extent
        seen |= new
    commonest_first = sorted(questions_of, key=lambda skills: -questions_of[skills].bit_count())

    @cache
    def name(column: int) -> str:
        concept = concepts[column]
        kept = [skills for skills in commonest_first if skills & concept.intent]
        for skills in kept:
            others = [other for other in kept if other != skills]
            if others and reduce(and_, map(questions_of.__getitem__, others)) == concept.extent:
                kept = others
        return skill_set_label(names[j] for j in members(sum(kept)))

    return name


def simpler_parts(profile: Profile) -> list[list[int]]:
    """For each column, those of its nearest simpler skill sets. They all come before it."""
    lattice = profile.lattice
    columns = {concept: column for column, concept in enumerate(lattice.parameters)}
    by_position = [columns.get(concept) for concept in lattice.concepts]
    parts: list[list[int]] = [[] for _ in columns]
    for upper, lower in lattice.edges:
        part, whole = by_position[upper], by_position[lower]
        if part is not None and whole is not None:
            parts[whole].append(part)
    return parts


def question_counts(profile: Profile) -> np.ndarray:
    """How many questions count in each skill set."""
    return np.diff(profile.tally.membership.indptr)
