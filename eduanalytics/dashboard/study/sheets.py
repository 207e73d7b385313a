"""What the course's other parts add to a student's sheet."""

from eduanalytics.course import answers, entered, feedback
from eduanalytics.course.exams import Exam
from eduanalytics.course.store import Course
from eduanalytics.dashboard import session
from eduanalytics.dashboard.classroom import Classroom
from eduanalytics.dashboard.study.materials import course_exams, course_materials
from eduanalytics.reports.student_sheets import Extras
from eduanalytics.reports.study import sheet_extras
from eduanalytics.study.graded import same_question


def extras_for(classroom: Classroom) -> Extras:
    """Study packs, and the feedback on written questions, except those that belong to other exams."""
    course, every_exam = session.course(), course_exams()
    wanted = [
        question_id
        for question_id in answers.list_questions(course)
        if _is_part_of(course, question_id, classroom.exam)
        or not any(_is_part_of(course, question_id, exam) for exam in every_exam)
    ]
    return sheet_extras(
        classroom.profile.lattice, course_materials(), feedback.feedback_by_student(course, wanted)
    )


def _is_part_of(course: Course, question_id: str, exam: Exam) -> bool:
    written = answers.load_question(course, question_id)
    return bool(
        entered.entered_from(course, exam.id, question_id)
        or same_question(written, exam.marks.earned.columns, exam.texts)
    )
