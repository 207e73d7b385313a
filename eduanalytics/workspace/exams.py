"""An exam's marks, lattice and ratings: cached, and under pseudonyms where the workspace is masked.

The public functions are methods of `Workspace`. `exam` is an `Exam`, or its id or name; "All evidence"; or
a list of exams.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from eduanalytics import limits
from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import ALL_EVIDENCE, ALL_EVIDENCE_NAME, Exam
from eduanalytics.course.records.scenarios import scenarios_of
from eduanalytics.course.records.skills import SKILLS, list_skills
from eduanalytics.errors import InputError
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.skills import (
    BlindSpots,
    Lattice,
    Marks,
    Profile,
    Thresholds,
    build_lattice,
    find_blind_spots,
)
from eduanalytics.skills.mastery import estimate
from eduanalytics.skills.tally import Tally, count_marks
from eduanalytics.text.phrasing import counted, listed
from eduanalytics.workspace.mask import Mask
from eduanalytics.workspace.results import RESULTS_PER_FUNCTION
from eduanalytics.workspace.term import term_exam

if TYPE_CHECKING:
    from eduanalytics.workspace.core import Workspace

Chosen = Exam | str | Sequence[Exam | str]

# Following a class over time needs every exam's marks at once.
_MOST_KEPT_MARKS = 60


def exam_names(workspace: Workspace) -> dict[str, str]:
    """Each exam's name by its id, the earliest first. No two are alike."""
    names = exams.exam_names(workspace.course)
    return dict(zip(names, made_unique(workspace.mask.titles(names.values(), "Exam")), strict=True))


def scenario_names(workspace: Workspace, exam: Chosen) -> dict[str, str]:
    """Each scenario's saved name, by the one to show."""
    names = scenarios_of(workspace.course, _saved(workspace, exam).id)
    return {
        f"{number}. {workspace.mask.title(name, 'Scenario')}": name for number, name in enumerate(names, 1)
    }


def shown_exam(workspace: Workspace, exam: Chosen) -> Exam:
    """An exam's name, marks, wording, tags and settings."""
    saved = _with_shown_skills(workspace, exam)
    if not workspace.mask or saved.parts:
        return saved
    return workspace.cached(
        _masked, saved, exam_names(workspace)[saved.id], _hidden(workspace, saved), workspace.mask
    )


def marks(workspace: Workspace, exam: Chosen, *, section: str | None = None) -> Marks:
    """The marks that count, of one section or all."""
    saved = _saved(workspace, exam)
    mask, hidden = workspace.mask, saved.marks if saved.parts else _hidden(workspace, saved)
    inputs = (hidden, saved.typed_texts, saved.left_out, saved.rulings, mask)
    keep = _room_for(saved.marks.earned.size, limits.MARKS, _MOST_KEPT_MARKS)
    whole = (
        hidden
        if saved.parts
        else workspace.cached(_counted, saved, hidden, mask, depends_on=inputs, keep=keep)
    )
    return workspace.cached(_in_section, whole, section, keep=keep) if section else whole


def lattice(workspace: Workspace, exam: Chosen) -> Lattice:
    """The skill sets of the questions that count."""
    saved = _with_shown_skills(workspace, exam)
    inputs = (
        tuple(saved.marks.earned.columns.tolist()),
        saved.tags,
        saved.skills,
        saved.left_out,
        saved.min_questions,
    )
    return workspace.cached(_build_lattice, saved, depends_on=inputs)


def profile(
    workspace: Workspace,
    exam: Chosen,
    *,
    section: str | None = None,
    thresholds: Thresholds | None = None,
) -> Profile:
    """The ratings, under the exam's kept thresholds unless others are given."""
    saved = _saved(workspace, exam)
    thresholds = thresholds or saved.thresholds
    if saved.parts:
        pass_marks = saved.thresholds.question_pass_marks | thresholds.question_pass_marks
        thresholds = replace(thresholds, question_pass_marks=pass_marks)
    shown, concepts = marks(workspace, saved, section=section), lattice(workspace, saved)
    keep = _room_for(len(shown.earned) * len(concepts.parameters), limits.RATINGS, RESULTS_PER_FUNCTION)
    # The costly counting is shared by all thresholds that count alike.
    counting = replace(thresholds, good=Thresholds.good, weak=Thresholds.weak)
    if section and thresholds.rule == "estimate":
        # One model for the class, so that a student's level does not depend on the section chosen.
        whole = profile(workspace, saved, thresholds=counting)
        tally = workspace.cached(_tally_of_section, whole.tally, whole.marks, section, keep=keep)
    else:
        tally = workspace.cached(count_marks, shown, concepts, counting, keep=keep)
    return workspace.cached(
        Profile, shown, concepts, thresholds, tally, keep=min(2 * keep, RESULTS_PER_FUNCTION)
    )


def blind_spots(workspace: Workspace, exam: Chosen) -> BlindSpots:
    """What the exam cannot tell."""
    return workspace.cached(_find_blind_spots, _with_shown_skills(workspace, exam))


def tells_skills_apart(workspace: Workspace, exam: Chosen) -> bool:
    """Whether the whole class's marks tell the skills apart from the overall score. One skill has nothing to tell."""
    saved = _saved(workspace, exam)
    counted_marks = marks(workspace, saved)
    return workspace.cached(
        _tells_apart, counted_marks, saved, depends_on=(counted_marks, saved.tags, saved.skills)
    )


def skill_titles(workspace: Workspace, topics: Iterable[str] = ()) -> dict[str, str]:
    """The name to show for each skill, and for any topics that may become skills, by its real one."""
    course, mask = workspace.course, workspace.mask
    shown = workspace.cached(Mask.skills, mask, course.items(SKILLS))
    titles = {skill.name: shown[key].name for key, skill in list_skills(course).items()}
    others = [name for name in dict.fromkeys(topics) if name not in titles]
    return titles | dict(zip(others, mask.titles(others, "Topic"), strict=True))


def skill_uses(workspace: Workspace, skill_id: str) -> list[str]:
    """What is tagged with a skill: each exam's questions, and the number of problems."""
    # The text libraries take a second to load.
    from eduanalytics.course.records.bank import load_bank

    course, uses = workspace.course, []
    name = list_skills(course)[skill_id].name
    for exam_id, exam_name in exam_names(workspace).items():
        if tagged := [q for q, names in exams.load_exam(course, exam_id).tag_names.items() if name in names]:
            uses.append(f"{listed(tagged)} in {exam_name}")
    bank = load_bank(course)
    problems = sum(name in names for names in bank.skills) if bank else 0
    return [*uses, f"{counted(problems, 'problem')} in the bank"] if problems else uses


def _saved(workspace: Workspace, exam: Chosen) -> Exam:
    exam_id = _id_of(workspace, exam)
    if exams.settings_owner(exam_id) == ALL_EVIDENCE:
        return term_exam(workspace, exam_id)
    return exams.load_exam(workspace.course, exam_id)


def _id_of(workspace: Workspace, exam: Chosen) -> str:
    if isinstance(exam, Exam):
        return exam.id
    names = exam_names(workspace)
    if not isinstance(exam, str):
        ids = {part for each in exam for part in exams.ids_in(_id_of(workspace, each))}
        if not ids:
            raise InputError("No exam was given.", "Name one or more.")
        return ALL_EVIDENCE if ALL_EVIDENCE in ids else exams.id_of_choice(filter(ids.__contains__, names))
    for exam_id, name in (*names.items(), (ALL_EVIDENCE, ALL_EVIDENCE_NAME)):
        if exam in (exam_id, name):
            return exam_id
    if set(exams.ids_in(exam)) <= set(names):
        return exam
    raise InputError(
        f"There is no exam called {exam}.", f"The course has {listed(names.values()) or 'none'}."
    )


def _with_shown_skills(workspace: Workspace, exam: Chosen) -> Exam:
    saved = _saved(workspace, exam)
    return (
        replace(saved, skills=workspace.cached(Mask.skills, workspace.mask, saved.skills))
        if workspace.mask
        else saved
    )


def _hidden(workspace: Workspace, exam: Exam) -> Marks:
    keep = _room_for(exam.marks.earned.size, limits.MARKS, _MOST_KEPT_MARKS)
    return workspace.cached(Mask.marks, workspace.mask, exam.marks, exam.id, keep=keep)


def _masked(exam: Exam, name: str, hidden: Marks, mask: Mask) -> Exam:
    texts = {question: mask.text(text) for question, text in exam.typed_texts.items()}
    return replace(exam.with_marks(hidden), name=name, typed_texts=texts)


def _counted(exam: Exam, hidden: Marks, mask: Mask) -> Marks:
    return _masked(exam, exam.name, hidden, mask).counted_marks()


def _room_for(cells: int, limit: int, most: int) -> int:
    """How many results of this size to keep: as many as fill the room of two at the limit."""
    return max(2, min(2 * limit // max(cells, 1), most))


def _in_section(whole: Marks, section: str) -> Marks:
    if section not in whole.sections:
        raise InputError(f"There is no section called {section}.", "Choose another, or all sections.")
    return whole.select(whole.students["section"] == section)


def _tally_of_section(whole: Tally, marks: Marks, section: str) -> Tally:
    return whole.of_students((marks.students["section"] == section).to_numpy())


def _build_lattice(exam: Exam) -> Lattice:
    table = exam.skill_table().drop(index=list(exam.left_out), errors="ignore")
    return build_lattice(table, exam.min_questions, students=len(exam.marks.students))


def _tells_apart(counted_marks: Marks, exam: Exam) -> bool:
    table = exam.skill_table()
    return table.shape[1] < 2 or estimate.tells_skills_apart(counted_marks, table)


def _find_blind_spots(exam: Exam) -> BlindSpots:
    """A question that is left out, or a bonus, tests nothing."""
    rated = exam.marks.possible.index[exam.marks.possible > 0].difference(list(exam.left_out), sort=False)
    return find_blind_spots(exam.skill_table().loc[rated])
