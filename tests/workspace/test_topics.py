import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.course import Course, StaleChange
from eduanalytics.course.records import bank
from eduanalytics.course.records.exams import add_exam
from eduanalytics.course.records.skills import delete_skill, skill_ids
from eduanalytics.readers import read_problems
from eduanalytics.reports.bank import bank_table
from eduanalytics.skills import Marks
from eduanalytics.topics import Bank, suggest_tags
from eduanalytics.workspace import Workspace, samples, topics
from eduanalytics.workspace.bank_upload import plan_bank

SAMPLE = read_problems(SAMPLES_FOLDER / "earth_science" / "problems.csv")


def bank_of(*rows, **others):
    """Each row is "text", "text:skill" or "text:skill:answer"."""
    texts, skills, answers = zip(*([*row.split(":"), "", ""][:3] for row in rows), strict=True)
    ids, skills = tuple(str(n + 1) for n in range(len(rows))), tuple((s,) * bool(s) for s in skills)
    return Bank(ids, texts, skills, pd.DataFrame(others, dtype=str), answers=answers)


def upload(workspace, problems, replaces=False):
    plan = plan_bank(workspace.course, problems, replaces)
    workspace.change(plan.sentence, plan.save)
    return plan


def tag(workspace, skills, reviewed=True):
    workspace.change("Tag", topics.tag, workspace.topics(), skills, reviewed)


@pytest.fixture
def empty():
    return Workspace(Course.new("Geology"))


@pytest.fixture
def fitted(empty):
    bank.load_folder(empty.course, SAMPLES_FOLDER / "earth_science")
    return empty


def test_the_shipped_findings_are_those_of_the_sample_bank(sentence_model):
    """If this fails, run scripts/make_sample_topics.py."""
    shown = Workspace(samples.earth_science()).topics()
    survey, fresh = shown.catalogue.survey, suggest_tags(SAMPLE.texts, SAMPLE.skills)
    proportions = survey.topics.transform(SAMPLE.texts).fillna(0).to_numpy()
    np.testing.assert_allclose(survey.shares[:, 0], proportions.max(axis=1), atol=0.01)
    assert shown.suggestions["skill"].equals(fresh["skill"])
    np.testing.assert_allclose(shown.suggestions["confidence"], fresh["confidence"], atol=0.01)


def test_a_read_only_course_without_a_fit_gets_its_topics(empty):
    upload(empty, SAMPLE)
    empty.course.read_only = True
    assert topics.start_missing(empty, empty.topics())[0].wait(120)
    assert len(empty.topics().catalogue.main) == len(SAMPLE)


def test_the_fit_of_an_undone_upload_is_neither_shown_nor_saved(fitted):
    seen = fitted.topics()
    upload(fitted, bank_of(*SAMPLE.texts[:40]), replaces=True)
    job, _ = topics.start_missing(fitted, fitted.topics())
    fitted.course.undo()
    assert topics.start_missing(fitted, fitted.topics()) == (None, None)
    assert job.wait(120) and fitted.topics().fit_id == seen.fit_id


def test_adding_keeps_every_problem_answer_and_column(empty):
    upload(empty, bank_of("one:Maps", "two::2", "three", Week=["1", "1", ""]))
    plan = upload(
        empty, bank_of("three:Units:3", "two::II", "one:Units", "four", Week=list("2222"), By=list("abcd"))
    )
    table = bank_table(empty.topics().bank, None, None)
    assert table[["id", "text", "skills", "answer", "Week", "By"]].to_numpy().tolist() == [
        ["1", "one", "Maps", "", "1", "c"],
        ["2", "two", "", "2", "1", ""],
        ["3", "three", "Units", "3", "2", "a"],
        ["4", "two", "", "II", "2", "b"],
        ["5", "four", "", "", "2", "d"],
    ]
    assert (plan.sentence, plan.losses) == ("Add 2 problems to the bank", ())
    assert upload(empty, bank_of("four")).changes == ("The bank has all of these already.",)


def test_replacing_keeps_her_tags_over_the_files_and_names_what_goes(empty):
    upload(empty, bank_of("one:Maps", "two:Maps", "three", "four", "five:Maps:5"))
    tag(empty, {0: ["Graphs"], 3: ["Graphs"]})
    tag(empty, {2: ["Graphs"]}, reviewed=False)
    plan = upload(empty, bank_of("five", "three:Units", "two:Units", "one:Maps"), replaces=True)
    assert empty.topics().bank.skills == (("Maps",), ("Units",), ("Units",), ("Graphs",))
    assert empty.topics().bank.answers == ("5", "", "", "")
    assert plan.losses == ("Dropped: 1 problem (4 “four”). You had tagged 1 of them.",)
    assert "Tagged as the file says: 2 problems (2 “three”; 3 “two”)." in plan.changes


def test_named_topics_take_in_new_problems_and_go_only_with_their_bank(fitted):
    seen, text = fitted.topics(), "Why does an S wave stop at the liquid core?"
    fitted.change("Rename", bank.rename_topic, seen.fit_id, 1, "Mine")
    upload(fitted, bank_of(text, "zzz"))
    catalogue = fitted.topics().catalogue
    assert catalogue.label(1) == "1. Mine"
    assert catalogue.main.tolist() == [*seen.catalogue.main, seen.catalogue.classify(text).idxmax(), 0]
    assert "“Mine”) go" in upload(fitted, bank_of("one", "two"), replaces=True).losses[1]
    assert fitted.topics().catalogue is None
    fitted.course.undo()
    assert fitted.topics().catalogue.label(1) == "1. Mine"


rows = st.lists(st.sampled_from(["a", "a::1", "a::2", "b:X", "b:Y", "c", "", "d::4"]), min_size=1, max_size=6)


@given(rows, rows, st.booleans())
def test_no_upload_drops_a_chosen_tag_or_an_answer_unannounced_and_undo_restores(first, second, replaces):
    workspace = Workspace(Course.new("Geology"))
    upload(workspace, bank_of(*first))
    tag(workspace, {0: ["Mine"]})
    before = bank_table(workspace.topics().bank, None, None)
    plan = upload(workspace, bank_of(*second), replaces)
    now = workspace.topics().bank
    assert ("Mine",) in now.skills or (replaces and "You had tagged 1" in plan.losses[0])
    given_answers = {tuple(row.split("::")) for row in second + first * (not replaces) if "::" in row}
    assert given_answers <= {(text, now.answer(row)) for row, text in enumerate(now.texts)}
    if workspace.course.undoable.sentence != "Tag":
        workspace.course.undo()
    pd.testing.assert_frame_equal(bank_table(workspace.topics().bank, None, None), before)


def test_a_merge_shows_her_names_and_is_undone(fitted):
    fit = fitted.topics().fit_id
    for topic, name in ((1, "Waves"), (3, "Rocks")):
        fitted.change("Rename", bank.rename_topic, fit, topic, name)
    fitted.change("Merge", bank.merge_topics, fit, 1, 2)
    assert fitted.topics().catalogue.label(2) == "2. Waves"
    fitted.change("Merge", bank.merge_topics, fit, 2, 3)
    assert fitted.topics().catalogue.label(3) == "3. Rocks / Waves"
    fitted.change("Rename", bank.rename_topic, fit, 3, "Both")
    assert fitted.topics().catalogue.label(3) == "3. Both"
    for _ in range(3):
        fitted.course.undo()
    assert fitted.topics().catalogue.label(1) == "1. Waves"


def test_a_second_tab_overwrites_neither_a_name_nor_a_tag(fitted):
    other = Workspace(fitted.course)
    with other.looking():
        seen = other.topics()
    fitted.change("Rename", bank.rename_topic, seen.fit_id, 1, "Waves")
    tag(fitted, {0: ["Mine"]})
    for edit, *arguments in ((bank.rename_topic, seen.fit_id, 1, "Late"), (topics.tag, seen, {0: [], 1: []})):
        with pytest.raises(StaleChange):
            other.change("Late", edit, *arguments)
    other.change("Another problem", topics.tag, seen, {1: ["Theirs"]})
    assert fitted.topics().bank.skills[:2] == (("Mine",), ("Theirs",))


def test_a_deleted_skill_leaves_the_tags_and_the_suggestions(fitted):
    fitted.change("Delete", delete_skill, skill_ids(fitted.course, ["Maps"])["Maps"])
    shown = fitted.topics()
    assert "Maps" not in set().union(*shown.bank.skills, shown.suggestions["skill"])
    assert shown.suggestions["skill"][shown.suggestions["suspect"]].notna().all()
    job = topics.start_suggesting(fitted)
    assert job.wait(120) and job.state == "done"


def test_a_tag_given_under_the_mask_is_the_real_skill(empty):
    add_exam(empty.course, "Quiz", Marks.from_frame(pd.DataFrame({"Q1": [1]}, ["Ann Long"])))
    upload(empty, bank_of("Ask Ann Long:Long division", "two"))
    masked = Workspace(empty.course, masked=True)
    problem = masked.topics().bank[0]
    assert "Long" not in repr(problem)
    tag(masked, {1: problem.skills})
    assert empty.topics().bank.skills == (("Long division",),) * 2
