import pytest

from eduanalytics.summaries import with_goals


def test_the_sample_covers_every_goal_but_the_rock_cycle(sample):
    assert sample.uncovered_goals == (
        "Explain how igneous, sedimentary and metamorphic rocks form in the rock cycle",
    )
    assert sample.goals[-1].missing == ("igneous", "sedimentary", "metamorphic", "cycle")


@pytest.mark.parametrize(
    ("goal", "title"),
    [
        ("Students will be able to explain subduction", "Plate boundaries"),
        ("Graphs", "Reading travel-time graphs"),
        ("Describe the main causes of a tsunami", "Earthquake size and hazards"),
        ("Describe the rock cycle", None),
        ("Describe the structure and function of the heart", None),
        ("???", None),
    ],
)
def test_a_goal_leads_to_the_reading_that_teaches_it(sample, goal, title):
    [matched] = with_goals(sample, [goal]).goals
    assert [sample.sentences[position].title for position in matched.sentences[:1]] == (
        [title] if title else []
    )


def test_goals_can_be_one_text_with_blank_and_repeated_lines(sample):
    assert [goal.text for goal in with_goals(sample, "Maps\n\n Units \nMaps").goals] == ["Maps", "Units"]
