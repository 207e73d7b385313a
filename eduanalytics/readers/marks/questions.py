"""From a report's questions to an exam's: versions, labels, maxima and the check on totals."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from eduanalytics import limits
from eduanalytics.readers.marks.report import Question, Table
from eduanalytics.text.phrasing import listed

ROUNDING = 0.0051
"""How far a mark printed to two places may be from the one that was added up."""


@dataclass(frozen=True, eq=False)
class Paper:
    """Questions with the students x questions marks on them, and any maxima that cells state."""

    questions: list[Question]
    earned: np.ndarray
    out_of: np.ndarray | None = None

    @property
    def possible(self) -> np.ndarray:
        return np.array([question.possible for question in self.questions], float)

    def labels(self, which: np.ndarray) -> list[str]:
        """The labels of the questions where `which` is true."""
        return [self.questions[column].label for column in np.flatnonzero(which)]

    def only(self, which: np.ndarray) -> Self:
        """The questions where `which` is true."""
        if which.all():
            return self
        questions = [self.questions[column] for column in np.flatnonzero(which)]
        return type(self)(
            questions, self.earned[:, which], None if self.out_of is None else self.out_of[:, which]
        )

    def with_maxima(self, maxima: np.ndarray) -> Self:
        """With these maxima, except where they are NaN."""
        pairs = zip(self.questions, maxima.tolist(), strict=True)
        return replace(
            self, questions=[old if np.isnan(new) else replace(old, possible=new) for old, new in pairs]
        )


def check_size(table: Table, students: int, questions: int) -> None:
    """Raise InputError past the limits on questions and marks."""
    if questions > limits.QUESTIONS:
        problem = f"There are {questions:,} questions, over the limit of {limits.QUESTIONS:,}."
        raise table.error(problem, "Split the file, or check which way round it is.")
    if students * questions > limits.MARKS:
        problem = f"There are {students * questions:,} marks, over the limit of {limits.MARKS:,}."
        raise table.error(problem, "Split the file.")


def split_versions(paper: Paper, versions: np.ndarray) -> Paper:
    """Each version's questions as questions of their own, such as "B-Q1"."""
    questions, earned, out_of = [], [], []
    for version in sorted(set(versions)):
        sat = (versions == version)[:, None]
        part = Paper(
            paper.questions,
            np.where(sat, paper.earned, np.nan),
            None if paper.out_of is None else np.where(sat, paper.out_of, np.nan),
        )
        part = part.only(~np.isnan(part.earned).all(axis=0))
        for question in part.questions:
            label = f"{version}-{question.label}"
            questions.append(replace(question, label=label, version=version, label_in_version=question.label))
        earned.append(part.earned)
        if part.out_of is not None:
            out_of.append(part.out_of)
    return Paper(questions, np.hstack(earned), np.hstack(out_of) if out_of else None)


def apply_cell_maxima(paper: Paper) -> tuple[Paper, list[str]]:
    """Take maxima from cells such as "3/5", and scale any mark that is out of something else."""
    if (out_of := paper.out_of) is None:
        return paper, []
    bare = np.where(np.isnan(out_of), paper.earned, np.nan)
    top_bare = np.fmax.reduce(bare, axis=0)
    # "50%" among marks out of 5 does not make the maximum 100.
    top_stated = np.fmax.reduce(np.where(out_of == 100, np.nan, out_of), axis=0)
    top_stated[np.isnan(top_stated) & (out_of == 100).any(axis=0)] = 100
    mixed = ~np.isnan(top_bare) & (top_stated == 100)
    unstated = np.isnan(paper.possible)
    paper = paper.with_maxima(np.where(unstated & ~mixed, top_stated, np.nan))
    target = np.where(unstated & mixed, top_bare, paper.possible)
    rescaled = (out_of > 0) & (target > 0) & (out_of != target)
    earned = np.where(rescaled, paper.earned * target / np.where(rescaled, out_of, 1), paper.earned)
    labels = paper.labels(np.count_nonzero(rescaled, axis=0) > 0)
    notes = [f"Marks given as a share were scaled to the maximum of {listed(labels)}."] if labels else []
    return Paper(paper.questions, earned), notes


def relabel(paper: Paper, labels: dict[str, str], table: Table) -> Paper:
    """Rename questions, drop those renamed to "", and join those given one label."""
    if not labels:
        return paper
    groups = defaultdict(list)
    for column, question in enumerate(paper.questions):
        groups[labels.get(question.label, question.label).strip()].append(column)
    groups.pop("", None)
    questions, earned = [], np.empty((len(paper.earned), len(groups)))
    possible = paper.possible
    for at, (label, columns) in enumerate(groups.items()):
        names = listed(paper.questions[column].label for column in columns)
        marks, maxima = paper.earned[:, columns], possible[columns]
        if ((~np.isnan(marks)).sum(axis=1) > 1).any():
            raise table.error(
                f"{names} cannot be one question: a student has marks for both.", "Label them apart."
            )
        if len(set(maxima[~np.isnan(maxima)])) > 1:
            raise table.error(f"{names} cannot be one question: their maxima differ.", "Keep them apart.")
        questions.append(
            replace(paper.questions[columns[0]], label=label, possible=float(np.fmax.reduce(maxima)))
        )
        earned[:, at] = np.fmax.reduce(marks, axis=1)
    return Paper(questions, earned)


def infer_maxima(paper: Paper, total_possible: np.ndarray) -> tuple[Paper, list[str], list[str]]:
    """Fill in missing maxima. Also gives the labels of those that nothing confirms, and notes.

    A maximum is the top mark, or 1 where nobody scored. It is confirmed if all such marks are 0 or 1,
    or if the maxima add up to the total that the file says was possible.
    """
    unknown = np.isnan(paper.possible)
    if not unknown.any():
        return paper, [], []
    top = np.fmax.reduce(paper.earned, axis=0)
    maxima = np.where(unknown, np.where(top > 0, top, 1), paper.possible)
    asked = ~np.isnan(paper.earned)
    # Students may have drawn different questions, so the fullest attempts are each added up.
    fullest = (asked.sum(axis=1) == asked.sum(axis=1).max()) & ~np.isnan(total_possible)
    shortfall = total_possible[fullest] - asked[fullest] @ maxima
    adds_up = fullest.any() and (np.abs(shortfall) <= ROUNDING * len(maxima)).all()
    only_one_missing = unknown.sum() == 1 and fullest.any() and asked[fullest].all()
    if only_one_missing and not adds_up and np.ptp(shortfall) <= ROUNDING and shortfall[0] > 0:
        maxima[unknown] += shortfall[0]
        adds_up = True
    labels, marks = paper.labels(unknown), paper.only(unknown).earned
    subject = (
        "The file gives no maxima" if unknown.all() else f"The file gives no maximum for {listed(labels)}"
    )
    paper = paper.with_maxima(maxima)
    if adds_up:
        return paper, [], [f"{subject}; those inferred from the marks add up to its total possible."]
    if not fullest.any() and ((marks == 0) | (marks == 1) | np.isnan(marks)).all():
        return paper, [], [f"{subject}; the marks are all 0 or 1, so the maximum is inferred to be 1."]
    return paper, labels, [f"{subject}, so each is inferred from the top mark. Please confirm them."]


def flag_unusual(paper: Paper) -> list[str]:
    """Notes on what is kept though it may surprise."""
    possible = paper.possible
    top, bottom = np.fmax.reduce(paper.earned, axis=0), np.fmin.reduce(paper.earned, axis=0)
    flags = (
        ("Bonus questions, which count in the overall score and in no rating", possible == 0),
        ("Marks above the maximum are kept as extra credit", (possible > 0) & (top > possible + ROUNDING)),
        ("Negative marks are kept", bottom < 0),
        ("Nobody scored on", (top <= 0) & (possible > 0)),
        ("Nobody has a mark yet for", np.isnan(top)),
    )
    return [f"{flag}: {listed(paper.labels(which))}." for flag, which in flags if which.any()]


def differing_totals(earned: np.ndarray, stated: np.ndarray) -> np.ndarray | None:
    """Whose marks do not add up to the file's total; None if there is nothing to compare."""
    comparable = ~np.isnan(stated) & ~np.isnan(earned).all(axis=1)
    if not comparable.any():
        return None
    return comparable & (np.abs(np.nansum(earned, axis=1) - stated) > ROUNDING * (earned.shape[1] + 1))
