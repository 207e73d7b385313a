"""Groups of students who share a weakness."""

import pandas as pd
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.table import show_table
from eduanalytics.reports.tables import csv_file
from eduanalytics.skills import form_groups
from eduanalytics.skills.decisions.structure import focus_names
from eduanalytics.text.phrasing import counted

_NEEDS_SHOWN, _ACROSS, _PER_PAGE, _LARGEST = 6, 3, 100, 50
_HEADINGS = {"group": "Group", "focus": "Work on", "name": "Name", "id": "ID", "section": "Section"}


def show_groups(classroom: Classroom) -> None:
    profile = classroom.profile
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    focus = focus_names(profile)
    skill_set = controls.selectbox(
        "Weak in",
        profile.labels,
        index=None,
        format_func=lambda label: focus(profile.labels.get_loc(label)),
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
        need = (
            f"is weak in {escape(skill_set)}" if skill_set else "has a next step with more than one question"
        )
        st.info(f"Nobody {need} at these thresholds, so there are no groups.", icon=":material/info:")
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
    if skill_set is None:
        _show_needs(groups, len(profile.marks.students))
    place, page = st.container(), widgets.pager(total, _PER_PAGE, key="groups-page")
    members = groups[groups["group"].between(page.start + 1, page.stop)].groupby("group")
    table = members[["focus", "section"] if apart else ["focus"]].first()
    table = table.assign(Students=members["name"].agg(list)).reset_index().rename(columns=_HEADINGS)
    with place:
        show_table(
            table, {name: name for name in table}, key="groups", alt="Each group's need and its students"
        )


def _show_needs(groups: pd.DataFrame, class_size: int) -> None:
    needs = groups.groupby(["skill_set", "focus"])["group"].agg(["size", "nunique"])
    needs = needs.sort_values("size", ascending=False, kind="stable")
    for position, ((skill_set, focus), students, count) in enumerate(needs.head(_NEEDS_SHOWN).itertuples()):
        if position % _ACROSS == 0:
            row = st.columns(_ACROSS)
        with row[position % _ACROSS].container(border=True, height="stretch", gap="xsmall"):
            st.progress(students / class_size, f"**{escape(focus)}**")
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.markdown(
                    f"{counted(students, 'student')} :gray[· {counted(count, 'group')}]", width="stretch"
                )
                widgets.study_link(skill_set, "Pack")
    if len(rest := needs.iloc[_NEEDS_SHOWN:]):
        st.caption(f"And {counted(rest['size'].sum(), 'student')} with {counted(len(rest), 'other need')}.")
