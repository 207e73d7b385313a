import re

import numpy as np
import pytest
from sklearn.metrics import normalized_mutual_info_score

from eduanalytics.reports.bank import bank_table, topic_table
from eduanalytics.topics import TopicEdit, catalogue_topics, measure_agreement, survey_bank
from eduanalytics.topics.catalogue import figures
from eduanalytics.topics.words.boilerplate import sieve
from eduanalytics.topics.words.corpus import read_corpus
from scripts.make_sample_bank import ODD_ONES, make_rows


def test_the_sample_bank_is_what_its_script_writes(bank):
    skills = map("; ".join, bank.skills)
    assert list(zip(bank.ids, bank.texts, skills, bank.answers, strict=True)) == make_rows()
    assert sum(not answer for answer in bank.answers) == len(ODD_ONES)


def test_the_samples_boilerplate_is_exactly_what_was_planted(survey):
    found = {" ".join(each.sentence.split()[:2]): each.kind for each in survey.boilerplate}
    assert found == {
        **dict.fromkeys(["Round your", "Show all", "Explain your"], "scaffold"),
        **dict.fromkeys(["You have", "Click Submit", "Click the", "Sorry, that"], "system guidance"),
    }


def test_topics_are_typed_with_a_reason(catalogue):
    table = catalogue.table
    assert table.at[catalogue.word_counts["attempts left"].idxmax(), "kind"] == "system guidance"
    assert table.at[catalogue.word_counts["wave"].idxmax(), "kind"] == "skill"
    assert table[table["kind"] != "skill"]["reason"].str.contains("such as “").all()


def test_a_reminders_topic_takes_no_problem_without_a_reminder(bank, catalogue):
    reminders = catalogue.table.index[catalogue.table["kind"] != "skill"]
    has_one = np.array(
        [bool(re.search("attempts|Explain your|Round your|Show all", text)) for text in bank.texts]
    )
    assert len(reminders) >= 3
    assert not np.isin(catalogue.main[~has_one], reminders).any()
    for topic in reminders:
        assert catalogue.table.at[topic, "problems"] == len(catalogue.typical(topic)) >= 10
        assert has_one[catalogue.typical(topic)[:10]].all()


def test_a_sentence_without_a_cue_is_found_by_its_spread(bank):
    texts = [
        f"{text}\nGood luck, brave geologists!" if row % 9 == 0 else text
        for row, text in enumerate(bank.texts)
    ]
    texts += [
        "Round your answer to the nearest tenth.",
        *(f"The drag on a {thing}. Find it." for thing in "bcd"),
    ]
    sieved = sieve(texts, read_corpus(texts))
    reasons = {each.sentence: each.reason for each in sieved.sentences}
    assert reasons["Good luck, brave geologists!"] == "It recurs in unrelated problems."
    assert sieved.kept[-4] == "Round your answer to the nearest tenth."
    assert not any("drag" in sentence for sentence in reasons)


def test_a_refit_without_boilerplate_loses_its_words_and_no_problem(bank, survey):
    refit = survey_bank(bank.texts, 8, without_boilerplate=True)
    assert not {"attempts left", "click", "sorry"} & set(refit.topics.vocabulary.words)
    assert ((refit.leading[:, 0] == 0) == (survey.leading[:, 0] == 0)).all()


def test_only_correlated_topics_form_a_family(plant):
    catalogue = catalogue_topics(survey_bank(plant()[1], 6))
    families = [sorted(name[0] for name in names) for _, names in catalogue.table.groupby("family")["name"]]
    assert sorted(families) == [["B", "D"], ["F"], ["G"], ["K"], ["L"]]


def test_merging_adds_shares_and_keeps_numbers(survey, catalogue):
    merged = catalogue_topics(survey, {1: TopicEdit(merged_into=3), 3: TopicEdit("Both", "scaffold")})
    assert merged.table.index.tolist() == catalogue.table.index.tolist()[1:]
    assert (merged.label(3), merged.table.at[3, "kind"]) == ("3. Both", "scaffold")
    assert merged.mixtures.toarray()[:, 1] == pytest.approx(
        catalogue.mixtures.toarray()[:, [0, 2]].sum(axis=1)
    )
    assert merged.classify("An S wave at a seismometer").idxmax() == 3


def test_everything_merged_into_one_topic_still_draws(survey):
    one = catalogue_topics(survey, {topic: TopicEdit(merged_into=1) for topic in survey.topics.numbers[1:]})
    assert len(figures.topic_map(one).data[1].x) == len(figures.correlation_grid(one).data[0].z) == 1


def test_words_run_from_frequent_to_distinctive(catalogue):
    assert catalogue.words(1, 0)["frequency"].round(2).is_monotonic_decreasing
    assert catalogue.words(1, 1)["exclusivity"].min() > catalogue.words(1, 0)["exclusivity"].min()


def test_agreement_matches_scikit_learn():
    rng = np.random.default_rng(0)
    topics = rng.integers(1, 6, 300)
    skills = [f"skill {topic + rng.integers(3)}" for topic in topics]
    assert measure_agreement(topics, skills).information == pytest.approx(
        normalized_mutual_info_score(skills, topics)
    )
    assert measure_agreement(topics, [None] * 300) is None


def test_the_samples_topics_follow_its_skills(bank, catalogue):
    assert measure_agreement(catalogue.main, bank.skills).purity > 0.85


def test_charts_and_tables_share_numbers_and_keep_names_as_text(survey):
    catalogue = catalogue_topics(survey, {2: TopicEdit("<b>x</b>")})
    points = {topic: label for topic, label, _ in figures.topic_map(catalogue).data[1].customdata}
    assert points[2] == "2. &lt;b&gt;x&lt;/b&gt;"
    assert sorted(points) == topic_table(catalogue)["topic"].tolist()
    assert points[2] in figures.correlation_grid(catalogue).data[0].y


def test_the_download_keeps_every_row_and_says_why_one_has_no_topic(bank, catalogue):
    table = bank_table(bank, catalogue, None)
    assert (tuple(table["id"]), tuple(table["text"])) == (bank.ids, bank.texts)
    assert set(table[table["topic"].isna()]["why no topic"]) == {"It has no text.", "It is only an image."}
    assert (
        table["topic"].value_counts().to_dict()
        == catalogue.table.query("kind == 'skill'")["problems"].to_dict()
    )
