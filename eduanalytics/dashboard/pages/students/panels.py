"""Each skill across the exams, as small panels on one scale."""

from typing import Any

import pandas as pd

from eduanalytics import charts
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.skills import History
from eduanalytics.text.phrasing import counted, percentage


def show_panels(history: History, skills: tuple[str, ...], student: str | None, *, key: str) -> None:
    widgets.component(__file__)(key=key, data=cached(panels_of, history, skills, student))


def panels_of(history: History, skills: tuple[str, ...], student: str | None) -> dict[str, Any]:
    """The line is the class. The dots are the student, if one is given, and else the class too.

    A line through a student's dots would draw one missed question as a plunge.
    """
    averages = history.skill_averages()
    own = history.of_student(student) if student else None
    panels = []
    for skill in skills:
        questions = history.questions.loc[skill]
        line = _points("Class", averages.loc[skill], questions)
        dots = line if own is None else _points("This student", own.loc[skill], questions)
        panels.append({"skill": skill, "line": line, "dots": dots})
    return {"exams": averages.columns.tolist(), "panels": panels, "grey": charts.NO_MARK if student else None}


def _points(who: str, percent: pd.Series, questions: pd.Series) -> list[dict[str, Any]]:
    exams = zip(percent.index.tolist(), percent.tolist(), questions[percent.index].tolist(), strict=True)
    return [
        {
            "exam": place,
            "percent": round(share, 1),
            "questions": asked,
            "about": f"{exam}. {who}: {percentage(share)} on {counted(asked, 'question')}",
        }
        for place, (exam, share, asked) in enumerate(exams)
        if pd.notna(share)
    ]
