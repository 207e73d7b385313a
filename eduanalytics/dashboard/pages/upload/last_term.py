"""The tags that an earlier term left waiting."""

import streamlit as st

from eduanalytics.course.records import waiting
from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape


def offer_last_terms_tags(exam: Exam) -> None:
    course, mask = session.course(), session.workspace().mask
    if taken := course.get(waiting.WAITING, key=course.get(waiting.TAKEN_FROM, owner=exam.id) or ""):
        name = escape(mask.title(taken.name, "Exam"))
        st.caption(
            f"The tags began as those of last term's {name}. Check them if the questions have changed."
        )
    if exam.is_tagged or not (found := waiting.candidates(course, exam)):
        return
    names = dict(zip(found, mask.titles([old.name for old in found.values()], "Exam"), strict=True))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = session.key("last-term", exam.id, private=True)
        chosen = st.selectbox(
            "Is it one of last term's exams?", names, format_func=names.__getitem__, key=key, width=300
        )
        sentence = f"Tag {exam.name} as last term's {names[chosen]}"
        widgets.action("Use its tags", sentence, waiting.take, exam.id, chosen)
