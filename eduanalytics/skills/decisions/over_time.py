"""Skills and students across a course's exams."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np
import pandas as pd
from scipy import sparse

from eduanalytics.conventions import checked
from eduanalytics.skills.decisions.change import Trends
from eduanalytics.skills.tally import credit, shares
from eduanalytics.skills.term import Sitting, distinct_names, join_keys, pool_exams


@dataclass(frozen=True, eq=False)
class History:
    """Results by exam, the earliest first.

    Attributes:
        students: Name, id and section of those with marks in two exams or more. Averages are over them.
        overall: Those students x exams: the overall score.
        by_skill: For each exam, those students x its skills: the share.
        questions: Skills x exams: the number of questions.
        unmatched: Name, id and section of everyone who lacks marks in an exam, and `missing`: which exams.
        shortfall: Why there is nothing to compare, if there is not.
    """

    students: pd.DataFrame
    overall: pd.DataFrame
    by_skill: dict[str, pd.DataFrame]
    questions: pd.DataFrame
    unmatched: pd.DataFrame
    shortfall: str
    sittings: tuple[Sitting, ...] = ()

    @cached_property
    def trends(self) -> Trends:
        """What has changed by more than the noise, in the class or section."""
        marks, skills = pool_exams(self.sittings)
        pass_marks = [s.thresholds.pass_mark_of(q) for s in self.sittings for q in s.marks.earned.columns]
        counting = replace(
            self.sittings[-1].thresholds, question_pass_marks=dict(zip(skills.index, pass_marks, strict=True))
        )
        everyone = marks.select(self.students.index.union(self.unmatched.index, sort=False))
        return Trends(everyone, credit(everyone, counting), skills)

    def skill_averages(self) -> pd.DataFrame:
        """Skills x exams: the class's mean share."""
        return pd.DataFrame({exam: t.mean() for exam, t in self.by_skill.items()}, self.questions.index)

    def of_student(self, student: str) -> pd.DataFrame:
        """Skills x exams: one student's share."""
        return pd.DataFrame({exam: t.loc[student] for exam, t in self.by_skill.items()}, self.questions.index)

    def changes(self) -> pd.DataFrame:
        """From each student's first exam to their last, in points: `change`, and that less the class's.

        These are plain differences, and mostly noise. `trends` has those that are not.
        """

        def first_to_last(scores: pd.DataFrame) -> np.ndarray:
            values, rows = scores.to_numpy(float), np.arange(len(scores))
            sat = ~np.isnan(values)
            return values[rows, -1 - sat[:, ::-1].argmax(axis=1)] - values[rows, sat.argmax(axis=1)]

        beside_class = first_to_last(self.overall - self.overall.mean())
        return pd.DataFrame(
            {"change": first_to_last(self.overall), "beside_class": beside_class}, self.overall.index
        )


@checked
def follow_exams(sittings: Sequence[Sitting], section: str | None = None) -> History:
    """Join exams on their row labels, which are the students' ids wherever the files have ids.

    Case and leading zeros, which spreadsheets drop, are ignored unless they tell two students apart.
    `section` keeps those whose latest section it is, among the exams that have a section of that name.

    >>> from eduanalytics.skills import Marks
    >>> def quiz(name, scores):
    ...     marks = Marks.from_frame(pd.DataFrame({"Q1": scores}), possible=4)
    ...     return Sitting(name, marks, pd.DataFrame({"Maps": [True]}, ["Q1"]))
    >>> history = follow_exams([quiz("May", {"07": 1, "08": 2}), quiz("June", {"7": 3})])
    >>> history.changes()["change"].to_dict(), history.unmatched["missing"].to_dict()
    ({'7': 50.0}, {'08': 'June'})
    """
    names, keys = distinct_names([s.name for s in sittings]), join_keys(sittings)
    listed = pd.concat(s.marks.students for s in sittings)
    everyone, _ = pd.factorize(keys[0].append(keys[1:]))
    numbers = np.split(everyone, np.cumsum(list(map(len, keys)))[:-1])
    people = listed.assign(label=listed.index).set_axis(everyone)
    named = np.repeat([not section or section in s.marks.sections for s in sittings], list(map(len, keys)))
    placed = people["section"][named & (people["section"] != "")]
    people = people[~people.index.duplicated(keep="last")]
    people["section"] = placed[~placed.index.duplicated(keep="last")].reindex(people.index, fill_value="")
    if section:
        people = people[people["section"] == section]
    labels = pd.Index(people.pop("label")).rename(None)

    overall, by_skill, questions = pd.DataFrame(index=labels), {}, {}
    for name, sitting, own in zip(names, sittings, numbers, strict=True):
        overall[name] = sitting.marks.overall.set_axis(own).reindex(people.index).to_numpy()
        percent, questions[name] = _skill_shares(sitting)
        by_skill[name] = percent.set_axis(own).reindex(people.index).set_axis(labels)

    people, absent = people.set_axis(labels), overall.isna().to_numpy()
    matched, lacking = (~absent).sum(axis=1) > 1, absent.any(axis=1)
    missing = [", ".join(compress(names, row)) for row in absent[lacking].tolist()]
    return History(
        people[matched],
        overall[matched],
        {name: table[matched] for name, table in by_skill.items()},
        pd.DataFrame(questions).fillna(0).astype(int),
        people[lacking].assign(missing=missing),
        _shortfall(len(sittings), matched.any()),
        tuple(sittings),
    )


def _skill_shares(sitting: Sitting) -> tuple[pd.DataFrame, pd.Series]:
    """Students x skills: the share; and each skill's number of questions."""
    marks = sitting.marks
    skills = sitting.skills.reindex(marks.earned.columns, fill_value=False)
    table = skills.to_numpy(bool) & (marks.possible.to_numpy() > 0)[:, None]
    percent, *_ = shares(marks, sparse.csr_array(table.T.astype(np.int16)), sitting.thresholds)
    return pd.DataFrame(percent, columns=skills.columns), pd.Series(table.sum(axis=0), skills.columns)


def _shortfall(exams: int, anyone_matched: bool) -> str:
    if exams < 2:
        return "Not enough data: this course has only one exam. Add another to follow progress."
    if not anyone_matched:
        return "Not enough data: no student has marks in two of these exams."
    return ""
