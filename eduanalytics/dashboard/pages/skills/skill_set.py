"""One skill set: who has which rating, its questions, and how its counts move with a threshold."""

import pandas as pd
import streamlit as st

from eduanalytics.charts import shorten
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.skills.downloads import offer_paper_table
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.table import PERCENT, show_table
from eduanalytics.skills import Profile, threshold_curve
from eduanalytics.skills.evidence import skill_set_questions, skill_set_students
from eduanalytics.skills.figures import RATING_SYMBOLS, curve_figure
from eduanalytics.skills.ratings import RATING_NAMES
from eduanalytics.skills.what_if import Setting
from eduanalytics.text.phrasing import counted, percentage

_TABLE_HEIGHT = 300
_LISTED_QUESTIONS = 50
# On a small screen, the list of skill sets cuts off a longer name.
_LETTERS_IN_THE_LIST = 24
_SETTINGS: dict[Setting, str] = {"good": "Good", "weak": "Weak", "pass_mark": "Pass mark"}


def show_skill_set(profile: Profile, skill_set: str, title: str) -> None:
    counts = profile.counts.loc[skill_set]
    # A line each, or the panel would jump in a drag as the counts gain and lose digits.
    lines = [
        f"{RATING_SYMBOLS[code]}&nbsp;**{counts[RATING_NAMES[code]]:,}**&nbsp;{RATING_NAMES[code]}"
        for code in (1, 2, 3, 0)
        if code or counts["no mark"]
    ]
    questions = counted(len(profile.questions(skill_set)), "question")
    name = [f"**{escape(skill_set)}**"] if len(skill_set) > _LETTERS_IN_THE_LIST else []
    st.markdown("  \n".join([*name, *lines, f":gray[On {questions}]"]))

    view = widgets.views(
        ("Questions", "Students", "Method"), key="skill-set-view", aliases={"Threshold curve": "Method"}
    )
    if view == "Questions":
        _show_questions(profile, skill_set)
    elif view == "Students":
        _show_students(profile, skill_set)
    else:
        _show_curve(profile, skill_set)
        offer_paper_table(profile, title)
    widgets.study_link(skill_set, "What to read and practise for this")


def _show_questions(profile: Profile, skill_set: str) -> None:
    table = cached(skill_set_questions, profile, skill_set, depends_on=(profile.tally, skill_set))
    shown = table.head(_LISTED_QUESTIONS)
    rows = {
        "Question": [
            f"{label}: {shorten(text, 200)}" if text else label for label, text in shown["text"].items()
        ],
        "Points earned" if profile.thresholds.by_points else "Passed": shown["percent"]
        .map(percentage, na_action="ignore")
        .tolist(),
    }
    widgets.text_table(
        pd.DataFrame(rows), height=_TABLE_HEIGHT if len(shown) > (3 if any(shown["text"]) else 7) else None
    )
    if len(table) > len(shown):
        st.caption(f"The first {len(shown)}. Download the ratings for the whole list.")


def _show_students(profile: Profile, skill_set: str) -> None:
    rating = st.radio(
        "Students who are",
        ("weak", "average", "good"),
        horizontal=True,
        key=session.key("listed-rating"),
        persist_state="session",
    )
    students = cached(skill_set_students, profile, skill_set, rating)
    show_table(
        students,
        {
            "name": "Student",
            "percent": st.column_config.NumberColumn("Share", format=PERCENT),
            "firm": "Firm",
        },
        key="rated-students",
        alt=f"The students who are {rating}",
        height=_TABLE_HEIGHT - 30,
    )


def _show_curve(profile: Profile, skill_set: str) -> None:
    setting = st.radio(
        "If this threshold moved",
        [setting for setting in _SETTINGS if not (setting == "pass_mark" and profile.tally.likely)],
        format_func=_SETTINGS.__getitem__,
        horizontal=True,
        key=session.key("curve"),
        persist_state="session",
    )
    curve = cached(threshold_curve, profile, skill_set, setting)
    figure = curve_figure(curve, getattr(profile.thresholds, setting), f"{_SETTINGS[setting]} threshold")
    widgets.chart(
        figure, alt="The number of students with each rating, at each value of the threshold", key="curve"
    )
