"""What the course's other parts add to a student's sheet."""

from eduanalytics.course.records import answers, entered, feedback
from eduanalytics.course.records.exams import Exam, load_exams
from eduanalytics.course.records.roster import load_roster
from eduanalytics.course.storage.store import Course
from eduanalytics.dashboard.pages.study.materials import materials_of
from eduanalytics.reports.student_sheets import Extras
from eduanalytics.reports.study import sheet_extras
from eduanalytics.skills import Lattice
from eduanalytics.study.graded import same_question


def extras_for(course: Course, exam: Exam, lattice: Lattice) -> Extras:
    """Study packs, and the feedback on written questions, except those that belong to other exams."""
    every_exam = load_exams(course)
    wanted = [
        question_id
        for question_id in answers.list_questions(course)
        if _is_part_of(course, question_id, exam)
        or not any(_is_part_of(course, question_id, other) for other in every_exam)
    ]
    marked, labels = feedback.feedback_by_student(course, wanted), load_roster(course).labels(exam.id)
    own = {row: marked[label] for row, label in labels.items() if label in marked}
    return sheet_extras(lattice, materials_of(course), own)


def _is_part_of(course: Course, question_id: str, exam: Exam) -> bool:
    written = answers.load_question(course, question_id)
    return bool(
        entered.entered_from(course, exam.id, question_id)
        or same_question(written, exam.marks.earned.columns, exam.texts)
    )
