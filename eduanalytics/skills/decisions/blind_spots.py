"""What an exam cannot tell, whatever the marks, because of how its questions are tagged."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics.conventions import checked
from eduanalytics.skills.lattice import as_booleans
from eduanalytics.text.phrasing import counted, listed

ENOUGH_QUESTIONS = 3


@dataclass(frozen=True)
class BlindSpots:
    """The limits of a skills table.

    Attributes:
        thin: The skills with fewer than three questions, and how many they have.
        inseparable: Groups of skills that have exactly the same questions.
        implications: A skill, and those that all its questions also need. Skills with a single question
            are left out, as they imply whatever that question needs.
        untagged: The questions with no skill.
    """

    thin: tuple[tuple[str, int], ...]
    inseparable: tuple[tuple[str, ...], ...]
    implications: tuple[tuple[str, tuple[str, ...]], ...]
    untagged: tuple[str, ...]

    def describe(self) -> dict[str, list[str]]:
        """Sentences under a heading for each kind that occurs."""
        found = {
            "Too few questions for a firm rating": [
                f"{skill} has {counted(questions, 'question')}." for skill, questions in self.thin
            ],
            "Skills that cannot be told apart": [
                f"{listed(skills)} always appear together." for skills in self.inseparable
            ],
            "Skills that are never tested without another": [
                f"Every {skill} question also needs {listed(others)}." for skill, others in self.implications
            ],
            "Questions with no skill": [f"Only the overall score counts {listed(self.untagged, 20)}."]
            if self.untagged
            else [],
        }
        return {heading: sentences for heading, sentences in found.items() if sentences}


@checked
def find_blind_spots(skills: pd.DataFrame) -> BlindSpots:
    """The thin, inseparable and implied skills of a questions x skills table.

    >>> table = pd.DataFrame({"Algebra": [1, 1, 1], "Proof": [0, 1, 1]}, ["Q1", "Q2", "Q3"])
    >>> find_blind_spots(table).implications
    (('Proof', ('Algebra',)),)
    """
    table, names = as_booleans(skills), skills.columns.to_numpy()
    together = table.T.astype(np.float32) @ table.astype(np.float32)
    sizes = table.sum(axis=0)
    implies = (together == sizes[:, None]) & (sizes[:, None] > 0)
    same, one_way = implies & implies.T, implies & ~implies.T
    return BlindSpots(
        tuple((names[j], int(sizes[j])) for j in np.flatnonzero(sizes < ENOUGH_QUESTIONS)),
        tuple(dict.fromkeys(tuple(names[row]) for row in same if row.sum() > 1)),
        tuple((names[j], tuple(names[row])) for j, row in enumerate(one_way) if row.any() and sizes[j] > 1),
        tuple(skills.index[~table.any(axis=1)]),
    )
