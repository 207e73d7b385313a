"""One exam's marks."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from eduanalytics.conventions import brief_repr, checked
from eduanalytics.doubts import Doubt
from eduanalytics.errors import InputError
from eduanalytics.text.phrasing import listed


@dataclass(frozen=True, eq=False)
class Marks:
    """What each student earned on each question.

    Attributes:
        earned: Students x questions, as floats. NaN is "no mark", which is not zero. Row labels are
            unique text: the student's id where there is one, so that exams join on them.
        possible: Each question's maximum. A bonus question's is 0.
        students: The text columns name, id, section and email, with the index of `earned`. Unknown is "".
            A file that has them adds canvas_id and login.
        notes: Everything that was guessed, dropped or flagged, as plain sentences.
        texts: The wording of the questions that have one, by label.
        doubts: Open questions whose answers could change these marks.
        question_ids: The exporting system's own id of each question that has one, by label.
        chosen: Students x multiple-choice questions: the position in `options` of what each student chose,
            or -1 for nothing. None where the file does not say. `chosen_options` gives it as text.
        options: The options of each question in `chosen`.
        keys: The right options, for those of them whose key the file states.
        rekeyed: The options that were right at first, for those of them that have been marked again.
    """

    earned: pd.DataFrame
    possible: pd.Series
    students: pd.DataFrame
    notes: tuple[str, ...] = ()
    texts: dict[str, str] = field(default_factory=dict)
    doubts: tuple[Doubt, ...] = ()
    question_ids: dict[str, str] = field(default_factory=dict)
    chosen: pd.DataFrame | None = None
    options: dict[str, tuple[str, ...]] = field(default_factory=dict)
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    rekeyed: dict[str, tuple[str, ...]] = field(default_factory=dict)

    __repr__ = brief_repr

    def __post_init__(self) -> None:
        if "email" not in self.students:
            object.__setattr__(self, "students", self.students.assign(email=""))
        for kind, labels in (("question", self.earned.columns), ("student", self.earned.index)):
            if not labels.is_unique:
                repeated = listed(labels[labels.duplicated()].unique())
                raise InputError(f"The {kind} label {repeated} is repeated.", f"Give each {kind} its own.")
        if not (
            self.possible.index.equals(self.earned.columns) and self.students.index.equals(self.earned.index)
        ):
            raise InputError("The maxima and the students must be labelled as the marks are.")
        if self.chosen is not None and not self.chosen.index.equals(self.earned.index):
            raise InputError("The chosen options must be labelled as the marks are.")

    @classmethod
    @checked
    def from_frame(cls, earned: pd.DataFrame, possible: pd.Series | float | None = None) -> Self:
        """Marks from a students x questions table. Without `possible`, a question's maximum is its top mark.

        >>> marks = Marks.from_frame(pd.DataFrame({"Q1": [2, 1], "Q2": [0, None]}, ["Ann", "Bo"]))
        >>> marks.possible.tolist(), marks.overall.round().tolist()
        ([2.0, 1.0], [67.0, 50.0])
        """
        try:
            table = earned.astype(float).rename(index=str, columns=str)
        except (TypeError, ValueError) as error:
            raise InputError(f"Marks must be numbers ({error}).", "Put the students in the index.") from None
        if possible is None:
            maxima = infer_maxima(table)
        elif isinstance(possible, pd.Series):
            maxima = possible.rename(str).reindex(table.columns).astype(float)
        else:
            maxima = pd.Series(float(possible), table.columns)
        if not (known := maxima >= 0).all():
            raise InputError(f"There is no maximum for {listed(maxima.index[~known])}.", "Give 0 or more.")
        students = pd.DataFrame({"name": table.index, "id": table.index, "section": ""}, table.index)
        return cls(table, maxima, students)

    @cached_property
    def overall(self) -> pd.Series:
        """Each student's points, bonus included, as a percentage of the questions they have a mark for."""
        return overall_percent(self.earned, self.possible)

    @cached_property
    def sections(self) -> tuple[str, ...]:
        """The named sections, in order."""
        return tuple(sorted(filter(None, self.students["section"].unique())))

    def select(self, students: Any = slice(None), questions: Any = slice(None)) -> Self:
        """These marks for some students and questions, each given as `DataFrame.loc` takes them."""
        earned, chosen = self.earned.loc[students, questions], self.chosen
        if chosen is not None:
            chosen = chosen.loc[students, [label for label in earned.columns if label in chosen]]
        return replace(
            self,
            earned=earned,
            possible=self.possible.loc[questions],
            students=self.students.loc[students],
            chosen=chosen,
        )

    def with_students(self, students: pd.DataFrame) -> Self:
        """The same rows, in the same order, under other labels and names."""
        chosen = None if self.chosen is None else self.chosen.set_axis(students.index)
        return replace(self, earned=self.earned.set_axis(students.index), students=students, chosen=chosen)

    def with_options(self, options: dict[str, tuple[str, ...]]) -> Self:
        """The same choices, with each question's options, in the same order, under other names."""
        keys, rekeyed = (
            {
                q: tuple(options[q][self.options[q].index(one)] for one in each[q])
                for q in each
                if q in options
            }
            for each in (self.keys, self.rekeyed)
        )
        return replace(self, options=options, keys=keys, rekeyed=rekeyed)

    def chosen_options(self) -> pd.DataFrame:
        """Students x multiple-choice questions, as categories. Missing is no choice."""
        columns = {} if self.chosen is None else self.chosen
        return pd.DataFrame(
            {q: pd.Categorical.from_codes(columns[q], list(self.options[q])) for q in columns},
            self.earned.index,
        )


def overall_percent(earned: pd.DataFrame, possible: pd.Series) -> pd.Series:
    cells = earned.to_numpy(float)
    marked = ~np.isnan(cells)
    available = np.einsum("ij,j->i", marked, possible.to_numpy(float))
    points = cells.sum(axis=1, where=marked)
    return pd.Series(100 * points / np.where(available > 0, available, np.nan), earned.index)


def infer_maxima(earned: pd.DataFrame) -> pd.Series:
    """Each question's top mark, or 1 where nobody scored."""
    top = earned.max()
    return top.where(top > 0, 1.0).astype(float)
