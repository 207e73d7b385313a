"""Points accepted on a written question, as that question's marks in an exam."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics.answers import Question
from eduanalytics.conventions import checked
from eduanalytics.errors import InputError
from eduanalytics.skills import Marks
from eduanalytics.skills.matching import match_questions
from eduanalytics.text.phrasing import counted
from eduanalytics.text.words import words


@dataclass(frozen=True, eq=False)
class MarksPreview:
    """What entering some points would do.

    Attributes:
        changes: By student, the mark `before` and `after`, for those whose mark would change.
        possible: The question's maximum in the exam.
        scale: What points are multiplied by, where they were given out of another maximum.
        ungraded: How many answers are not fully graded. Those students' marks stay as they are.
        strangers: The labels of graded students who are not in the exam.
    """

    question: str
    changes: pd.DataFrame
    possible: float
    scale: float
    ungraded: int
    strangers: tuple[str, ...]


def same_question(written: Question, labels: Iterable[str], texts: Mapping[str, str]) -> str | None:
    """The exam's question that a written one is: by its wording or, where either has none, by its label."""
    labels = list(labels)
    if written.text:
        for label in labels:
            if words(texts.get(label, "")) == words(written.text):
                return label
    namesake = match_questions(labels, [written.label]).pairs.get(written.label)
    return None if written.text and texts.get(namesake or "") else namesake


@checked
def preview_marks(
    marks: Marks,
    question: str,
    points: pd.Series,
    out_of: float | None,
    pairs: Mapping[str, str] | None = None,
) -> MarksPreview:
    """Compare points, by student and NaN where ungraded, with a question's marks. The question may be new.

    `pairs` gives the label in the marks of each student who is in both. Without it, the labels are the same.

    Raises:
        InputError: If the question is new and the points have no maximum, or if any would exceed its maximum.

    >>> marks = Marks.from_frame(pd.DataFrame({"Q1": [2, None, None]}, ["ann", "bo", "cy"]), possible=2)
    >>> preview_marks(marks, "Q1", pd.Series({"ann": 4, "bo": 1, "cy": None}), out_of=4).changes
        before  after
    bo     NaN    0.5
    """
    possible = marks.possible.get(question, out_of)
    if possible is None:
        raise InputError("This question has no maximum yet.", "Say how many points it is worth.")
    scale = possible / out_of if possible and out_of else 1.0
    graded = points.dropna().astype(float)
    known = graded.index.isin(marks.earned.index if pairs is None else list(pairs))
    after = scale * graded[known].rename(index=pairs or {})
    if (over := after > possible + 1e-9).any():
        raise InputError(
            f"{counted(int(over.sum()), 'student')} would get more than the {possible:g} that this question is worth, "
            f"up to {after.max():g}.",
            "Say what the written question is out of, to have its points scaled, or lower its items.",
        )
    table = pd.DataFrame({"before": marks.earned.get(question, np.nan), "after": after}, after.index)
    changes = table[~np.isclose(table["before"], table["after"])]
    return MarksPreview(
        question,
        changes,
        float(possible),
        float(scale),
        int(points.isna().sum()),
        tuple(graded.index[~known]),
    )
