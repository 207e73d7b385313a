"""Settling which rows of the course's files are the same student."""

from collections import Counter

import streamlit as st

from eduanalytics.course.records import roster
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.student_table import show_students
from eduanalytics.errors import InputError
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace.roster import WhoIsWho

_QUESTIONS_PER_PAGE, _MOST_CANDIDATES, _MOST_OPTIONS = 5, 12, 500


def show_who_is_who() -> None:
    try:
        people = WhoIsWho(session.workspace())
    except InputError as error:
        st.info(escape(error), icon=":material/visibility_off:")
        return
    if people.students.empty:
        widgets.stop_with_advice(
            "This course has no students yet. They come with marks or answers.", "upload", "Add files"
        )
    if people.unsure:
        _ask(people)
    else:
        st.markdown(
            f"{counted(len(people.students), 'student')}, and nothing is in doubt. "
            ":gray[Files are matched by id, then by email, then by a name that only one student fits.]"
        )
    st.subheader("Listed twice, or two people taken for one?", anchor=False)
    _show_student(people)
    presence = people.presence()
    ticks = {heading: st.column_config.CheckboxColumn() for heading in presence}
    show_students(
        people.students.join(presence), ticks, key="roster", alt="Who is in which exam and question"
    )


def _ask(people: WhoIsWho) -> None:
    st.subheader(f"Not sure: {counted(len(people.unsure), 'student')}", anchor=False)
    st.markdown("Until you say who they are, their work is attached to nobody else's marks or sheet.")
    _offer_shortcuts(people.unsure)
    cards = st.container()
    for student in list(people.unsure)[widgets.pager(len(people.unsure), _QUESTIONS_PER_PAGE, key="unsure")]:
        candidates, name = people.unsure[student], people.students.at[student, "name"]
        with cards.container(border=True, gap="xsmall"):
            st.markdown(f"**Who is this?** {_glimpses(people, student)}")
            for candidate in candidates[:_MOST_CANDIDATES]:
                with _row(_glimpses(people, candidate)):
                    pair = [(candidate, student)]
                    widgets.action("This one", f"Say who {name} is", roster.join, pair, key=f"join-{pair}")
            with _row("None of these"):
                everyone = [student, *candidates]
                widgets.action(
                    "Someone else", f"Keep {name} apart", roster.keep_apart, everyone, key=f"apart-{everyone}"
                )


def _offer_shortcuts(unsure: dict[str, list[str]]) -> None:
    """For when two whole files look alike, as when both number their rows."""
    claims = Counter(candidate for candidates in unsure.values() for candidate in candidates)
    pairs = [(only[0], student) for student, only in unsure.items() if len(only) == 1 == claims[only[0]]]
    if len(pairs) > _QUESTIONS_PER_PAGE:
        count, everyone = counted(len(pairs), "pair"), [student for pair in pairs for student in pair]
        with _row(f"{len(pairs):,} of them have just one possible match."):
            widgets.action("Each is that student", f"Join {count} of students", roster.join, pairs)
            widgets.action(
                "Each is someone else", f"Keep {count} of students apart", roster.keep_apart, everyone
            )


def _show_student(people: WhoIsWho) -> None:
    student = _choose(people, "Student", "who", None)
    if student is None:
        return
    name, appearances = people.students.at[student, "name"], people.appearances(student)
    with st.container(border=True, gap="xsmall"):
        for source, appearance in appearances.items():
            with _row(escape(appearance)):
                if len(appearances) > 1:
                    sentence, key = f"Part {name} into two students", f"part-{student}-{source}"
                    widgets.action("This is someone else", sentence, roster.part, student, source, key=key)
    if other := _choose(people, "Is the same person as", f"same-as-{student}", student):
        with _row(_glimpses(people, other)):
            sentence = f"Join {name} and {people.students.at[other, 'name']}"
            widgets.action(
                "Join them", sentence, roster.join, [(student, other)], key=f"join-{student}-{other}"
            )


def _choose(people: WhoIsWho, label: str, key: str, apart_from: str | None) -> str | None:
    """One of the students or, given one, of those who could be them. A large class is searched on the server."""
    found = people.students.index if apart_from is None else people.joinable(apart_from)
    if found.empty:
        st.caption("Nobody else can be this student: everyone has work beside theirs in an exam or question.")
        return None
    row = st.container(horizontal=True, vertical_alignment="bottom")
    if len(found) > _MOST_OPTIONS:
        with row:
            query = widgets.search_box(label, f"Search all {len(found):,}", key=session.key(f"{key}-search"))
        found = found.intersection(people.find(query).index, sort=False)
    options = people.describe(found[:_MOST_OPTIONS])
    return row.selectbox(
        label,
        options,
        None,
        options.__getitem__,
        key=session.key(key),
        placeholder="Choose a student",
        width=480,
    )


def _glimpses(people: WhoIsWho, student: str) -> str:
    first, *others = people.appearances(student).values()
    return escape(first) + (f" :gray[and {len(others)} more]" if others else "")


def _row(text: str) -> st.delta_generator.DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    row.container().markdown(text)
    return row
