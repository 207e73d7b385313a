from dataclasses import replace

import pandas as pd

from eduanalytics.skills import Marks, Sitting, Thresholds, follow_exams


def sitting(name, rows, tags="AB", sections=""):
    marks = Marks.from_frame(pd.DataFrame(rows.values(), rows, ["Q1", "Q2"]), 1)
    marks = replace(marks, students=marks.students.assign(section=sections))
    skills = pd.DataFrame(
        {skill: [tag == skill for tag in tags] for skill in sorted(set(tags))}, ["Q1", "Q2"]
    )
    return Sitting(name, marks, skills, Thresholds())


def test_exams_join_on_id_whatever_the_order():
    first = sitting("May", {"1": [0, 0], "2": [1, 0], "gone": [1, 1], "ill": [None, None]})
    second = sitting("June", {"new": [0, 0], "2": [1, 0], "1": [1, 1], "ill": [1, 1]}, "AC")
    history = follow_exams([first, second])
    assert history.changes().to_dict("index") == {
        "1": {"change": 100, "beside_class": 50},
        "2": {"change": 0, "beside_class": -50},
    }
    assert history.unmatched["missing"].to_dict() == {"gone": "June", "new": "May", "ill": "May"}
    assert history.skill_averages().fillna(-1).to_dict("index") == {
        "A": {"May": 50, "June": 100},
        "B": {"May": 0, "June": -1},
        "C": {"May": -1, "June": 50},
    }
    assert history.of_student("1").loc["A"].tolist() == [0, 100]


def test_a_change_runs_from_the_first_exam_sat_to_the_last():
    exams = [{"a": [0, 0]}, {"a": [1, 0], "b": [1, 1]}, {"b": [0, 0]}]
    history = follow_exams([sitting("Quiz", rows) for rows in exams])
    assert history.changes()["change"].to_dict() == {"a": 50, "b": -100}
    assert history.overall.columns.tolist() == ["Quiz (exam 1)", "Quiz (exam 2)", "Quiz (exam 3)"]


def test_ids_that_differ_only_in_zeros_join_unless_both_are_in_one_exam():
    first = sitting("May", {"007": [0, 0], "01": [0, 0], "1": [1, 1]})
    second = sitting("June", {"7": [1, 1], "1": [1, 1]})
    assert follow_exams([first, second]).changes()["change"].to_dict() == {"7": 100, "1": 0}


def test_a_section_is_followed_into_an_exam_that_names_its_sections_otherwise():
    rows = {"a": [0, 1], "b": [1, 1]}
    exams = [sitting("May", rows, sections=["X", "Y"]), sitting("June", rows, sections=["Lab 1", "Lab 2"])]
    assert follow_exams(exams, "X").students.index.tolist() == ["a"]
    assert follow_exams(exams, "Lab 2").students.index.tolist() == ["b"]


def test_a_student_who_changed_section_is_followed_in_the_new_one():
    rows = {"a": [0, 1], "b": [1, 1]}
    exams = [
        sitting("May", rows, sections=["X", "X"]),
        sitting("June", rows, sections=["Y", "X"]),
        sitting("July", rows),
    ]
    assert follow_exams(exams, "Y").students.index.tolist() == ["a"]


def test_nothing_in_common_gives_the_reason():
    first, second = sitting("May", {"a": [0, 1]}), sitting("June", {"b": [1, 1]}, "")
    history = follow_exams([first, second])
    assert history.shortfall.startswith("Not enough data: no student has marks in two")
    assert history.changes().empty
    assert len(history.unmatched) == 2
    assert "only one exam" in follow_exams([first]).shortfall
