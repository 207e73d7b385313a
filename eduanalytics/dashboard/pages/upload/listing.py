"""A line for each dropped file: what it is, which she can correct, and where it goes."""

from collections import defaultdict
from copy import copy
from functools import partial

import streamlit as st

from eduanalytics.course.records.exams import ALL_EVIDENCE_NAME
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.upload import routing
from eduanalytics.dashboard.runtime import refusals, session
from eduanalytics.dashboard.widgets import tray
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.tray import Dropped
from eduanalytics.readers.purposes import Purpose
from eduanalytics.text.phrasing import counted, shortened

# More files than this that are alike share a line.
_MOST_LISTED = 5
_LINES_PER_PAGE = 10
_PLACES = {
    Purpose.MARKS: "an exam",
    Purpose.SKILLS: "an exam's tags",
    Purpose.PAPER: "an exam's wording",
    Purpose.OUTCOMES: "the course's skills",
    Purpose.ANSWERS: "Answers",
    Purpose.PROBLEMS: "Topics",
    Purpose.READINGS: "Summaries",
    Purpose.GOALS: "Summaries",
    Purpose.COURSE: "your courses",
}
_OF_EXAM = {
    Purpose.MARKS: "the marks of {}",
    Purpose.SKILLS: "the tags of {}",
    Purpose.PAPER: "the wording of {}",
}


def show_listing() -> None:
    if not (lines := _lines()):
        return
    steps = tray.reversible()
    is_waiting = any(one.is_open for one in tray.current().files)
    with st.container(border=True, gap="xsmall", key=tray.WAITING_MARK if is_waiting else None):
        place = st.container(gap="xsmall")
        for files in lines[widgets.pager(len(lines), _LINES_PER_PAGE, key="dropped-page")]:
            with place:
                _show_line(files, can_correct=all(one.step in (None, *steps) for one in files))
        if sum(one.exam_id == one.id for one in tray.current().files) > 1:
            exams = counted(len(session.workspace().exam_names()), "exam")
            st.caption(
                f"The course has {exams}. To see them together, choose {ALL_EVIDENCE_NAME} on the Overview."
            )


def _lines() -> list[list[Dropped]]:
    alike, apart = defaultdict(list), tray.current().held.get("listed apart", ())
    for one in tray.current().files:
        rivals = None if one.purpose or not one.guess else one.guess.purposes
        is_alone = one.refusal or one.purpose in _OF_EXAM or one.id in apart
        alike[one.id if is_alone else (one.drop, one.purpose, rivals, one.is_added)].append(one)
    lines = []
    for files in alike.values():
        lines += [files] if len(files) > _MOST_LISTED else [[one] for one in files]
    # Questions come first, and a line stays under the pointer when it is answered.
    return sorted(lines, key=lambda files: bool(files[0].guess and files[0].guess.sure))


def _show_line(files: list[Dropped], *, can_correct: bool) -> None:
    first, name = files[0], _name(files)
    rivals = first.guess.purposes if first.guess and not first.purpose else ()
    title, kind, place = st.columns([3, 3, 5], vertical_alignment="center")
    title.markdown(f"**{escape(name)}**")
    with kind:
        widgets.field(
            st.selectbox,
            escape(f"What {name} is"),
            first.purpose,
            lambda purpose: routing.correct(files, purpose) if purpose else None,
            name=f"purpose-{first.id}-{len(files)}",
            options=list(dict.fromkeys((*rivals, *Purpose))),
            format_func=lambda purpose: purpose.value,
            placeholder="What is it?",
            label_visibility="collapsed",
            disabled=not can_correct,
        )
    with place.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.container(width="stretch").markdown(_status(first))
        if len(files) > 1:
            refusals.beside(
                st.button,
                "List them",
                key=f"list-{first.id}",
                on_click=_list_apart,
                args=(files,),
                type="tertiary",
            )
        if not first.is_added:
            refusals.beside(
                st.button,
                "Discard",
                key=f"discard-{first.id}",
                on_click=routing.discard,
                args=(files,),
                type="tertiary",
            )
        elif can_correct and first.purpose in _OF_EXAM and _has_elsewhere_to_go(first):
            move = partial(routing.correct, files, first.purpose, asks_where=True)
            refusals.beside(st.button, ":blue[Move]", key=f"move-{first.id}", on_click=move, type="tertiary")
    if first.is_added and _has_more_to_give(first):
        label, add = ":blue[Add its written answers too]", routing.add_answers_too
        refusals.beside(
            place.button, label, key=f"answers-{first.id}", on_click=add, args=(first,), type="tertiary"
        )
    if first.refusal:
        refusal = copy(first.refusal)
        refusal.file = name
        session.show_error(refusal)


def _name(files: list[Dropped]) -> str:
    """A file's name may be that of a student who is not hidden yet."""
    if len(files) > 1:
        return counted(len(files), "file")
    if session.workspace().masked:
        return f"File {tray.current().files.index(files[0]) + 1}"
    return shortened(files[0].file.name, 60)


def _status(one: Dropped) -> str:
    if one.refusal:
        return ":red[Not added]"
    if one.is_set_aside:
        return ":orange[Set aside for a newer file]"
    if one.purpose is None:
        *others, last = [purpose.value.lower() for purpose in (one.guess and one.guess.purposes) or ()] or [
            ""
        ]
        question = f"{', '.join(others)} or {last}?".capitalize() if others else "Say what this is."
        return f":orange[:material/help: {question}]"
    if one.is_added:
        return f":green[:material/check:] {_what_it_did(one, one.purpose)}"
    if not one.is_handed_on and (other := routing.awaited_by(one)):
        return f"Goes to {_PLACES[one.purpose]}, after {escape(_name([other]))}"
    return f"Goes to {_PLACES[one.purpose]}: confirm below"


def _what_it_did(one: Dropped, purpose: Purpose) -> str:
    exam = escape(session.workspace().exam_names().get(one.exam_id or "", ""))
    if not (exam and purpose in _OF_EXAM):
        return f"Added to {_PLACES[purpose]}"
    if purpose is not Purpose.MARKS:
        return f"Added to {_OF_EXAM[purpose].format(exam)}"
    if one.step is None:
        return f"Already in {exam}: nothing changed"
    return (
        f"Added as the exam {exam}" if one.exam_id == one.id else f"Saved in {_OF_EXAM[purpose].format(exam)}"
    )


def _has_elsewhere_to_go(one: Dropped) -> bool:
    """Marks that went into a saved exam could be a new one."""
    return len(session.workspace().exam_names()) > 1 or (
        one.purpose is Purpose.MARKS and one.exam_id != one.id
    )


def _has_more_to_give(one: Dropped) -> bool:
    is_alone = sum(other.file == one.file for other in tray.current().files) == 1
    return one.purpose is Purpose.MARKS and bool(one.guess and one.guess.has_answers) and is_alone


def _list_apart(files: list[Dropped]) -> None:
    tray.current().held.setdefault("listed apart", set()).update(one.id for one in files)
