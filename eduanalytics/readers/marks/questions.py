"""From a report's questions to an exam's: versions, labels and maxima."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from eduanalytics.readers.choices import Role
from eduanalytics.readers.marks.evidence import ROUNDING
from eduanalytics.readers.marks.report import Question, Report, blanked
from eduanalytics.text.phrasing import listed


def in_version(question: Question, version: str) -> Question:
    """A question as one version's own, such as "B-Q1"."""
    label = f"{version}-{question.label}"
    return replace(question, label=label, version=version, label_in_version=question.label)


def split_versions(report: Report, versions: np.ndarray) -> Report:
    """Each version's questions as questions of their own. `versions` has each row's."""
    names, marked = sorted(set(versions)), ~np.isnan(report.earned)
    asked = [(name, at) for name in names for at in np.flatnonzero(marked[versions == name].any(axis=0))]
    report.table.check_size(len(versions), len(asked))
    sat = np.searchsorted(names, versions)[:, None] == [names.index(name) for name, _ in asked]
    columns = [at for _, at in asked]
    questions = [in_version(report.questions[at], name) for name, at in asked]
    return report.reshaped(questions, lambda matrix: blanked(matrix.take(columns, axis=1), sat))


def apply_cell_maxima(report: Report) -> tuple[Report, list[str]]:
    """Take maxima from cells such as "3/5", and scale any mark that is out of something else."""
    if (out_of := report.out_of) is None:
        return report, []
    bare = np.where(np.isnan(out_of), report.earned, np.nan)
    top_bare = np.fmax.reduce(bare, axis=0)
    # "50%" among marks out of 5 does not make the maximum 100.
    top_stated = np.fmax.reduce(np.where(out_of == 100, np.nan, out_of), axis=0)
    top_stated[np.isnan(top_stated) & (out_of == 100).any(axis=0)] = 100
    mixed = ~np.isnan(top_bare) & (top_stated == 100)
    unstated = np.isnan(report.possible)
    report = report.with_maxima(np.where(unstated & ~mixed, top_stated, np.nan))
    target = np.where(unstated & mixed, top_bare, report.possible)
    rescaled = (out_of > 0) & (target > 0) & (out_of != target) & ~np.isnan(report.earned)
    if not (labels := report.labels(np.count_nonzero(rescaled, axis=0) > 0)):
        return replace(report, out_of=None), []
    earned = np.where(rescaled, report.earned * target / np.where(rescaled, out_of, 1), report.earned)
    note = f"Marks given as a share were scaled to the maximum of {listed(labels)}."
    return replace(report, earned=earned, out_of=None), [note]


def relabel(report: Report, labels: dict[str, str]) -> Report:
    """Rename questions, drop those renamed to "", and join those given one label."""
    if not labels:
        return report
    groups = defaultdict(list)
    for column, question in enumerate(report.questions):
        groups[labels.get(question.label, question.label).strip()].append(column)
    groups.pop("", None)
    questions, possible, error = [], report.possible, report.table.error
    for label, columns in groups.items():
        names, maxima = listed(report.questions[column].label for column in columns), possible[columns]
        if len(columns) > 1 and ((~np.isnan(report.earned[:, columns])).sum(axis=1) > 1).any():
            raise error(f"{names} cannot be one question: a student has marks for both.", "Label them apart.")
        if len(set(maxima[~np.isnan(maxima)])) > 1:
            raise error(f"{names} cannot be one question: their maxima differ.", "Keep them apart.")
        maximum = float(np.fmax.reduce(maxima))
        questions.append(replace(report.questions[columns[0]], label=label, possible=maximum))

    def joined(matrix: np.ndarray) -> np.ndarray:
        parts = [np.fmax.reduce(matrix[:, columns], axis=1) for columns in groups.values()]
        return np.column_stack(parts) if parts else matrix[:, :0]

    return report.reshaped(questions, joined)


def infer_maxima(report: Report) -> tuple[Report, list[str], list[str]]:
    """Fill in missing maxima. Also gives the labels of those that nothing confirms, and notes.

    A maximum is the top mark, or 1 where nobody scored. It is confirmed if all such marks are 0 or 1,
    or if the maxima add up to the total that the file says was possible.
    """
    unknown = np.isnan(report.possible)
    if not unknown.any():
        return report, [], []
    top, total_possible = np.fmax.reduce(report.earned, axis=0), report.numbers(Role.TOTAL_POSSIBLE)
    maxima = np.where(unknown, np.where(top > 0, top, 1), report.possible)
    asked = ~np.isnan(report.earned)
    # Students may have drawn different questions, so the fullest attempts are each added up.
    fullest = (asked.sum(axis=1) == asked.sum(axis=1).max()) & ~np.isnan(total_possible)
    shortfall = total_possible[fullest] - asked[fullest] @ maxima
    adds_up = fullest.any() and (np.abs(shortfall) <= ROUNDING * len(maxima)).all()
    only_one_missing = unknown.sum() == 1 and fullest.any() and asked[fullest].all()
    if only_one_missing and not adds_up and np.ptp(shortfall) <= ROUNDING and shortfall[0] > 0:
        maxima[unknown] += shortfall[0]
        adds_up = True
    labels, marks = report.labels(unknown), report.only(unknown).earned
    subject = (
        "The file gives no maxima" if unknown.all() else f"The file gives no maximum for {listed(labels)}"
    )
    report = report.with_maxima(maxima)
    if adds_up:
        return report, [], [f"{subject}; those inferred from the marks add up to its total possible."]
    if not fullest.any() and ((marks == 0) | (marks == 1) | np.isnan(marks)).all():
        return report, [], [f"{subject}; the marks are all 0 or 1, so the maximum is inferred to be 1."]
    return report, labels, [f"{subject}, so each is inferred from the top mark. Please confirm them."]


def flag_unusual(report: Report) -> list[str]:
    """Notes on what is kept though it may surprise."""
    possible = report.possible
    top, bottom = np.fmax.reduce(report.earned, axis=0), np.fmin.reduce(report.earned, axis=0)
    flags = (
        ("Bonus questions, which count in the overall score and in no rating", possible == 0),
        ("Marks above the maximum are kept as extra credit", (possible > 0) & (top > possible + ROUNDING)),
        ("Negative marks are kept", bottom < 0),
        ("Nobody scored on", (top <= 0) & (possible > 0)),
        ("Nobody has a mark yet for", np.isnan(top)),
    )
    return [f"{flag}: {listed(report.labels(which))}." for flag, which in flags if which.any()]
