"""What the course's other parts add to a student's sheet."""

from eduanalytics.course import Course
from eduanalytics.course.records import answers, feedback
from eduanalytics.course.records.exams import Exam, load_exams
from eduanalytics.course.records.roster import load_roster
from eduanalytics.reports.student_sheets import Extras
from eduanalytics.reports.study import sheet_extras
from eduanalytics.skills import Profile
from eduanalytics.text.progress import Progress, unwatched
from eduanalytics.workspace import Workspace
from eduanalytics.workspace.packs import approved_packs
from eduanalytics.workspace.study import links, question_in


def extras_for(course: Course, exam: Exam, profile: Profile, progress: Progress = unwatched) -> Extras:
    """Where to read, the approved packs, and the feedback on written questions that belong to no other exam."""
    every_exam = load_exams(course)
    wanted = [
        question_id
        for question_id in answers.list_questions(course)
        if any(question_in(course, question_id, part) for part in exam.parts or (exam,))
        or not any(question_in(course, question_id, other) for other in every_exam)
    ]
    own = feedback.feedback_by_student(course, wanted)
    if not exam.parts:
        own = {row: own[label] for row, label in load_roster(course).labels(exam.id).items() if label in own}
    workspace = Workspace(course)
    places = links(workspace, exam, progress)["place"].to_dict()
    return sheet_extras(profile, places, approved_packs(workspace), own)
