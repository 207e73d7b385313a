"""The boxes that files are dropped into, and the marks file that is not saved yet."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from eduanalytics import limits
from eduanalytics.course.records.exams import ALL_EVIDENCE_NAME, Exam
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.upload import intake, papers, skills_file
from eduanalytics.dashboard.pages.upload.sheet import show_sheet
from eduanalytics.dashboard.runtime import destination, refusals, session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.plan import choose_target, is_withheld, show_plan
from eduanalytics.errors import InputError
from eduanalytics.readers.files import File
from eduanalytics.readers.skills.tables import find_skills
from eduanalytics.text.folding import natural_order
from eduanalytics.text.phrasing import counted, listed
from eduanalytics.workspace import uploads
from eduanalytics.workspace.plans import Plan
from eduanalytics.workspace.uploads import Upload

if TYPE_CHECKING:
    from eduanalytics.readers.roles import Role

_MARKS, _REGRADED, _SKILLS = "marks-box", "regraded-box", "skills-box"
_ALL_TAKEN = "dropped-files-all-taken"
_REST = {True: "Keep them: update only what is in this file", False: "Drop them: replace the whole exam"}


def take_dropped_files() -> None:
    """Hand on what is in the boxes, and empty them. Call it before the exam is chosen.

    This is not a callback: dropping the skills stops a run that is still reading the marks, and the next
    run must find them again. An exam's id comes from its drop, so that it is added only once.
    """
    before = session.visit().course_id, session.course().revision
    bar, has_dropped = st.empty(), False
    for box in (_MARKS, _REGRADED, _SKILLS):
        if dropped := st.session_state.get(_box_key(box)):
            has_dropped = True
            bar.progress(0.1, "Reading your files…")
            dropped = dropped if isinstance(dropped, list) else [dropped]
            files = {one.file_id[:8]: File(one.name, one.getvalue()) for one in dropped}
            if box != _REGRADED:
                files = _without_papers(files, box)
            if len(files) > 1:
                _line_up(files, box)
            else:
                for drop_id, file in files.items():
                    _take(file, drop_id, box)
            st.session_state[f"{box}-taken"] = dropped[-1].file_id
    _take_in_turn()
    # The sidebar, with its Undo, has been drawn already.
    if has_dropped or (session.visit().course_id, session.course().revision) != before:
        st.rerun()
    if st.session_state.pop(_ALL_TAKEN, False):
        _point_to_all_evidence()


def ask_for_files(exam: Exam | None) -> None:
    """One box for a new exam's marks, and one for what goes with `exam` or with the next to be uploaded."""
    subject = f" for {escape(exam.name)}" if exam else ""
    left, right = st.columns(2, gap="medium")
    with left:
        widgets.dropped_files("Marks for a new exam, or several", key=_box_key(_MARKS), several=True)
    with right, st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        widgets.dropped_files(
            f"Paper, outcomes or skills table{subject}", key=_box_key(_SKILLS), several=True
        )
        papers.offer_pasting(_exam_at_hand())
    if exam is None and intake.draft() is None:
        systems = "Canvas, Moodle, Gradescope, Blackboard, D2L, Google or Microsoft Forms or ZipGrade"
        left.caption(
            f"Your own sheet, or an export from {systems}, just as it is. Drop the other files with it."
        )
        right.caption("From the exam paper and your list of outcomes, each question's skills are suggested.")


def ask_for_regraded() -> None:
    icon = ":material/published_with_changes:"
    with st.popover("Replace marks", icon=icon, key=session.key("regrade"), on_change="rerun"):
        label = "Regraded marks, for all or some. You see what changes before it is saved."
        widgets.dropped_files(label, key=_box_key(_REGRADED))


def show_draft(draft: Upload) -> None:
    """Why a file is not saved yet: a refusal, its doubts, or what it would change."""
    upload = replace(draft, choices=draft.choices.with_replies(widgets.replies(draft.id)))
    read, plan = uploads.inspect(destination.workspace(), upload), None
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header("Not saved yet", anchor=False, width="stretch")
        if _may_be_skills(upload):
            label = "Swap the two files" if skills_file.waiting() else "Use it as the skills file"
            refusals.beside(st.button, label, icon=":material/swap_horiz:", on_click=_swap, args=(upload,))
        st.button("Discard", icon=":material/close:", on_click=intake.set_draft, args=(None,))
    try:
        plan = uploads.plan_marks(destination.workspace(), upload)
    except InputError as error:
        session.show_error(error)
    if read.sheet is None or is_withheld():
        return
    if widgets.replies(draft.id) or (read.marks and read.marks.doubts):
        questions, sheet = st.columns([1, 2], gap="medium")
    else:
        questions, sheet = (
            st.container(),
            st.expander("How the file is read", not (plan or read.is_wrong_report)),
        )
    with questions:
        if plan:
            st.markdown(escape(f"{upload.file.name}. {read.receipt}"))
        widgets.ask_doubts(plan.doubts if plan else (), name=draft.id)
        if plan:
            _choose_target(upload, plan)
        if plan and not plan.doubts:
            show_plan(plan)
            refusals.beside(
                st.button, escape(plan.sentence), type="primary", on_click=intake.save, args=(upload, plan)
            )
    with sheet:
        show_reading(upload)


def show_reading(upload: Upload) -> None:
    """The sheet as it is read, to be corrected."""
    workspace = destination.workspace()
    if (read := uploads.inspect(workspace, upload)).sheet:
        book, correct = uploads.book_of(workspace, upload.file), partial(intake.correct, upload)
        show_sheet(book, read, upload.choices, correct, name=upload.exam_id or upload.id)


def _without_papers(files: dict[str, File], box: str) -> dict[str, File]:
    """Hand on the papers and outcomes among some files. A paper that comes with marks is theirs."""
    roles = {drop_id: _role_of(file, box) for drop_id, file in files.items()}
    rest = {drop_id: file for drop_id, file in files.items() if roles[drop_id] is None}
    for drop_id, role in roles.items():
        if role:
            papers.receive(files[drop_id], role, None if rest and box == _MARKS else _exam_at_hand())
    return rest


def _role_of(file: File, box: str) -> "Role | None":
    marks = uploads.inspect(destination.workspace(), Upload(file)).marks if box == _MARKS else None
    if marks and (not marks.doubts or len(marks.students) > limits.QUESTIONS):
        return None
    # The text libraries take a second to load.
    from eduanalytics.readers.roles import role_of

    with st.spinner("Reading the file…"):
        return role_of(file, may_be_marks=box == _MARKS)


def _line_up(files: dict[str, File], box: str) -> None:
    """Exams are added in the order of their files' names, so that Quiz 2 comes before Quiz 10."""
    if box == _MARKS:
        intake.set_draft(None)
    queued = {each.id for each in intake.queue()}
    for drop_id in sorted(files.keys() - queued, key=lambda each: natural_order(Path(files[each].name).stem)):
        intake.queue().append(intake.Dropped(files[drop_id], drop_id, box == _SKILLS))


def _take_in_turn() -> None:
    """Hand on the waiting files, until one needs the instructor's word."""
    while intake.queue() and not intake.draft():
        first, held = intake.queue()[0], skills_file.waiting()
        if first.is_handed_on:
            if held and held.file == first.file:
                break
            intake.queue().pop(0)
            if not (intake.queue() or first.is_skills):
                st.session_state[_ALL_TAKEN] = True
            continue
        namesake = _exam_named_in(first.file)
        if first.is_skills or (namesake and _may_be_skills(Upload(first.file))):
            skills_file.receive(first.file, namesake or _exam_at_hand())
        else:
            _take(first.file, first.id, _MARKS)
        first.is_handed_on = True
    if waiting := [each.file.name for each in intake.queue()[1:]]:
        names = counted(len(waiting), "more file") if session.workspace().masked else listed(waiting)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(escape(f"Waiting for the file below: {names}."), width="content")
            st.button("Discard them", type="tertiary", on_click=intake.queue().clear)


def _point_to_all_evidence() -> None:
    """The page shows only the last of several exams, so say that the others are in too."""
    if (count := len(session.workspace().exam_names())) > 1:
        st.toast(
            f"The course has {count} exams. To see them together, choose {ALL_EVIDENCE_NAME} on the Overview.",
            icon=":material/checklist:",
            duration="long",
        )


def _exam_named_in(file: File) -> str | None:
    """The exam whose marks file's name starts this one's, as quiz1.csv does quiz1_skills.csv."""
    course = destination.workspace().course
    stems = {
        Path(saved.file.name).stem.casefold(): exam_id
        for exam_id in destination.workspace().exam_names()
        if (saved := uploads.saved_upload(course, exam_id))
    }
    name = file.name.casefold()
    starts = [stem for stem in stems if name.startswith(stem) and not name[len(stem) :][:1].isalnum()]
    return stems[max(starts, key=len)] if starts else None


def _take(file: File, drop_id: str, box: str) -> None:
    if box == _SKILLS:
        skills_file.receive(file, _exam_at_hand())
    elif box == _REGRADED and (exam_id := _open_exam()):
        st.session_state[session.key("regrade")] = False
        with st.spinner("Comparing the marks…"):
            intake.set_draft(uploads.propose(session.workspace(), file, exam_id))
    else:
        new = Upload(file, id=drop_id)
        (intake.turn_to if new.id in session.workspace().exam_names() else intake.submit)(new)


def _choose_target(upload: Upload, plan: Plan) -> None:
    def aim(exam_id: str | None) -> None:
        intake.set_draft(uploads.aim(session.workspace(), upload, exam_id))

    choose_target("These marks go to", "A new exam", upload.exam_id, aim, name=f"target-{upload.id}")
    if plan.is_part:
        widgets.field(
            st.radio,
            "The exam has students, questions or marks that are not in this file.",
            upload.keeps_rest,
            lambda keeps: intake.set_draft(replace(upload, keeps_rest=keeps)),
            name=f"rest-{upload.id}",
            options=_REST,
            format_func=_REST.get,
        )


def _box_key(box: str) -> str:
    """A new key after each file, which empties the box. The course keeps the file."""
    return f"{box}-after-{st.session_state.get(f'{box}-taken')}"


def _may_be_skills(upload: Upload) -> bool:
    marks = uploads.inspect(destination.workspace(), upload).marks
    if marks and not any(doubt.key == "skills" for doubt in marks.doubts):
        return False
    with suppress(InputError):
        return not find_skills(uploads.book_of(destination.workspace(), upload.file)).skills.empty
    return False


def _swap(upload: Upload) -> None:
    other = skills_file.waiting()
    intake.set_draft(None)
    skills_file.receive(upload.file, None if other else upload.exam_id or _open_exam())
    if other:
        intake.submit(Upload(other.file))


def _exam_at_hand() -> str | None:
    return draft.exam_id if (draft := intake.draft()) else _open_exam()


def _open_exam() -> str | None:
    exam_id = st.session_state.get(session.key("exam"))
    return exam_id if exam_id in destination.workspace().exam_names() else None
