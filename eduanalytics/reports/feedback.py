"""Graded answers as tables for the instructor, and as pages for students.

The tables take `students`, the name, id and section to show for each label, in the order to show them, and
`hide`, through which every text passes on its way out.
"""

from collections.abc import Callable, Mapping, Sequence

import pandas as pd

from eduanalytics.answers import Comment, Grade, Grading, MarkedAnswer, Worklist
from eduanalytics.reports.handout import render
from eduanalytics.reports.tables import zip_file

Hide = Callable[[str], str]

_PEOPLE = ["Name", "ID", "Section"]


def points_table(grading: Grading, students: pd.DataFrame, hide: Hide = str) -> pd.DataFrame:
    """A row for each student. Points is empty until the answer is graded."""
    rows = []
    for student, *person in students[["name", "id", "section"]].itertuples():
        marked = grading.marked_answer(student)
        status = (
            "Graded"
            if student in grading.finished
            else "Partly graded"
            if student in grading.current
            else "Not graded"
        )
        so_far = grading.points_so_far(student) if grading.has_any(student) else None
        remarks = "\n".join(_remark(grading.comment(item)) for item in grading.items_of(student))
        answer, grade = grading.question.answers[student], grading.graded.get(student, Grade(""))
        how = hide(grade.grader), "Yes" if grade.accepted else ""
        rows.append(
            (*person, marked.points, marked.possible, status, so_far, hide(remarks), hide(answer), *how)
        )
    columns = [*_PEOPLE, "Points", "Out of", "Status", "Points so far", "Feedback", "Answer"]
    columns += ["Grader", "Accepted suggestion"]
    return pd.DataFrame(rows, columns=columns).astype(
        dict.fromkeys(["Points", "Out of", "Points so far"], float)
    )


def segments_table(worklist: Worklist, students: pd.DataFrame, hide: Hide = str) -> pd.DataFrame:
    """A row for each segment. Those that say the same share a Group. Start and End count characters."""
    rows, groups = [], dict[object, int]()
    for student, *person in students[["name", "id", "section"]].itertuples():
        for number, excerpt in enumerate(worklist.excerpts(student), 1):
            group = groups.setdefault(worklist.segmented.group_of(excerpt), len(groups) + 1)
            items = [worklist.grading.comment(item) for item in worklist.items_on(excerpt)]
            remarks = "\n".join(item.text for item in items)
            graded = (hide(remarks), sum(item.points for item in items) if items else None)
            rows.append((*person, number, excerpt.start, excerpt.end, hide(excerpt.text), group, *graded))
    columns = [*_PEOPLE, "Segment", "Start", "End", "Text", "Group", "Comment", "Points"]
    return pd.DataFrame(rows, columns=columns).astype({"Points": float})


def comments_table(worklist: Worklist, hide: Hide = str) -> pd.DataFrame:
    """A row for each item of the rubric, with the number of students who got it."""
    rows = [
        (hide(comment.text), comment.points, worklist.uses[comment_id])
        for comment_id, comment in worklist.grading.comments.items()
    ]
    return pd.DataFrame(rows, columns=["Comment", "Points", "Students"])


def feedback_page(title: str, students: pd.DataFrame, marked: Mapping[str, Sequence[MarkedAnswer]]) -> bytes:
    """These students' answers with their comments, as a web page that starts each on new paper."""
    sheets = [
        (name, student_id, marked[student])
        for student, name, student_id in students[["name", "id"]].itertuples()
    ]
    return render("feedback.html", title=title, sheets=sheets).encode()


def feedback_archive(
    title: str, students: pd.DataFrame, marked: Mapping[str, Sequence[MarkedAnswer]]
) -> bytes:
    """A zip with one such page for each student, which holds nobody else's work."""
    return zip_file(
        (f"{name} {student_id}", "html", feedback_page(title, students.iloc[[row]], marked))
        for row, (name, student_id) in enumerate(students[["name", "id"]].to_numpy())
    )


def signed_points(points: float) -> str:
    """A comment's points as they are shown.

    >>> signed_points(1.0), signed_points(0), signed_points(-0.5)
    ('+1', '0', '-0.5')
    """
    return f"{points:+g}" if points else "0"


def _remark(comment: Comment) -> str:
    return f"{comment.text} ({signed_points(comment.points)})".strip()
