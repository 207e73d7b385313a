"""What can be set for a question: its wording, model answer and maximum, and how answers are segmented."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from eduanalytics.answers import Question
from eduanalytics.answers.grading.comments import read_points
from eduanalytics.answers.segmenting.segmentation import check_answers
from eduanalytics.course import Course
from eduanalytics.course.records import answers
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.desk import Desk
from eduanalytics.dashboard.pages.answers.reading import show_answers
from eduanalytics.dashboard.runtime import refusals
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.text.phrasing import counted

_METHOD_NAMES = {"cohesion": "By point", "keywords": "By keywords", "sentences": "By sentence"}


def show_question(desk: Desk) -> None:
    question = desk.question
    facts = [counted(len(question.answers) - desk.blanks, "answer")]
    if desk.blanks:
        facts.append(f"{desk.blanks:,} blank")
    if question.possible:
        facts.append(f"out of {question.possible:g}")
    label, text = escape(desk.shown.label), escape(desk.shown.text)
    st.markdown(f"**{label}** {text} &nbsp; :gray[{' · '.join(facts)}]", width="stretch")


def offer_editing(desk: Desk) -> None:
    if st.sidebar.button("Edit question", icon=":material/edit:", width="stretch"):
        edit_question(desk)
    # An older course may hold more than can be analysed. The button above can still remove it.
    check_answers(desk.question.answers.values(), desk.shown.label)


def show_method(desk: Desk) -> None:
    """How answers are cut and marked, above the answers. All that is set is saved with the question."""

    def set_keywords(keywords: tuple[str, ...] | None) -> None:
        desk.change("Change the keywords of", answers.edit_question, keywords=keywords)

    shown = [word for word in desk.keywords if desk.text(word) == word]
    hidden = [word for word in desk.keywords if word not in shown]
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        widgets.field(
            st.selectbox,
            "Segments",
            desk.shown.method,
            lambda method: desk.change("Change the segments of", answers.edit_question, method=method),
            name=f"method-{desk.id}",
            options=_METHOD_NAMES,
            width=220,
            format_func=_METHOD_NAMES.__getitem__,
            help="**By point** learns from this class's answers where one point ends. **By keywords** starts a "
            "segment at each new keyword. **By sentence** cuts finest. Feedback stays where it was given.",
        )
    with row.popover("Keywords", icon=":material/key:"):
        widgets.field(
            st.multiselect,
            "Marked in every answer",
            shown,
            lambda words: set_keywords((*words, *hidden)),
            name=f"keywords-{desk.id}",
            options=shown,
            accept_new_options=True,
            placeholder="Type a word",
            width=380,
        )
        label = "Use the class's ten commonest words"
        refusals.beside(
            st.button, label, disabled=desk.shown.keywords is None, on_click=set_keywords, args=(None,)
        )
    show_answers(desk)


@st.dialog("Edit question", width="medium")
def edit_question(desk: Desk) -> None:
    question = desk.question
    if not widgets.can_edit(question.label, question.text, question.model_answer):
        return

    def box(control: Callable[..., str], label: str, saved: str, **options: Any) -> str:
        return control(label, saved, key=desk.key(f"question-{label}", saved, private=True), **options)

    with st.form("answers-question-form", border=False):
        with st.container(horizontal=True):
            label = box(st.text_input, "Label", question.label, help="As in the exam's marks, such as Q28.")
            possible = box(st.text_input, "Out of", f"{question.possible:g}" if question.possible else "")
        text = box(st.text_area, "Wording", question.text, height=80)
        hint = "One sentence or line for each point"
        model = box(st.text_area, "Model answer", question.model_answer, height=170, placeholder=hint)
        if st.form_submit_button("Save", type="primary") and desk.change(
            "Edit", _save, question, possible, label=label, text=text.strip(), model_answer=model.strip()
        ):
            st.rerun()
    remove = st.button(
        "Remove this question, with its answers and feedback", icon=":material/delete:", type="tertiary"
    )
    if remove and desk.change("Remove the written question", answers.remove_question):
        st.rerun()


def _save(course: Course, question_id: str, shown: Question, out_of: str, **texts: str) -> None:
    typed = texts | {"possible": abs(read_points(out_of)) or None}
    edited = {name: value for name, value in typed.items() if value != getattr(shown, name)}
    answers.edit_question(course, question_id, **edited)
