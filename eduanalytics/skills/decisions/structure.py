"""The lattice's order, in terms of a profile's columns."""

import numpy as np

from eduanalytics.skills.inclose import members
from eduanalytics.skills.lattice import skill_set_label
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
