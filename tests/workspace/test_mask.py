import pandas as pd
import pytest

from eduanalytics.course import Course
from eduanalytics.course.records.roster import ROSTER, enrol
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
    enrol(course, STUDENTS)
    return course


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("As ZOE STUB said", "As {0} said"),
        ("Zoë and Testwell's idea", "[name] and {1}'s idea"),
        ("Will will need 3 km", "{1} will need 3 km"),
        ("mail w.t@example.org or 007100.", "mail [name] or {0}."),
        ("by 王小明", "by {3}"),
    ],
)
def test_names_in_text(course, text, expected):
    mask = Mask(course.get(ROSTER))
    assert mask.text(text) == expected.format(*map(mask.label, STUDENTS.index))
    assert Mask(None).text(text) == text


def test_marks_follow_their_students(course):
    mask = Mask(course.get(ROSTER))
    marks = Marks(
        pd.DataFrame({"Q1": [0.0, 1, 2, 3]}, STUDENTS.index),
        pd.Series({"Q1": 3.0}),
        STUDENTS,
        ("Testwell was absent.",),
    )
    hidden = mask.marks(marks)
    assert [hidden.earned.at[mask.label(label), "Q1"] for label in STUDENTS.index] == [0, 1, 2, 3]
    assert hidden.earned.index.is_monotonic_increasing
    assert not any(
        word in hidden.students.to_csv() + hidden.notes[0] for word in ("Zoë", "Testwell", "007100")
    )


def test_pseudonyms_are_distinct_and_outlast_newcomers(course):
    before = course.get(ROSTER)
    crowd = pd.DataFrame({"name": "Same Name", "id": ""}, [f"s{number}" for number in range(4000)])
    enrol(course, pd.concat([crowd, STUDENTS]))
    after = course.get(ROSTER)
    pd.testing.assert_frame_equal(after.head(4), before)
    assert after["pseudonym"].nunique() == len(after) == 4004
