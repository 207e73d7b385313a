import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.course import Course
from eduanalytics.course.records import bank
from eduanalytics.course.records.skills import merge_skills, rename_skill, skill_ids
from eduanalytics.readers import read_problems
from eduanalytics.topics import Bank, survey_bank

SAMPLE = read_problems(SAMPLES_FOLDER / "earth_science" / "problems.csv")
SMALL = Bank(("1", "2", "3"), ("one", "two", "three"), (("Maps",), (), ("Maps", "Units")))


@pytest.fixture(scope="module")
def survey():
    return survey_bank(SAMPLE.texts)


def course_with(problems, survey=None):
    course = Course.new("Geology")
    bank.set_bank(course, problems)
    if survey:
        bank.save_survey(course, course.get(bank.BANK_ID), survey)
    return course, course.get(bank.BANK_ID), bank.current_fit(course)


def test_tags_follow_the_courses_skills():
    course, bank_id, _ = course_with(SMALL)
    bank.tag_problems(course, bank_id, {1: ["units"], 0: []})
    ids = skill_ids(course, ["Maps", "Units"])
    rename_skill(course, ids["Units"], "Measures")
    assert bank.load_bank(course).skills == ((), ("Measures",), ("Maps", "Measures"))
    merge_skills(course, ids["Maps"], ids["Units"])
    assert bank.load_bank(course).skills == ((), ("Measures",), ("Measures",))


def test_a_new_bank_keeps_decided_tags_and_refuses_late_results(survey):
    course, old_id, _ = course_with(SMALL)
    bank.tag_problems(course, old_id, {1: ["Graphs"], 2: ["Graphs"]})
    bank.set_bank(course, Bank(("a", "b", "c"), ("new", "three", "two"), ((), ("Maps",), ())))
    assert bank.load_bank(course).skills == ((), ("Graphs",), ("Graphs",))
    with pytest.raises(InputError, match="replaced"):
        bank.save_survey(course, old_id, survey)
    with pytest.raises(InputError, match="replaced"):
        bank.tag_problems(course, old_id, {0: ["Maps"]})


def test_a_fit_and_its_edits_survive_saving(survey):
    course, _, fit = course_with(SAMPLE, survey)
    bank.rename_topic(course, fit, 1, " Waves ")
    bank.retype_topic(course, fit, 2, "scaffold")
    before, after = bank.load_topics(course), bank.load_topics(Course.from_bytes(course.to_bytes()))
    pd.testing.assert_frame_equal(after.table, before.table)
    assert (after.label(1), after.table.at[2, "kind"]) == ("1. Waves", "scaffold")
    assert (
        after.classify("An S wave").to_dict()
        == survey.topics.transform(["An S wave"]).iloc[0].loc[[1]].to_dict()
    )


def test_merges_chain_never_loop_and_come_apart(survey):
    course, _, fit = course_with(SAMPLE, survey)
    bank.merge_topics(course, fit, 1, 2)
    bank.merge_topics(course, fit, 2, 3)
    assert bank.load_topics(course).members[3].sum() == 3
    with pytest.raises(InputError, match="into itself"):
        bank.merge_topics(course, fit, 3, 1)
    bank.split_topic(course, fit, 3)
    assert len(bank.load_topics(course).table) == len(survey.kinds)


def test_names_stay_with_the_fit_that_they_named(survey):
    course, bank_id, named = course_with(SAMPLE, survey)
    bank.rename_topic(course, named, 1, "Waves")
    bank.save_survey(course, bank_id, survey)
    dropped = bank.current_fit(course)
    bank.save_survey(course, bank_id, survey)
    assert len(set(course.items(bank.FITS).values())) == 2
    assert bank.load_topics(course).label(1) != "1. Waves"
    with pytest.raises(InputError, match="replaced by newer"):
        bank.rename_topic(course, dropped, 1, "Late")
    bank.use_fit(course, named)
    assert bank.load_topics(course).label(1) == "1. Waves"
