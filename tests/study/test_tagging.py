from dataclasses import replace

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.readers import read_marks, read_problems, read_skills
from eduanalytics.study import suggest_question_skills
from eduanalytics.topics import TopicEdit, catalogue_topics, survey_bank

FOLDER = SAMPLES_FOLDER / "earth_science"


def test_suggestions_from_tags_mostly_match_the_exams_own():
    truth = read_skills(FOLDER / "midterm_skills.csv")
    found = suggest_question_skills(
        read_marks(FOLDER / "midterm.csv").texts, read_problems(FOLDER / "problems.csv")
    )
    right = [truth.at[question, skill] for question, skills in found.items() for skill in skills]
    assert sum(right) >= 0.85 * len(right)
    assert sum(right) >= 0.7 * truth.to_numpy().sum()


def test_without_tags_the_named_topics_are_suggested():
    bank = read_problems(FOLDER / "problems.csv")
    untagged, survey = replace(bank, skills=((),) * len(bank)), survey_bank(bank.texts, 8)
    text = "Which arrives first at a seismometer, the P wave or the S wave?"
    topic = catalogue_topics(survey).classify(text).index[0]
    named = catalogue_topics(survey, {topic: TopicEdit(name="Waves")})
    assert suggest_question_skills({"Q1": text, "Q2": " "}, untagged, named) == {"Q1": ("Waves",)}
    assert suggest_question_skills({"Q1": text}, untagged) == {}
