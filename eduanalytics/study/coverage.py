"""What is tested, what is taught, and what can be practised."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from eduanalytics.skills import Concept, Lattice, build_lattice
from eduanalytics.study.packs import Materials
from eduanalytics.study.passages import relevance
from eduanalytics.topics import Bank


def skill_coverage(
    skills: Sequence[str], exams: Iterable[pd.DataFrame], materials: Materials
) -> pd.DataFrame:
    """By skill: its exam `questions`, bank `problems` and reading `passages` (paragraphs).

    `exams` are questions x skills tables. A column is left out where there is no bank, or no readings.
    """
    table = pd.DataFrame({"questions": 0}, pd.Index(skills, dtype=str, name="skill"))
    for exam in exams:
        table["questions"] += exam.sum().reindex(table.index, fill_value=0).astype(int)
    described = [(skill, materials.descriptions.get(skill, "")) for skill in skills]
    if index := materials.problems:
        table["problems"] = [len(index.rows(*skill)) for skill in described]
    if readings := materials.readings:
        paragraph = readings.collection.layout.paragraph
        table["passages"] = [
            len(np.unique(paragraph[relevance(readings, *skill) > 0])) for skill in described
        ]
    return table


def bank_lattice(bank: Bank) -> tuple[Lattice, np.ndarray]:
    """The lattice of a bank's tags, and the number of problems that need each of its concepts.

    Problems with the same tags are one row of the table, so a large bank costs no more than a small one.
    """
    combinations = Counter(frozenset(skills) for skills in bank.skills if skills)
    columns = {name: column for column, name in enumerate(sorted(set().union(*combinations)))}
    table = np.zeros((len(combinations), len(columns)), bool)
    for row, combination in enumerate(combinations):
        table[row, [columns[name] for name in combination]] = True
    lattice, sizes = build_lattice(pd.DataFrame(table, columns=list(columns))), list(combinations.values())
    return lattice, np.array(
        [sum(sizes[int(row)] for row in concept.questions) for concept in lattice.concepts]
    )


def missing_combinations(bank: Bank, exam: Lattice) -> list[Concept]:
    """The exam's skill sets that no problem of the bank is tagged with, those with the most questions first."""
    tagged = {frozenset(skills) for skills in set(bank.skills)}
    missing = [concept for concept in exam.parameters if not any(map(set(concept.skills).issubset, tagged))]
    return sorted(missing, key=lambda concept: -concept.size)
