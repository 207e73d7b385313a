import pytest

from eduanalytics.dashboard.pages.students.panels import panels_of
from eduanalytics.skills import follow_exams
from tests.skills.simulated_terms import simulate_term


def test_the_picture_has_a_dot_for_each_exam_that_tested_a_skill():
    history = follow_exams(simulate_term(1))
    averages = history.skill_averages()
    picture = panels_of(history, tuple(averages.index), "5")
    assert [panel["skill"] for panel in picture["panels"]] == averages.index.tolist()
    for panel in picture["panels"]:
        for points, table in ((panel["line"], averages), (panel["dots"], history.of_student("5"))):
            drawn = {picture["exams"][point["exam"]]: point["percent"] for point in points}
            assert drawn == pytest.approx(table.loc[panel["skill"]].dropna().to_dict(), abs=0.06)
