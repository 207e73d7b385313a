"""A follow-up quiz: whom it is for, its questions, and its files."""

import secrets
from dataclasses import replace
from functools import partial

import streamlit as st

from eduanalytics.course.records.quizzes import load_quizzes, remove_quiz, save_quiz
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.study.editing import offer_edits
from eduanalytics.dashboard.runtime import refusals, session
from eduanalytics.dashboard.widgets.classroom import Classroom, choose_classroom
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.problem import problem_markdown
from eduanalytics.errors import InputError
from eduanalytics.reports.quiz import quiz_moodle, quiz_qti
from eduanalytics.reports.quiz_paper import quiz_word
from eduanalytics.skills import form_groups
from eduanalytics.skills.lattice import skills_in_label
from eduanalytics.study import Materials, Quiz, QuizQuestion, weak_skills
from eduanalytics.study.quiz import MOST_QUESTIONS, QUESTIONS, SKILLS
from eduanalytics.text.phrasing import counted, listed
from eduanalytics.workspace import quizzes

_NEW, _GROUP_SIZE = "", 4
_FILES = (
    ("Word, with a key", quiz_word, "docx", "To print. The key is on a sheet of its own."),
    (
        "Moodle XML",
        quiz_moodle,
        "xml",
        "Import it into the question bank, and add its questions to a quiz in order.",
    ),
    ("QTI for Canvas", quiz_qti, "zip", "Settings, Import Course Content, QTI .zip file."),
)


def show_quiz(materials: Materials) -> None:
    workspace, saved = session.workspace(), load_quizzes(session.course())
    if not (materials.problems or saved):
        widgets.stop_with_advice(
            "With a problem bank, this draws a quiz on the skills that students are weak in.",
            "topics",
            "Add problems",
        )
    row, chosen = st.container(horizontal=True, vertical_alignment="bottom"), _NEW
    if saved:
        titles = workspace.mask.titles([quiz.title for quiz in saved.values()], "Quiz")
        names = dict(zip(saved, titles, strict=True)) | {_NEW: "A new quiz…"}
        # It starts afresh, at the latest quiz, whenever one is added or removed.
        key = session.key("quiz", *names.items())
        chosen = row.selectbox(
            "Quiz", names, len(saved) - 1, names.__getitem__, key=key, persist_state="session"
        )
    if chosen == _NEW:
        _offer_drawing(materials, choose_classroom(), len(saved))
        return
    quiz, shown = saved[chosen], quizzes.shown(workspace, saved[chosen])
    with row:
        with st.popover("Download", icon=":material/download:", type="primary", disabled=not quiz.questions):
            for label, write, extension, advice in _FILES:
                widgets.download(label, partial(write, shown), shown.title, extension)
                st.caption(advice)
        _offer_renaming(chosen, quiz)
        widgets.action(
            "Delete", f"Delete the quiz {quiz.title}", remove_quiz, chosen, icon=":material/delete:"
        )
    skills = [skill for question in shown.questions for skill in question.skills]
    balance = listed([f"{skill} ({skills.count(skill)})" for skill in dict.fromkeys(skills)], 8)
    st.markdown(
        f"**{counted(len(quiz.questions), 'question')}**{' on ' + escape(balance) if skills else ''}. "
        ":gray[Keep this title in your own system, and its marks will be tagged as you add them.]"
    )
    if unanswered := sum(not question.answer for question in quiz.questions):
        st.caption(
            f"The bank has no answer to {counted(unanswered, 'question')}. Edit one to add it to the key."
        )
    _show_questions(chosen, quiz, shown)


def _offer_drawing(materials: Materials, classroom: Classroom, existing: int) -> None:
    workspace, profile = session.workspace(), classroom.profile
    real = {title: name for name, title in workspace.skill_titles().items()}
    groups = session.cached(form_groups, profile, _GROUP_SIZE, None, False) if profile.is_rated else None
    needs = {} if groups is None else dict(groups.groupby("focus", sort=False).groups)
    everyone = f"All of {classroom.section}" if classroom.section else "The whole class"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        need = st.selectbox(
            "For",
            ["", *needs],
            format_func=lambda need: f"Groups working on {need} ({len(needs[need])})" if need else everyone,
            key=session.key("quiz-for", *needs),
            width=320,
        )
        weak = weak_skills(profile, list(needs[need]) if need else None) if profile.is_rated else {}
        first, passed_over = _first_in_bank(
            materials, [*(skills_in_label(need) if need else ()), *weak], real
        )
        skills = st.multiselect(
            "Skills", real, first, key=session.key("quiz-skills", *first), select_all=False, wrap=True
        )
        size = st.number_input(
            "Questions", 1, MOST_QUESTIONS, QUESTIONS, key=session.key("quiz-size"), width=130
        )
    if first:
        st.caption(
            "These are their weakest skills, and each gets an equal share. Choose an exam or a section in the sidebar."
        )
    if passed_over:
        st.info(
            escape(f"They are weak in {listed(passed_over, 8)}, on which the bank has no problem."),
            icon=":material/info:",
        )
    elif not first:
        st.caption("No skill is weak at these thresholds. Choose any.")
    title = f"Follow-up to {classroom.title}{f' on {need}' if need else ''}"

    def draw() -> None:
        try:
            quiz = quizzes.draw(session.workspace(), [real[skill] for skill in skills], size, title)
        except InputError as error:
            session.show_error(error)
            return
        drawn = {skill for question in quiz.questions for skill in question.skills}
        if lacking := [skill for skill in skills if real[skill] not in drawn and size >= len(skills)]:
            st.toast(escape(f"The bank has no new problem on {listed(lacking)}."), icon=":material/info:")
        elif len(quiz.questions) < size:
            st.toast(
                f"The bank has only {counted(len(quiz.questions), 'new problem')}.", icon=":material/info:"
            )
        session.change(f"Draw the quiz {title}", save_quiz, secrets.token_hex(4), quiz)

    key = session.key("draw-quiz", existing)
    refusals.beside(
        st.button,
        "Draw the quiz",
        type="primary",
        icon=":material/quiz:",
        disabled=not skills,
        on_click=draw,
        key=key,
    )


def _first_in_bank(
    materials: Materials, titles: list[str], real: dict[str, str]
) -> tuple[list[str], list[str]]:
    """The first few skills that the bank has problems on, and those passed over on the way."""
    first: list[str] = []
    passed_over: list[str] = []
    for title in dict.fromkeys(titles):
        if len(first) < SKILLS:
            (first if materials.practice_on(real[title]).any() else passed_over).append(title)
    return first, passed_over


def _show_questions(quiz_id: str, quiz: Quiz, shown: Quiz) -> None:
    practised = quizzes.practised(session.workspace())
    turned_down = st.session_state.setdefault(session.key(f"turned-down-{quiz_id}"), [])

    def save(verb: str, questions: list[QuizQuestion]) -> None:
        turned_down.extend(each.text for each in quiz.questions if each not in questions)
        edited = replace(quiz, questions=tuple(questions))
        session.change(f"{verb} a question in {quiz.title}", save_quiz, quiz_id, edited)

    def spare(skills: tuple[str, ...]) -> list[QuizQuestion]:
        return [
            each for skill in skills for each in quizzes.spare(session.workspace(), quiz, skill, turned_down)
        ]

    for position, question in enumerate(shown.questions):
        with st.container(border=True, gap=None):
            st.markdown(f"**{position + 1}.** {problem_markdown(question.text)}")
            if question.answer:
                st.caption("Answer: " + problem_markdown(question.answer))
            with st.container(horizontal=True, vertical_alignment="center"):
                is_practised = quiz.questions[position].text in practised
                source = question.source and f"Problem {question.source}"
                by_hand = "You mark this one" * (not (question.choices or question.number))
                facts = (" + ".join(question.skills), source, "Also in a study pack" * is_practised, by_hand)
                st.caption(escape(" · ".join(filter(None, facts))), width="stretch")
                _offer_rewording(quiz_id, quiz, position)
                offer_edits(
                    quiz.questions, position, quiz_id, save, partial(spare, quiz.questions[position].skills)
                )

    key = session.key(f"add-{quiz_id}", len(quiz.questions))
    is_full = len(quiz.questions) >= MOST_QUESTIONS
    if (
        menu := st.popover(
            "Add a question", icon=":material/add:", key=key, on_change="rerun", disabled=is_full
        )
    ).open:
        with menu, st.container(width=560):
            titles = session.workspace().skill_titles()
            skill = st.selectbox("On", titles, format_func=titles.__getitem__)
            if not (found := spare((skill,))):
                st.caption("The bank has no other problem on this.")
            for each in found:
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    st.markdown(problem_markdown(session.workspace().mask.text(each.text)), width="stretch")
                    refusals.beside(
                        st.button,
                        "Add",
                        key=session.key(key, each),
                        on_click=save,
                        args=("Add", [*quiz.questions, each]),
                    )


def _offer_rewording(quiz_id: str, quiz: Quiz, position: int) -> None:
    question, name = quiz.questions[position], f"reword-{quiz_id}-{position}"

    def save(field: str, text: str) -> None:
        questions = list(quiz.questions)
        questions[position] = replace(question, **{field: text.strip()})  # type: ignore[arg-type]
        edited = replace(quiz, questions=tuple(questions))
        session.change(f"Edit question {position + 1} of {quiz.title}", save_quiz, quiz_id, edited)

    menu = widgets.editor_popover(":small[Edit]", name, type="tertiary")
    if menu.open:
        with menu, st.container(width=560):
            if widgets.can_edit(question.text, question.answer):
                for label, field in (("Question", "text"), ("Answer", "answer")):
                    value = getattr(question, field)
                    widgets.field(st.text_area, label, value, partial(save, field), name=f"{name}-{field}")
                st.caption(
                    "For multiple choice, put each option on a line (A. …, B. …) and answer with its letter. "
                    "True, False, a number and 2.5 ± 0.1 are also marked by your system."
                )


def _offer_renaming(quiz_id: str, quiz: Quiz) -> None:
    def rename(title: str) -> None:
        session.change(f"Rename the quiz {quiz.title}", save_quiz, quiz_id, replace(quiz, title=title))

    with widgets.editor_popover("Rename", "quiz-title"):
        if widgets.can_edit(quiz.title):
            widgets.field(st.text_input, "Title", quiz.title, rename, name=f"quiz-title-{quiz_id}", width=360)
