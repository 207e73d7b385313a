import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.course.records.scenarios import remove_scenario, save_scenario, scenarios_of
from eduanalytics.skills import Marks, Thresholds

STRICT = Thresholds(good=90, weak=50, question_pass_marks={"Q1": 100})


@pytest.fixture
def course():
    return Course.new("Geology")


@pytest.fixture
def exam_id(course):
    return exams.add_exam(course, "Quiz", Marks.from_frame(pd.DataFrame({"Q1": [1, 0]})))


def test_a_scenario_is_kept_in_the_course_file_until_it_is_removed(course, exam_id):
    save_scenario(course, exam_id, "  Very  strict ", STRICT)
    assert scenarios_of(Course.from_bytes(course.to_bytes()), exam_id) == {"Very strict": STRICT}
    remove_scenario(course, exam_id, "Very strict")
    assert not scenarios_of(course, exam_id)


@pytest.mark.parametrize(("name", "message"), [("strict", "already a scenario"), (" ", "has no name")])
def test_a_taken_or_empty_name_loses_nothing(course, exam_id, name, message):
    save_scenario(course, exam_id, "Strict", STRICT)
    with pytest.raises(InputError, match=message):
        save_scenario(course, exam_id, name, Thresholds())
    assert scenarios_of(course, exam_id) == {"Strict": STRICT}


def test_scenarios_go_with_their_exam(course, exam_id):
    save_scenario(course, exam_id, "Strict", STRICT)
    exams.remove_exam(course, exam_id)
    assert not scenarios_of(course, exam_id)
    with pytest.raises(InputError, match="removed"):
        save_scenario(course, exam_id, "Strict", STRICT)
