"""What is tested, what is taught, and what can be practised."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics.conventions import checked
from eduanalytics.skills import Lattice, build_lattice
from eduanalytics.study.materials import Materials
from eduanalytics.topics import Bank


@checked
def skill_coverage(
    skills: Sequence[str], exams: Iterable[pd.DataFrame], materials: Materials
) -> pd.DataFrame:
    """By skill: its exam `questions`, bank `problems` and reading `passages` (paragraphs).

    `exams` are questions x skills tables. A column is left out where there is no bank, or no readings.
    """
    table = pd.DataFrame({"questions": 0}, pd.Index(skills, dtype=str, name="skill"))
    for exam in exams:
        table["questions"] += exam.sum().reindex(table.index, fill_value=0).astype(int)
    if materials.problems:
        table["problems"] = [np.count_nonzero(materials.practice_on(skill)) for skill in skills]
    if materials.readings:
        table["passages"] = [np.count_nonzero(materials.teaching_of(skill)) for skill in skills]
    return table


@dataclass(frozen=True, eq=False)
class BankLattice:
    """The skill sets of a bank's tags. `problems` has the number that need each concept of `lattice`."""

    lattice: Lattice
    problems: tuple[int, ...]

    @property
    def lacking(self) -> list[str]:
        """The skill sets that the exams test and no problem is tagged with, the simplest first."""
        pairs = zip(self.lattice.concepts, self.problems, strict=True)
        return [
            concept.label for concept, problems in pairs if concept.intent and concept.size and not problems
        ]


@checked
def bank_lattice(bank: Bank, exams: Iterable[pd.DataFrame] = ()) -> BankLattice:
    """The lattice of a bank's tags, together with the skill sets of these questions x skills tables.

    Problems with the same tags are one row of its table, so a large bank costs no more than a small one.

    >>> bank = Bank(("1", "2"), ("Plot it.", "Convert it."), (("Graphs",), ("Units",)))
    >>> bank_lattice(bank, [pd.DataFrame({"Graphs": [True], "Units": [True]})]).lacking
    ['Graphs + Units']
    """
    tested = [tuple(exam.columns[row]) for exam in exams for row in exam.to_numpy(bool)]
    counts = Counter(dict.fromkeys(tested, 0))
    counts.update(skills for skills in bank.skills if skills)
    names = list(dict.fromkeys(name for skills in counts for name in skills))
    columns = {name: column for column, name in enumerate(names)}
    table = np.zeros((len(counts), len(names)), bool)
    for row, skills in enumerate(counts):
        table[row, [columns[name] for name in skills]] = True
    lattice, sizes = build_lattice(pd.DataFrame(table, columns=names)), list(counts.values())
    return BankLattice(lattice, tuple(sum(sizes[int(row)] for row in c.questions) for c in lattice.concepts))
