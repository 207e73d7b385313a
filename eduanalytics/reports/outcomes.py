"""The outcomes report, for a department or an accreditor. It holds no student's name or marks."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd

from eduanalytics.reports.handout import render
from eduanalytics.reports.tables import workbook_file
from eduanalytics.text.phrasing import counted, listed, rounded


@dataclass(frozen=True, eq=False)
class Outcomes:
    """What the report says. Its tables are those of `assess_outcomes`.

    Attributes:
        standard: What it takes to meet an outcome, and what the results rest on.
        target: The percentage of the students who should meet each.
        statements, evidence: By outcome, its wording and what it was measured on.
        unassessed: The course's outcomes that these marks say nothing about.
        other, other_title: The same from another course, under these names, and what that is called.
    """

    title: str
    standard: str
    target: float
    table: pd.DataFrame
    statements: Mapping[str, str]
    evidence: Mapping[str, str]
    unassessed: tuple[str, ...] = ()
    other: pd.DataFrame | None = None
    other_title: str = ""

    def verdict(self, outcome: str) -> str:
        row = self.table.loc[outcome]
        is_close = row["low"] < self.target < row["high"]
        return ("Met" if row["percent"] >= self.target else "Not met") + (
            ", within the margin" if is_close else ""
        )

    def describe(self) -> str:
        met = int((self.table["percent"] >= self.target).sum())
        return (
            f"The target is that {self.target:g}% of the students meet an outcome. "
            f"The class reaches it in {met:,} of {counted(len(self.table), 'outcome')}."
        )


def describe_evidence(questions: tuple[str, ...], exam_of: Callable[[str], str]) -> str:
    """The questions by label or, where they come from several exams, counted by exam.

    >>> describe_evidence(("Q1", "Q2"), lambda question: "Final")
    '2 questions: Q1 and Q2'
    """
    exams = Counter(map(exam_of, questions))
    parts = questions if len(exams) == 1 else [f"{number} in {exam}" for exam, number in exams.items()]
    return f"{counted(len(questions), 'question')}: {listed(parts, 15)}"


def outcomes_page(outcomes: Outcomes) -> bytes:
    """A web page that opens offline and prints."""
    return render("outcomes.html", title=f"Learning outcomes: {outcomes.title}", outcomes=outcomes).encode()


def outcomes_table(outcomes: Outcomes) -> pd.DataFrame:
    """A row for each outcome, for a sheet."""
    names = pd.Series(index := [*outcomes.table.index, *outcomes.unassessed], index, str)
    about = {
        "Outcome": names,
        "Statement": names.map(outcomes.statements),
        "Evidence": names.map(outcomes.evidence).fillna("Not assessed"),
    }
    verdicts = {"Target %": outcomes.target, "Result": {o: outcomes.verdict(o) for o in outcomes.table.index}}
    parts = [pd.DataFrame(about), _figures(outcomes.table, ""), pd.DataFrame(verdicts, outcomes.table.index)]
    if outcomes.other is not None:
        parts.append(_figures(outcomes.other, f"{outcomes.other_title}: "))
    return pd.concat(parts, axis=1).loc[names.index]


def outcomes_workbook(outcomes: Outcomes) -> bytes:
    about = pd.DataFrame({outcomes.title: [outcomes.describe(), outcomes.standard]})
    return workbook_file({"Outcomes": outcomes_table(outcomes), "About": about})


def _figures(table: pd.DataFrame, prefix: str) -> pd.DataFrame:
    headings = {
        "students": "Students",
        "meet": "Meet it",
        "percent": "Share %",
        "low": "95% interval from",
        "high": "95% interval to",
    }
    return rounded(table[list(headings)], 1).rename(columns=headings).add_prefix(prefix)
