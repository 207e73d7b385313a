"""Naming a set of thresholds, and comparing two."""

import pandas as pd
import streamlit as st

from eduanalytics.course.records import scenarios
from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import refusals, session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets import trial
from eduanalytics.dashboard.widgets.classroom import Classroom
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.table import show_table
from eduanalytics.reports.tables import csv_file
from eduanalytics.skills import Changes, Thresholds, compare_profiles

_KEPT, _ON_SCREEN = "The kept thresholds", "The sliders as they are"
_MOST_MOVES = 200


def show_scenarios(classroom: Classroom) -> None:
    workspace, exam, now = session.workspace(), classroom.exam, classroom.profile.thresholds
    _offer_to_save(exam, now)
    saved, names = scenarios.scenarios_of(workspace.course, exam.id), workspace.scenario_names(exam)
    options = {_KEPT: exam.thresholds, _ON_SCREEN: now} | {
        shown: saved[name] for shown, name in names.items()
    }

    chosen = []
    for column, label, first in zip(st.columns(2), ("Compare", "With"), (0, len(options) - 1), strict=True):
        with column.container(border=True, height="stretch"):
            key = session.key(f"scenario-{label}-{exam.id}-{len(options)}", private=True)
            option = st.selectbox(label, options, first, key=key, persist_state="session")
            st.caption(escape(options[option].describe()))
            if option in names:
                _offer_actions(exam, names[option], options[option], label)
        chosen.append(workspace.profile(exam, section=classroom.section, thresholds=options[option]))
    if chosen[0].thresholds == chosen[1].thresholds:
        st.markdown("These two are the same. Move a slider in the sidebar to see whose ratings would change.")
    else:
        _show_changes(cached(compare_profiles, *chosen), classroom.title)


def _offer_to_save(exam: Exam, now: Thresholds) -> None:
    key = session.key("scenario-name", private=True)

    def save() -> None:
        name = st.session_state[key]
        if session.change(f"Save the scenario {name}", scenarios.save_scenario, exam.id, name, now):
            st.session_state[key] = ""

    with st.form("scenario", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "Save the sliders as a scenario",
            placeholder="A name, such as Strict",
            max_chars=60,
            key=key,
            width=360,
        )
        refusals.beside(st.form_submit_button, "Save scenario", on_click=save)


def _offer_actions(exam: Exam, name: str, thresholds: Thresholds, side: str) -> None:
    with st.container(horizontal=True):
        st.button(
            "Put on the sliders", key=f"try-{side}", on_click=trial.try_thresholds, args=(exam, thresholds)
        )
        sentence, key = f"Remove the scenario {name}", session.key(f"remove-{side}", name)
        widgets.action("Remove", sentence, scenarios.remove_scenario, exam.id, name, key=key, type="tertiary")


def _show_changes(changes: Changes, title: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(escape(changes.describe()), width="stretch")
        if not changes.moves:
            return
        widgets.download("List who moves", lambda: csv_file(changes.table), f"{title} changed ratings", "csv")
    moves = pd.DataFrame(changes.moves[:_MOST_MOVES]).set_axis(
        ["Skill set", "From", "To", "Students"], axis=1
    )
    show_table(
        moves, {name: name for name in moves}, key="moves", alt="The moves between ratings", height=300
    )
    if len(changes.moves) > _MOST_MOVES:
        st.caption(f"These are the largest {_MOST_MOVES} of {len(changes.moves):,} moves.")
