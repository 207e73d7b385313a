"""Adding answers from files or pasted text, after a look at where they go and what that would change."""

from dataclasses import replace
from itertools import count

import streamlit as st

from eduanalytics.answers import Answers, Question
from eduanalytics.course import Course
from eduanalytics.course.records import answers, feedback
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import destination
from eduanalytics.dashboard.widgets import adding, tray
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.readers.answers.sources import comes_alone, read_answers, read_pasted
from eduanalytics.readers.files import File
from eduanalytics.text.phrasing import counted, listed, shortened

# Fewer words than this on average, and it is a multiple-choice or numeric question.
_WRITTEN_WORDS = 3
_NEW = "A new question"
_MOST_LISTED, _LIST_HEIGHT = 4, 400


def show_answers(files: tuple[File, ...]) -> dict[str, str] | None:
    """Once they are added, the address at which their page shows them. Tables and zips take turns."""
    files = files[:1] if comes_alone(files[0]) else tuple(file for file in files if not comes_alone(file))
    pasted = files[0].content.decode() if files[0].name == tray.PASTED else ""
    course = destination.workspace().course
    labels = {setup.label for setup in answers.list_questions(course).values()}
    unused = next(label for number in count(1) if (label := f"Q{number}") not in labels)
    upload = adding.read(read_pasted if pasted else read_answers, pasted or files, label=unused)
    return None if upload is None else _offer(course, _chosen_questions(upload), files)


def _chosen_questions(upload: Answers) -> Answers:
    labels = [question.label for question in upload.questions]
    if len(labels) == 1:
        return upload
    written = [question.label for question in upload.questions if _is_written(question)]
    chosen = st.multiselect("Questions to add", labels, written or labels)
    if left_out := [label for label in labels if label not in chosen]:
        st.caption(escape(f"Left out: {listed(left_out)}. To add one, choose it above."))
    return replace(
        upload, questions=tuple(question for question in upload.questions if question.label in chosen)
    )


def _is_written(question: Question) -> bool:
    return sum(len(text.split()) for text in question.answers.values()) >= _WRITTEN_WORDS * question.answered


def _offer(course: Course, upload: Answers, files: tuple[File, ...]) -> dict[str, str] | None:
    name = adding.upload_name(files)
    guesses, boxes, chosen = answers.guess_targets(course, upload), [], {}
    # The button stays in reach, and the list opens where there is something to decide or to lose.
    is_folded = len(upload.questions) > _MOST_LISTED
    is_plain = all(guess.is_sure and guess.question_id is None for guess in guesses.values())
    listing = (
        st.expander(f"The {len(upload.questions):,} questions", not is_plain) if is_folded else st.container()
    )
    cards = listing.container(height=_LIST_HEIGHT if is_folded else "content", border=False)
    for question in upload.questions:
        boxes.append(box := cards.container(border=True, gap="xsmall"))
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
    is_unsettled = bool(doubts) or not all(chosen.values()) or not arrivals
    if st.button("Add these answers", type="primary", disabled=is_unsettled) and tray.add(
        files, sentence, add
    ):
        return {"question": added[0]}
    return None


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
