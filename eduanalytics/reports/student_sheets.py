"""A page for each student, holding their own results and nobody else's: not even a class average."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from eduanalytics.reports.handout import render, reporting
from eduanalytics.reports.lattice_picture import lattice_picture
from eduanalytics.reports.tables import zip_file
from eduanalytics.skills.decisions.structure import single_skills
from eduanalytics.skills.decisions.students import StudentSummary, summarise_students
from eduanalytics.skills.decisions.wording import describe_basis
from eduanalytics.skills.keys import describe_rekeying
from eduanalytics.skills.marks import Marks, overall_percent
from eduanalytics.skills.ratings import RATING_NAMES, Profile
from eduanalytics.skills.tally import acceptable
from eduanalytics.skills.term import exam_numbers, exam_weights, list_questions
from eduanalytics.text.phrasing import listed, percentage
from eduanalytics.text.progress import Progress, unwatched

# What fits on one page.
_MOST_SKILLS, _MOST_SKILLS_WITH_PICTURE, _MOST_QUESTIONS = 30, 10, 60
_LONGEST_NOTE, _SHORT_LABEL = 300, 8


# What follows a student's results. Plain text is escaped; `reports.study.sheet_extras` gives markup.
Extras = Callable[[StudentSummary], str]


def student_sheets(
    profile: Profile,
    title: str,
    extras: Extras | None = None,
    progress: Progress = unwatched,
    left_out: Sequence[str] = (),
) -> bytes:
    """A zip with a web page for each student, named by their name and id or, for a namesake, their row label."""
    return zip_file(
        (_file_stem(summary), "html", _document(f"{summary.name}: {title}", [sheet]))
        for summary, sheet in _sheets(profile, title, None, extras, progress, left_out)
    )


def sheets_to_print(
    profile: Profile,
    title: str,
    extras: Extras | None = None,
    progress: Progress = unwatched,
    students: Sequence[str] | None = None,
    left_out: Sequence[str] = (),
) -> bytes:
    """One web page in which each sheet starts on new paper when printed on both sides, for some students or all."""
    return _document(
        title, (sheet for _, sheet in _sheets(profile, title, students, extras, progress, left_out))
    )


def missed_questions(profile: Profile) -> np.ndarray:
    """Students x questions: whether there is a mark, and it falls short."""
    marks, earned = profile.marks, profile.marks.earned.to_numpy(float)
    enough = (
        earned >= marks.possible.to_numpy()
        if profile.thresholds.by_points
        else acceptable(marks, profile.thresholds)
    )
    return ~enough & ~np.isnan(earned)


def _sheets(
    profile: Profile,
    title: str,
    students: Sequence[str] | None,
    extras: Extras | None,
    progress: Progress,
    left_out: Sequence[str],
) -> Iterator[tuple[StudentSummary, str]]:
    marks, picture = profile.marks, lattice_picture(profile)
    questions, missed, marks_of = (
        marks.earned.columns.to_numpy(),
        missed_questions(profile),
        _marks_by_row(marks),
    )
    most_named = 5 if max(map(len, questions), default=0) <= _SHORT_LABEL else 3
    rekeyed = " ".join(describe_rekeying(marks).values())
    if len(rekeyed) > _LONGEST_NOTE:
        rekeyed = (
            f"Marked again under a corrected key: {listed([q for q in questions if q in marks.rekeyed], 20)}."
        )

    basis = describe_basis(profile, left_out)
    # A student is sent to the questions that need the fewest skills first.
    skills_needed = profile.tally.membership[np.array(list(single_skills(profile).values()), int)].sum(axis=0)

    total = len(marks.earned if students is None else students)
    for summary in reporting(summarise_students(profile, students), total, progress):
        row = marks.earned.index.get_loc(summary.student)
        behind = [
            profile.tally.question_positions(profile.labels.get_loc(s.skill_set)) for s in summary.next_steps
        ]
        behind = [positions[np.argsort(skills_needed[positions], kind="stable")] for positions in behind]
        shows_picture = picture is not None and len(summary.skills) <= _MOST_SKILLS_WITH_PICTURE
        skills = list(summary.skills.items())
        if len(skills) > _MOST_SKILLS:
            skills.sort(key=lambda skill: math.inf if skill[1].percent is None else skill[1].percent)
        sheet = render(
            "student_sheet.html",
            title=title,
            summary=summary,
            skills=skills[:_MOST_SKILLS],
            revisit=[
                list_questions(marks, questions[p[missed[row, p]]].tolist(), most_named) for p in behind
            ],
            picture=picture if shows_picture else None,
            ratings=[RATING_NAMES[code] for code in profile.codes[row].tolist()] if shows_picture else [],
            marks=marks_of(row),
            is_term=bool(exam_weights(marks)),
            is_weighted=len(set(exam_weights(marks).values())) > 1,
            rekeyed=rekeyed,
            thresholds=profile.thresholds,
            basis=basis,
            extras=extras(summary) if extras else "",
        )
        yield summary, sheet


def _marks_by_row(marks: Marks) -> Callable[[int], list[tuple[str, str]]]:
    """A student's mark on each question or, over several exams, their score in each. Empty if they would not fit."""
    exams = list(exam_weights(marks))
    labels = exams or marks.earned.columns.tolist()
    if len(labels) > _MOST_QUESTIONS:
        return lambda row: []
    if not exams:
        earned, possible = marks.earned.to_numpy(float), marks.possible.tolist()
        return lambda row: list(zip(labels, map(_mark, earned[row].tolist(), possible), strict=True))
    is_in = exam_numbers(marks) == np.arange(len(exams))[:, None]
    scores = np.column_stack(
        [overall_percent(marks.earned.loc[:, own], marks.possible[own]) for own in is_in]
    )
    return lambda row: [
        (exam, "no mark" if math.isnan(score) else percentage(score))
        for exam, score in zip(exams, scores[row].tolist(), strict=True)
    ]


def _mark(earned: float, possible: float) -> str:
    if math.isnan(earned):
        return "–"
    return f"{round(earned, 2):g}/{possible:g}" if possible else f"{round(earned, 2):+g}"


def _document(title: str, sheets: Iterable[str]) -> bytes:
    return render("sheets.html", title=title, sheets=sheets).encode()


def _file_stem(summary: StudentSummary) -> str:
    # The name is cut first, so that a long one never pushes the id out of the file's name.
    if not summary.id:
        return summary.student if summary.student.startswith(summary.name) else summary.name
    return f"{summary.name[:35]} {summary.id}" if summary.id != summary.name else summary.name
