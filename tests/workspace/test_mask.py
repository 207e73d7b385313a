import pandas as pd
import pytest

from eduanalytics.course import Course
from eduanalytics.course.records.roster import enrol, load_roster
from eduanalytics.skills import Marks
from eduanalytics.workspace.mask import Mask

STUDENTS = pd.DataFrame(
    {
        "name": ["O'Stub, Zoë", "Will Testwell", "Zoë van Mock", "王小明"],
        "id": ["007100", "w.t@example.org", "3", "4"],
        "section": "A",
    },
    ["007100", "w.t@example.org", "3", "4"],
)


@pytest.fixture
def course():
    course = Course.new("c")
    enrol(course, "exam", STUDENTS)
    return course


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("As ZOE STUB said", "As [name] said"),
        ("Zoë and Testwell's idea", "[name] and [name]'s idea"),
        ("Will will need 3 km", "[name] will need 3 km"),
        ("mail w.t@example.org or 007100.", "mail [name] or [name]."),
        ("by 王小明", "by [name]"),
        ("我和王小明一起做的", "我和[name]一起做的"),
    ],
)
def test_names_in_text(course, text, expected):
    mask = Mask(load_roster(course))
    assert mask.text(text) == expected
    assert Mask(None).text(text) == text


def test_marks_follow_their_students(course):
    mask = Mask(load_roster(course))
    marks = Marks(
        pd.DataFrame({"Q1": [0.0, 1, 2, 3]}, STUDENTS.index),
        pd.Series({"Q1": 3.0}),
        STUDENTS,
        ("Testwell was absent.",),
    )
    hidden = mask.marks(marks, "exam")
    assert hidden.earned.loc[load_roster(course).rows["exam"]["student"], "Q1"].tolist() == [0, 1, 2, 3]
    assert hidden.earned.index.is_monotonic_increasing
    assert not any(
        word in hidden.students.to_csv() + hidden.notes[0] for word in ("Zoë", "Testwell", "007100")
    )


def test_pseudonyms_are_distinct_and_outlast_newcomers(course):
    before = load_roster(course).rows["exam"]
    crowd = pd.DataFrame({"name": "Same Name", "id": ""}, [f"s{number}" for number in range(4000)])
    enrol(course, "exam", pd.concat([crowd, STUDENTS]))
    after = load_roster(course).rows["exam"]
    pd.testing.assert_frame_equal(after.tail(4), before)
    assert after["student"].nunique() == len(after) == 4004


def test_a_title_that_names_a_student_is_hidden_whole(course):
    mask = Mask(load_roster(course))
    assert mask.title("Resit Will Testwell", "Exam") == "Exam (name hidden)"
    assert mask.title("Resit", "Exam") == "Resit"
    shown = mask.titles(["Mock exam", "Exam 1", "Stub notes"], "Exam")
    assert shown == ["Exam 1′", "Exam 1", "Exam 3"]
