"""What can be set for a question: its wording, model answer and maximum, and how answers are segmented."""

import streamlit as st

from eduanalytics.course.records import answers
from eduanalytics.dashboard.pages.answers.desk import Desk
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.text.phrasing import counted

_METHOD_NAMES = {"cohesion": "By point", "keywords": "By keywords", "sentences": "By sentence"}


def show_question(desk: Desk) -> None:
    question = desk.question
    facts = [counted(question.answered, "answer")]
    if blank := len(question.answers) - question.answered:
        facts.append(f"{blank:,} blank")
    if question.possible:
        facts.append(f"out of {question.possible:g}")
    label, text = escape(desk.mask.text(question.label)), escape(desk.mask.text(question.text))
    st.markdown(f"**{label}** {text} &nbsp; :gray[{' · '.join(facts)}]", width="stretch")


def choose_settings(desk: Desk) -> None:
    """The sidebar's controls under the question. All that they set is saved with it."""
    if st.sidebar.button("Edit question", icon=":material/edit:", width="stretch"):
        edit_question(desk)
    # What is saved is part of each key, so a control follows a change made in another tab.
    method_key = desk.key(f"method-{desk.setup.method}")
    st.session_state[method_key] = desk.setup.method
    st.sidebar.selectbox(
        "Segments",
        _METHOD_NAMES,
        format_func=_METHOD_NAMES.__getitem__,
        key=method_key,
        on_change=lambda: desk.on_change(answers.set_method, st.session_state[method_key]),
        help="**By point** learns from this class's answers where one point ends. **By keywords** starts a "
        "segment at each new keyword. **By sentence** cuts finest. Feedback stays where it was given.",
    )
    shown = [word for word in desk.keywords if desk.mask.text(word) == word]
    hidden = [word for word in desk.keywords if word not in shown]
    keywords_key = desk.key("keywords", private=True)
    st.session_state[keywords_key] = shown
    with st.sidebar.popover("Keywords", icon=":material/key:", width="stretch"):
        st.multiselect(
            "Marked in every answer",
            shown,
            accept_new_options=True,
            placeholder="Type a word",
            key=keywords_key,
            on_change=lambda: desk.on_change(
                answers.set_keywords, (*st.session_state[keywords_key], *hidden)
            ),
            width=380,
        )
        st.button(
            "Use the class's ten commonest words",
            disabled=desk.setup.keywords is None,
            on_click=desk.on_change,
            args=(answers.set_keywords, None),
        )


@st.dialog("Edit question", width="medium")
def edit_question(desk: Desk) -> None:
    setup = desk.setup
    if any(desk.mask.text(text) != text for text in (setup.label, setup.text, setup.model_answer)):
        st.info("This question names a student. Switch projector mode off to edit it.")
        return
    with st.form("answers-question-form", border=False):
        with st.container(horizontal=True):
            label = st.text_input("Label", setup.label, help="As in the exam's marks, such as Q28.")
            possible = st.number_input("Out of", 0.0, value=setup.possible, step=1.0, format="%g")
        text = st.text_area("Wording", setup.text, height=80)
        model_answer = st.text_area(
            "Model answer", setup.model_answer, height=170, placeholder="One sentence or line for each point"
        )
        if st.form_submit_button("Save", type="primary") and desk.save(
            answers.describe_question, label, text, model_answer, possible
        ):
            st.rerun()
    with st.expander("Remove this question"):
        st.write("Its answers, comments and feedback are deleted. This cannot be undone.")
        if st.button("Remove for good", icon=":material/delete:") and desk.save(answers.remove_question):
            st.rerun()
