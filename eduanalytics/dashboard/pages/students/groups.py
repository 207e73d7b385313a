"""Groups of students who share a weakness."""

import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.reports.tables import csv_file
from eduanalytics.skills import form_groups
from eduanalytics.text.phrasing import counted

_ACROSS, _PER_PAGE, _LARGEST = 4, 24, 50
_HEADINGS = {"group": "Group", "skill_set": "Weak in", "name": "Name", "id": "ID", "section": "Section"}


def show_groups(classroom: Classroom) -> None:
    profile = classroom.profile
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    skill_set = controls.selectbox(
        "Weak in",
        profile.labels,
        index=None,
        placeholder="Each student's own next step",
        key=session.key("group-skill-set"),
        persist_state="session",
    )
    size = controls.number_input(
        "Largest group", 2, _LARGEST, 4, key=session.key("group-size"), persist_state="session", width=140
    )
    apart = len(profile.marks.sections) > 1 and controls.toggle(
        "Keep sections apart", True, key=session.key("group-sections"), persist_state="session"
    )
    groups = cached(form_groups, profile, size, skill_set, apart)
    if groups.empty:
        what = escape(skill_set) if skill_set else "a skill set with more than one question"
        st.info(
            f"Nobody is weak in {what} at these thresholds, so there are no groups.", icon=":material/info:"
        )
        return
    with controls:
        widgets.download(
            "Download",
            lambda: csv_file(groups[list(_HEADINGS)].rename(columns=_HEADINGS)),
            f"{classroom.title} groups",
            "csv",
        )

    total, others = int(groups["group"].iloc[-1]), len(profile.marks.students) - len(groups)
    st.markdown(
        f"{counted(len(groups), 'student')} in {counted(total, 'group')}. :gray[Not in a group: {others:,}.]"
    )
    cards = st.container()
    page = widgets.pager(total, _PER_PAGE, key="groups-page")
    shown = groups[groups["group"].between(page.start + 1, page.stop)]
    for position, (number, members) in enumerate(shown.groupby("group")):
        if position % _ACROSS == 0:
            row = cards.columns(_ACROSS)
        row[position % _ACROSS].container(border=True, height="stretch").markdown(
            _card(number, members, apart)
        )


def _card(number: int, members: pd.DataFrame, with_section: bool) -> str:
    first = members.iloc[0]
    section = f" · {escape(first['section'])}" if with_section and first["section"] else ""
    lines = [
        f":gray[Group {number}{section}]",
        f"**{escape(first['skill_set'])}**",
        *map(escape, members["name"]),
    ]
    return "  \n".join(lines)
