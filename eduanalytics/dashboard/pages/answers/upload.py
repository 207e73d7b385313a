"""Adding answers from files or pasted text, after a look at where they go and what that would change."""

from dataclasses import replace
from itertools import count

import streamlit as st

from eduanalytics.answers import Answers, Question
from eduanalytics.course import Course
from eduanalytics.course.records import answers, feedback
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import destination
from eduanalytics.dashboard.widgets import adding
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.readers.answers.sources import read_answers, read_pasted
from eduanalytics.text.phrasing import counted, listed, shortened

# Fewer words than this on average, and it is a multiple-choice or numeric question.
_WRITTEN_WORDS = 3
_NEW = "A new question"


def show_upload() -> None:
    files, pasted = adding.ask(
        "An export from Moodle, Canvas, Blackboard or Forms, a spreadsheet, or students' files, loose or zipped",
        "Cells from a spreadsheet, or answers with a blank line between them",
    )
    if not (files or pasted):
        return
    course = destination.workspace().course
    labels = {setup.label for setup in answers.list_questions(course).values()}
    unused = next(label for number in count(1) if (label := f"Q{number}") not in labels)
    if upload := adding.read(read_answers if files else read_pasted, files or pasted, label=unused):
        _offer(course, _chosen_questions(upload), adding.upload_name(files or pasted))


def _chosen_questions(upload: Answers) -> Answers:
    labels = [question.label for question in upload.questions]
    if len(labels) == 1:
        return upload
    written = [question.label for question in upload.questions if _is_written(question)]
    chosen = st.multiselect("Questions to add", labels, written or labels)
    return replace(
        upload, questions=tuple(question for question in upload.questions if question.label in chosen)
    )


def _is_written(question: Question) -> bool:
    return sum(len(text.split()) for text in question.answers.values()) >= _WRITTEN_WORDS * question.answered


def _offer(course: Course, upload: Answers, name: str) -> None:
    guesses, boxes, chosen = answers.guess_targets(course, upload), [], {}
    for question in upload.questions:
        boxes.append(box := st.container(border=True, gap="xsmall"))
        with box:
            chosen[question.label] = _choose_target(course, question, guesses[question.label], name)
    targets = {label: None if target == _NEW else target for label, target in chosen.items()}
    name = f"{name}-students-{list(targets.values())}"
    replies = widgets.replies(name)
    arrivals = answers.plan_upload(course, upload, targets, replies)
    for box, target, arrival in zip(boxes, chosen.values(), arrivals, strict=True):
        if target and not arrival.doubts:
            box.markdown(escape(_effects(course, arrival)))
    widgets.ask_doubts(doubts := [doubt for arrival in arrivals for doubt in arrival.doubts], name=name)
    if upload.notes:
        st.caption(escape(" ".join(upload.notes)))
    added: list[str] = []

    def add(course: Course) -> None:
        added.extend(answers.add_answers(course, upload, targets, replies))

    sentence = f"Add the answers to {listed((arrival.question.label for arrival in arrivals), most=3)}"
    if adding.confirm(
        "Add these answers", sentence, add, disabled=bool(doubts) or not all(chosen.values()) or not arrivals
    ):
        st.query_params["question"] = added[0]
        st.rerun()


def _choose_target(course: Course, question: Question, guess: answers.Guess, name: str) -> str | None:
    """A saved question's id or `_NEW`. Where the guess is unsure, nothing is chosen for her."""
    st.markdown(f"**{escape(question.label)}** {escape(shortened(question.text, 160))}")
    st.caption(escape(f"First answer: {shortened(next(filter(None, question.answers.values()), ''), 110)}"))
    saved = answers.list_questions(course)
    places = {_NEW: _NEW} | {
        key: f"{setup.label} {shortened(setup.text, 70)}" for key, setup in saved.items()
    }
    if not saved:
        return _NEW
    return st.selectbox(
        "Goes to"
        if guess.is_sure
        else escape(f"Is this the saved {saved[guess.question_id or ''].label}, or a new question?"),
        places,
        list(places).index(guess.question_id or _NEW) if guess.is_sure else None,
        places.__getitem__,
        key=f"{name}-{question.label}",
    )


def _effects(course: Course, arrival: answers.Arrival) -> str:
    def named(students: list[str]) -> str:
        return listed(arrival.students.at[student, "name"] or student for student in students)

    if arrival.question_id is None:
        return f"{counted(len(arrival.added), 'answer')}."
    grading = feedback.load_grading(course, arrival.question_id)
    graded = grading.current | grading.graded
    effects = {
        "Added": arrival.added,
        "Changed": [student for student in arrival.changed if student not in graded],
        "Changed after grading, so their feedback moves to Review": [
            s for s in arrival.changed if s in graded
        ],
    }
    return (
        " ".join(f"{what}: {named(who)}." for what, who in effects.items() if who)
        or "No answer would change."
    )
