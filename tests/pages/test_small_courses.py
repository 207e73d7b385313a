"""Valid but odd exams open on every page about the class."""

import numpy as np
import pandas as pd
import pytest

from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.skills import Marks

# Marks, tags, and what the Skills page says about them.
CASES = {
    "one student": ({"Q1": [1], "Q2": [0]}, {"A": [1, 0], "B": [0, 1]}, "**1**&nbsp;weak"),
    "one question": ({"Q1": [1, 0]}, {"A": [1]}, "Every question needs A"),
    "no skill": ({"Q1": [1, 0], "Q2": [1, 1]}, {"A": [1, 0]}, "only in the overall score: Q2"),
    "nobody right": ({"Q1": [0, 0], "Q2": [1, 0]}, {"A": [1, 0], "B": [0, 1]}, "Nobody passed Q1"),
    "no marks": ({"Q1": [None, None]}, {"A": [1]}, "**2**&nbsp;no mark"),
    "explodes": (
        {f"Q{n}": [1] for n in range(30)},
        pd.DataFrame(1 - np.eye(30)).add_prefix("K"),
        "50,000 skill sets",
    ),
}


@pytest.mark.parametrize("name", ["skills", "students", "exam", "handouts", "study"])
def test_an_empty_page_points_to_add_files_by_that_name(open_page, name):
    page = open_page(name, Course.new("Empty"))
    assert [link.proto.label for link in page.main.get("page_link")] == ["Add files"]


@pytest.mark.parametrize("case", CASES)
def test_every_page_opens(open_page, case):
    earned, tags, remark = CASES[case]
    course = Course.new(case)
    exam_id = exams.add_exam(course, "Quiz", Marks.from_frame(pd.DataFrame(earned)))
    exams.set_skill_table(course, exam_id, pd.DataFrame(tags).set_axis(list(earned)).astype(bool))
    page = open_page("skills", course)
    assert remark in " ".join(
        element.value for element in (*page.markdown, *page.caption, *page.warning)
    ).replace("\\", "")
    for name in ("overview", "students", "exam", "handouts", "study", "upload"):
        page.switch_page(f"pages/{name}.py").run()
        assert not page.exception, name
        assert not page.error, name
        assert "nan" not in " ".join(element.value for element in page.markdown).lower().split(), name
