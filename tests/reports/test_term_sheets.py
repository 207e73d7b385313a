import re

import pandas as pd

from eduanalytics.reports.student_sheets import sheets_to_print
from eduanalytics.skills import Marks, Sitting, assess, build_lattice, pool_exams


def sheet(weight):
    def exam(name, rows, weight=1):
        earned = pd.DataFrame.from_dict(rows, orient="index", columns=["Q1", "Q2", "Q3"])
        return Sitting(
            name, Marks.from_frame(earned, 1), pd.DataFrame({"Maps": 1}, earned.columns), weight=weight
        )

    marks, skills = pool_exams(
        [
            exam("May", {"Ann": [0, 1, 0]}),
            exam("June", {"Bo": [1, 1, 1]}),
            exam("July", {"Ann": [0, 0, 0]}, weight),
        ]
    )
    return sheets_to_print(assess(marks, build_lattice(skills)), "Term", students=["Ann"]).decode()


def test_each_exam_is_named_once_among_the_questions_to_look_at():
    assert "Look again at May (Q1, Q3), July (Q1) and 2 more." in sheet(1)


def test_a_student_sees_their_score_in_each_exam_and_which_one_they_lack():
    scores = re.findall(r"<div><span>(.*?)</span><b>(.*?)</b>", sheet(1))
    assert scores == [("May", "33%"), ("June", "no mark"), ("July", "0%")]


def test_a_weighted_score_is_not_passed_off_as_a_plain_share_of_the_points():
    said = "</b> of the points on the questions you have a mark for"
    assert f"17%{said}." in sheet(1)
    assert f"8%{said}, with each exam counted by its weight." in sheet(3)
