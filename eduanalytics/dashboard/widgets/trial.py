"""Trying other thresholds. A trial lives in the session, and is saved only when it is kept."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import refusals, session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.handles import SETTINGS, show_handles, take_moves
from eduanalytics.dashboard.widgets.student_table import show_students
from eduanalytics.reports.tables import csv_file
from eduanalytics.skills import Changes, Profile, Thresholds, compare_profiles
from eduanalytics.skills.thresholds import RULES
from eduanalytics.text.phrasing import listed


def thresholds_of(exam: Exam) -> Thresholds:
    """An exam's kept thresholds, with the settings being tried laid over them."""
    trial, kept = dict(_trial(exam)), exam.thresholds
    good, weak = trial.get("good", kept.good), trial.get("weak", kept.weak)
    # Another tab, or Undo, has put the other threshold in the way.
    if good <= weak:
        trial |= {"weak": max(good - 1, 0)} if "weak" in trial else {"good": min(weak + 1, 100)}
    return replace(kept, **trial)


def try_thresholds(exam: Exam, thresholds: Thresholds) -> None:
    """Try these in place of the kept ones. Call it from a callback."""
    trial, kept = _trial(exam), asdict(exam.thresholds)
    trial.clear()
    trial |= {name: value for name, value in asdict(thresholds).items() if value != kept[name]}


def show_controls(exam: Exam, now: Thresholds, profile: Profile | None) -> None:
    """The sidebar's controls, at `thresholds_of(exam)`, over the results that they cut."""
    # A handle that is back at its kept value is no longer being tried.
    try_thresholds(exam, now)
    with st.sidebar:
        if exam.parts:
            _choose_rule(exam, now)
        show_handles(now, profile, key=_key("handles", exam), on_move=partial(_trial, exam))
        more = st.expander("More rules", type="compact", key="more-rules", on_change="rerun")
        if more.open:
            with more:
                _more_rules(exam, now)


def show_changes(exam: Exam, tried: Thresholds, section: str | None) -> None:
    """Say what the trial changes, in a bar that stays in sight and moves nothing on the page.

    Keep applies to every section, so they are all counted.
    """
    if tried == exam.thresholds:
        return
    workspace, scope = session.workspace(), " In all sections:" if section else ""
    # The kept ratings are asked for last, so that the next trial never pushes them out of the cache.
    after, before = workspace.profile(exam, thresholds=tried), workspace.profile(exam)
    changes = session.cached(compare_profiles, before, after)
    with st.bottom, st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.container().markdown(
            f"**Not kept yet{escape(_what_is_tried(exam))}.**{scope} {escape(changes.describe())}"
        )
        if st.button("Who moves", disabled=not changes.moves):
            _list_changes(changes)
        rules = escape(exam.thresholds.describe())
        st.button("Reset", on_click=try_thresholds, args=(exam, exam.thresholds), help=rules)
        refusals.beside(st.button, "Keep", type="primary", on_click=_keep, args=(exam,))


def _what_is_tried(exam: Exam) -> str:
    """All that Keep would save, since the sidebar or More rules may be closed."""
    trial = _trial(exam)
    tried = [RULES[trial["rule"]][0].lower()] if "rule" in trial else []
    if "by_points" in trial:
        tried.append("counting points" if trial["by_points"] else "counting questions passed")
    tried += [f"{name.replace('_', ' ')} {trial[name]:g}%" for name in SETTINGS if name in trial]
    if "question_pass_marks" in trial:
        differing = trial["question_pass_marks"].items() ^ exam.thresholds.question_pass_marks.items()
        tried.append(f"the pass mark of {listed(sorted(dict(differing)), 2)}")
    return f": {', '.join(tried)}" if tried else ""


def _key(name: str, exam: Exam) -> str:
    return session.key(f"{name}-{exams.settings_owner(exam.id)}")


def _trial(exam: Exam) -> dict[str, Any]:
    """The settings being tried. A move can arrive with a click on Keep or Reset, whose callback runs first."""
    trial = st.session_state.setdefault(_key("trial", exam), {})
    trial |= take_moves(_key("handles", exam))
    return trial


def _show_value(key: str, value: Any) -> str:
    """Set a widget only when it differs, since setting it at every run would undo a quick second change."""
    if st.session_state.get(key) != value:
        st.session_state[key] = value
    return session.across_pages(key)


def _try_setting(exam: Exam, **settings: Any) -> None:
    try_thresholds(exam, replace(thresholds_of(exam), **settings))


def _choose_rule(exam: Exam, now: Thresholds) -> None:
    key = _show_value("rule", now.rule)
    st.selectbox(
        "Rule",
        RULES,
        format_func=lambda rule: RULES[rule][0],
        key=key,
        on_change=lambda: _try_setting(exam, rule=st.session_state[key]),
        help="\n".join(f"- **{name}.** {meaning}" for name, meaning in list(RULES.values())[1:]),
    )


def _more_rules(exam: Exam, now: Thresholds) -> None:
    key = _show_value("by-points", now.by_points)
    st.toggle(
        "Count points instead of questions passed",
        key=key,
        on_change=lambda: _try_setting(exam, by_points=st.session_state[key]),
    )
    if exam.parts:
        st.caption("A question that has its own pass mark in its exam keeps it here.")
        return
    estimate_key = _show_value("estimates", now.rule == "estimate")
    st.toggle(
        "Estimate levels instead of counting",
        key=estimate_key,
        on_change=lambda: _try_setting(exam, rule="estimate" if st.session_state[estimate_key] else "every"),
        help=RULES["estimate"][1],
    )
    if now.by_points:
        return
    question = st.selectbox("Give one question its own pass mark", exam.marks.earned.columns)
    mark_key = _show_value("question-pass-mark", round(now.pass_mark_of(question)))
    st.number_input(
        "Its pass mark, in percent",
        0,
        100,
        step=5,
        key=mark_key,
        on_change=_set_pass_mark,
        args=(exam, question, mark_key),
    )
    st.caption(escape(now.describe()))


def _set_pass_mark(exam: Exam, question: str, key: str) -> None:
    now = thresholds_of(exam)
    pass_marks = now.question_pass_marks | {question: st.session_state[key]}
    if pass_marks[question] == now.pass_mark:
        del pass_marks[question]
    _try_setting(exam, question_pass_marks=pass_marks)


def _keep(exam: Exam) -> None:
    tried = _trial(exam)

    def keep(course: Course) -> None:
        if not exam.parts:
            exams.load_exam(course, exam.id)
        exams.keep_thresholds(course, exam.id, replace(exams.kept_thresholds(course, exam.id), **tried))

    if session.change(f"Keep other thresholds for {exam.name}", keep):
        try_thresholds(exam, exam.thresholds)


@st.dialog("Who moves", width="large")
def _list_changes(changes: Changes) -> None:
    table = changes.table
    st.text(changes.describe())
    columns = {name: name.capitalize() for name in ("skill set", "before", "after")}
    show_students(table, columns, key="moves", alt="The ratings that change")
    headed = table.rename(columns=str.capitalize).rename(columns={"Id": "ID"})
    widgets.download("Download the list", partial(csv_file, headed), "changed ratings", "csv")
