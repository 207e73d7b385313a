import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.answers import Question
from eduanalytics.skills import Marks
from eduanalytics.study import preview_marks
from eduanalytics.study.graded import same_question

MARKS = Marks.from_frame(pd.DataFrame({"Q1": [2, 1, None]}, ["ann", "bo", "cy"]), 2)


def test_only_graded_students_of_the_exam_change():
    preview = preview_marks(MARKS, "Q1", pd.Series({"ann": 1, "bo": None, "cy": 4, "dee": 3}), 4)
    assert preview.changes["after"].to_dict() == {"ann": 0.5, "cy": 2}
    assert (preview.scale, preview.ungraded, preview.strangers) == (0.5, 1, ("dee",))


def test_a_new_question_needs_a_maximum():
    assert preview_marks(MARKS, "Q2", pd.Series({"bo": 3}), 4).changes["after"].to_dict() == {"bo": 3}
    with pytest.raises(InputError, match="no maximum"):
        preview_marks(MARKS, "Q2", pd.Series({"bo": 3}), None)


@pytest.mark.parametrize(
    ("label", "text", "expected"),
    [("Q1", "how so", "Q2"), ("Q1", "When?", None), ("Question 1", "", "Q1"), ("3", "When?", "Q3")],
)
def test_wording_outranks_the_label(label, text, expected):
    assert (
        same_question(Question(label, {}, text), ["Q1", "Q2", "Q3"], {"Q1": "Why?", "Q2": "How so?"})
        == expected
    )


def test_more_points_than_the_question_is_worth_are_refused():
    marks = Marks.from_frame(pd.DataFrame({"Q1": [1.0]}, ["ann"]), possible=2)
    with pytest.raises(InputError, match="more than the 2 that this question is worth, up to 5"):
        preview_marks(marks, "Q1", pd.Series({"ann": 5.0}), out_of=None)
