import numpy as np
import pandas as pd
import pytest

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.readers import read_problems
from eduanalytics.text.meaning import Embedding, embed
from eduanalytics.text.vectors import unit_rows
from eduanalytics.topics import Bank, TopicEdit, catalogue_topics, find_wording, survey_bank, with_names
from eduanalytics.topics.catalogue.families import MOST_FAMILIES, families_by_meaning, fold_families
from eduanalytics.topics.catalogue.phrases import telling_phrases
from eduanalytics.topics.catalogue.titles import Wording
from eduanalytics.topics.search import search, searchable

PAIRS = {
    "Find the standard deviation of the {}, and of the {}.": "heights weights ages scores prices speeds".split(),
    "Factor the trinomial by {}, or by {}.": "grouping guessing hand tiles pattern substitution".split(),
}
TEXTS = tuple(text.format(words[at], words[at - 1]) for text, words in PAIRS.items() for at in range(6))
UNTAGGED = Bank(tuple(map(str, range(12))), TEXTS, ((),) * 12)


@pytest.fixture(scope="module")
def survey():
    return survey_bank(TEXTS, 2)


def names(catalogue):
    return [catalogue.table.at[catalogue.main[row], "name"] for row in (0, 6)]


def tagged(first, second):
    return Bank(UNTAGGED.ids, TEXTS, ((first,),) * 6 + ((second,),) * 6)


def test_an_untagged_topic_is_named_by_its_phrase(survey):
    assert names(with_names(catalogue_topics(survey), UNTAGGED)) == [
        "Standard deviation",
        "Factor the trinomial",
    ]


def test_tags_name_a_topic_unless_the_instructor_has(survey):
    bank = tagged("2.7 measures_of_spread", "Factoring")
    assert names(with_names(catalogue_topics(survey), bank)) == ["Measures of spread", "Factoring"]
    edited = catalogue_topics(survey, {catalogue_topics(survey).main[6]: TopicEdit("my own")})
    assert names(with_names(edited, bank)) == ["Measures of spread", "my own"]


def test_no_name_repeats(survey):
    found = names(with_names(catalogue_topics(survey), tagged("Maths", "Maths")))
    assert set(found) in ({"Maths", "Maths: standard deviation"}, {"Maths", "Maths: factor the trinomial"})


def test_a_skill_of_the_course_names_only_a_topic_near_it(survey, sentence_model):
    wording = find_wording(survey, TEXTS, embed(TEXTS))
    named = with_names(catalogue_topics(survey), UNTAGGED, ["Volcanoes", "Factoring trinomials"], wording)
    assert names(named) == ["Standard deviation", "Factoring trinomials"]


def test_many_topics_fold_into_a_few_families_by_their_words():
    topics = pd.RangeIndex(1, 61)
    words = pd.get_dummies(pd.Series(topics % MOST_FAMILIES, topics)).astype(float)
    families = fold_families(topics.to_series(), topics.to_series(), words, topics.to_series() > 0)
    assert families.tolist() == list(range(46, 61)) * 4


def test_the_search_adds_problems_of_like_meaning(sentence_model):
    problems, embedding = searchable(UNTAGGED.ids, TEXTS), embed(TEXTS)
    exact, near = search(problems, "factorise polynomials", embedding)
    assert not len(exact) and len(near) and set(near) <= set(range(6, 12))
    assert [len(rows) for rows in search(problems, "zebra", embedding)] == [0, 0]
    assert search(problems, "prices")[0].tolist() == [4, 5]


def test_a_large_model_opens_on_families_with_distinct_names():
    bank = read_problems(SAMPLES_FOLDER / "earth_science" / "problems.csv")
    named = with_names(catalogue_topics(survey_bank(bank.texts, 40)), bank)
    families = named.table.groupby("family")["kind"]
    assert named.table["name"].is_unique
    assert len(set(map(named.family_name, families.groups))) == len(families) <= MOST_FAMILIES
    assert families.agg(lambda kinds: (kinds == "skill").nunique()).max() == 1


def test_a_proper_name_keeps_its_capitals():
    found = telling_phrases(
        {
            1: ["What feeds the Dead Sea?", "How deep is the Dead Sea?"],
            2: ["Standard deviation is what?", "Find the standard deviation."],
        }
    )
    assert [next(iter(phrases)) for phrases in found.values()] == ["Dead Sea", "standard deviation"]


def test_a_phrase_does_not_end_in_a_verb():
    ends = ("the origin", "a point", "two points", "the vertex", "both intercepts", "the focus")
    found = telling_phrases({1: [f"Write the straight line passing through {end}." for end in ends]})
    assert next(iter(found[1])) == "straight line"


@pytest.mark.parametrize(
    ("tag", "name"),
    [
        ("Statistics > Spread", "Spread"),
        ("Solve x > 3", "Solve x > 3"),
        ("section_4.9_exercises", "Standard deviation"),
        ("https://example.org/books/spread", "Standard deviation"),
    ],
)
def test_a_tag_names_a_topic_only_by_the_skill_that_it_says(survey, tag, name):
    assert names(with_names(catalogue_topics(survey), tagged(tag, "Factoring")))[0] == name


def test_families_by_meaning_keep_subjects_and_reminders_apart():
    subjects = np.arange(42) % 10
    centres = unit_rows(np.eye(10)[subjects] + np.random.default_rng(0).normal(0, 0.05, (42, 10)))
    sizes = pd.Series([50] * 10 + [5] * 32, range(1, 43))
    families = families_by_meaning(centres, sizes, pd.Series(sizes.index <= 40, sizes.index))
    assert families[:40].tolist() == list(range(1, 11)) * 4
    assert families[41] == families[42] > 40


@pytest.mark.parametrize("query", ["HR diagram", "hr diagram", "H-R diagram", "H–R diagram"])
def test_the_search_finds_initials_however_they_are_written(query):
    texts = ["Sketch an H–R diagram.", "Draw a line through the diagram.", "Read the HR diagram."]
    assert search(searchable(list("abc"), texts), query)[0].tolist() == [0, 2]


def test_a_word_that_many_topics_share_does_not_give_one_a_skills_name(survey, sentence_model):
    """The topics are equally near the skill, and at first only one of them has "stars"."""
    skill, other = embed(["Variable stars", "Baking bread"]).vectors
    across = unit_rows((other - (other @ skill) * skill)[None])[0]
    centres = Embedding(np.array([0.58 * skill + (1 - 0.58**2) ** 0.5 * across] * 2), "meaning")

    def named(*phrases):
        wording = Wording({1: phrases[:1], 2: phrases[1:]}, centres)
        return with_names(catalogue_topics(survey), UNTAGGED, ["Variable stars"], wording).table.at[1, "name"]

    assert named("pulsating stars", "dust") == "Variable stars"
    assert named("hot stars", "neutron stars") == "Hot stars"
