import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.study import group_questions, suggest_skills
from eduanalytics.study.tagging import MOST_EXAMPLES, SURE, nearest_examples

QUESTIONS = pd.Series(
    {
        "Q1": "How does a green leaf make sugar from sunlight?",
        "Q2": "Why did the price of bread rise when wheat ran short?",
        "Q3": "What is the chance of two heads when tossing two coins?",
        "Q4": "<p> </p>",
    }
)
SKILLS = ["Probability", "Supply and demand", "Photosynthesis"]


def test_skills_are_found_with_no_word_in_common(sentence_model):
    found = suggest_skills(QUESTIONS, SKILLS)
    assert found["skill"].dropna().to_dict() == {"Q1": SKILLS[2], "Q2": SKILLS[1], "Q3": SKILLS[0]}
    assert (found["confidence"]["Q4"], found.attrs["note"]) == (0, "")


def test_without_the_model_statements_are_matched_by_words_and_it_says_so(no_model):
    found = suggest_skills(
        QUESTIONS, dict.fromkeys(SKILLS, "") | {"Probability": "Find the chances of a toss"}
    )
    assert found["skill"].dropna().to_dict() == {"Q3": "Probability"}
    assert "not been downloaded" in found.attrs["note"]


def test_another_language_is_matched_by_words():
    asked = ["Wie groß ist die Fläche eines Kreises?", "Wie wahrscheinlich ist es, eine Sechs zu würfeln?"]
    found = suggest_skills(asked, ["Wahrscheinlichkeit", "Kreisfläche"])
    assert found["skill"].tolist() == ["Kreisfläche", "Wahrscheinlichkeit"]
    assert "only English" in found.attrs["note"]


def test_examples_teach_skills_whose_names_say_nothing():
    examples = {
        "How does a leaf make sugar?": "K2",
        "What is the chance of heads when tossing coins?": ["K1"],
    }
    found = suggest_skills(QUESTIONS[["Q1", "Q3"]], ["K1", "K2"], examples)
    assert found["skill"].tolist() == ["K2", "K1"]


@pytest.mark.parametrize("skills", [["French verbs"], ["French verbs", "Baroque music"]])
def test_skills_of_another_subject_are_never_sure(skills):
    assert suggest_skills(QUESTIONS, skills)["confidence"].max() < SURE


def test_nothing_to_work_on():
    assert suggest_skills([], SKILLS).empty
    assert suggest_skills(["?"], ["!"])["second"].isna().all()
    with pytest.raises(InputError, match="no skills"):
        suggest_skills(QUESTIONS, [" "])


def test_a_large_bank_is_cut_down_to_the_nearest_examples():
    bank = [f"Solve equation {number}" for number in range(2 * MOST_EXAMPLES)] + ["Toss three coins"]
    nearest = nearest_examples(["Toss two coins"], bank)
    assert (len(nearest), nearest[0]) == (MOST_EXAMPLES, "Toss three coins")


def test_questions_are_grouped_by_subject_and_named():
    coins = [f"{start} coins tossed?" for start in ("Two", "Were three", "Why are", "When were")]
    leaves = [f"{start} a leaf make sugar?" for start in ("Can", "How does", "Why does", "When does")]
    groups = group_questions(pd.Series([*coins, *leaves, ""], list("abcdefghi")))
    assert [(group.name[:4], group.questions) for group in groups] == [
        ("Coin", list("abcd")),
        ("Leaf", list("efgh")),
    ]


def test_a_group_is_named_by_a_phrase_that_its_questions_use():
    questions = [f"{start} the standard deviation?" for start in ("What is", "Why use", "Is 3", "Who has")]
    assert [group.name for group in group_questions(questions)] == ["Standard deviation"]


@pytest.mark.usefixtures("sentence_model")
def test_grouping_reports_its_progress():
    shares = []
    group_questions(
        [f"What is {n} and {n}?" for n in range(50)], progress=lambda done, _: shares.append(done)
    )
    assert shares[0] == 0 < shares[-1] < 1
