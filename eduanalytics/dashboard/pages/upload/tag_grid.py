"""Questions x skills as tick boxes, with each question's wording. tag_grid.js draws it.

Clicks can come faster than reruns, and only the latest message reaches Python. So each edit has a number,
the browser sends all that are not yet acknowledged, and they are saved in order.
"""

from typing import Any

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.upload.suggestions import Suggested
from eduanalytics.dashboard.runtime import session
from eduanalytics.text.phrasing import listed

_QUESTIONS_PER_PAGE = 40


def show_tag_grid(exam: Exam, skills: list[str], suggested: Suggested) -> None:
    """A page of the exam's questions against these skills and the suggested ones. Each edit is saved at once.

    A topic's name becomes a skill of the course when it is first ticked.
    """
    offered = [name for names in suggested.values() for name in names]
    titles = session.workspace().skill_titles(offered)
    real = {shown: name for name, shown in titles.items()}
    key = session.key(f"tags-{exam.id}")
    seen_key = f"{key}-seen"

    def save() -> None:
        seen = st.session_state.get(seen_key, 0)
        if edits := [edit for edit in st.session_state[key]["edits"] or () if edit["number"] > seen]:
            questions = listed(dict.fromkeys(edit["question"] for edit in edits), 3)
            what = "tags" if any("skill" in edit for edit in edits) else "wording"
            edits = [
                edit | {"skill": real.get(edit["skill"], "")} if "skill" in edit else edit for edit in edits
            ]
            session.change(f"Change the {what} of {questions} in {exam.name}", apply_edits, exam.id, edits)
            st.session_state[seen_key] = edits[-1]["number"]

    place = st.container()
    page = widgets.pager(len(exam.marks.possible), _QUESTIONS_PER_PAGE, key=f"tag-page-{exam.id}")
    data = {
        "skills": list(dict.fromkeys([*skills, *(titles[name] for name in offered)])),
        "rows": grid_rows(exam, page),
        "suggested": {question: [titles[name] for name in names] for question, names in suggested.items()},
        "seen": st.session_state.get(seen_key, 0),
    }
    with place:
        widgets.component(__file__)(key=key, data=data, on_edits_change=save)


def grid_rows(exam: Exam, page: slice) -> list[dict[str, Any]]:
    """What the browser is sent for each question. Wording that hides a name cannot be edited."""
    texts, saved = exam.texts, exams.load_exam(session.course(), exam.id).texts
    return [
        {
            "question": question,
            "text": texts.get(question, ""),
            "locked": texts.get(question) != saved.get(question),
            "tags": exam.tag_names.get(question, []),
        }
        for question in exam.marks.earned.columns[page]
    ]


def apply_edits(course: Course, exam_id: str, edits: list[dict[str, Any]]) -> None:
    """Each edit has a question, and either a skill with whether it is ticked, or a text."""
    for edit in edits:
        if "skill" in edit:
            exams.tag_question(course, exam_id, edit["question"], edit["skill"], edit["ticked"])
        else:
            exams.set_question_text(course, exam_id, edit["question"], edit["text"])
