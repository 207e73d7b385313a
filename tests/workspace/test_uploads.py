from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.course import Course, StaleChange
from eduanalytics.course.records import exams, skills
from eduanalytics.course.records.entered import enter_points
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.files import File, load
from eduanalytics.readers.skills.tables import find_skills
from eduanalytics.readers.tables.book import Book
from eduanalytics.skills import Thresholds
from eduanalytics.workspace import Workspace, uploads
from eduanalytics.workspace.plans import plan_skills
from eduanalytics.workspace.uploads import Upload, plan_marks

CHANGES = Path(__file__).parents[1] / "readers" / "changes"
CLASS = ["Ann Lee", "Bo Chen", "Cy Dunn", "Di Evans", "Flo Gray"]


def file(source):
    return load(CHANGES / source) if source.endswith(".csv") else File("quiz.csv", source.encode())


def save(workspace, upload):
    plan = plan_marks(workspace, upload)
    workspace.change(plan.sentence, plan.save)
    return plan


def start(source, choices=None):
    """A workspace with one exam, each of whose questions has a skill of its own."""
    workspace, upload = (
        Workspace(Course.new("Physics")),
        Upload(file(source), choices or Choices(), id="exam"),
    )
    save(workspace, upload)
    for question in exam(workspace).marks.earned:
        exams.tag_question(workspace.course, "exam", question, f"was {question}")
    return workspace


def propose(workspace, source, **choice):
    return replace(uploads.propose(workspace, file(source), "exam"), **choice)


def correct(workspace, **choices):
    upload = uploads.saved_upload(workspace.course, "exam")
    save(workspace, replace(upload, choices=replace(upload.choices, **choices)))


def exam(workspace):
    return workspace.exam("exam")


def earned(workspace):
    return exam(workspace).marks.earned.fillna(-1).T.to_dict("list")


@pytest.fixture
def hand():
    columns = {2: "Left out", 7: "Left out"}
    return start("hand.csv", Choices(rows={8: "Left out", 10: "Left out"}, columns=columns, maxima={"Q4": 8}))


@pytest.mark.parametrize("name", ["hand_regraded.csv", "hand_regraded_comment.csv"])
def test_a_regraded_file_keeps_the_corrections_and_is_undone_in_one_step(hand, name):
    before = earned(hand)
    plan = save(hand, propose(hand, name))
    assert (plan.sentence, plan.losses) == ("Replace the marks of Hand", ())
    assert plan.changes == ("Changes 2 marks, for Bo Chen.",)
    assert plan.table.to_numpy().tolist() == [["Bo Chen", "Q1", 2, 4], ["Bo Chen", "Q2", 3, 6]]
    assert (list(earned(hand)), earned(hand)["Bo Chen"]) == (CLASS, [4, 6, 1, 4])
    assert exam(hand).marks.possible.tolist() == [4, 6, 5, 8]
    hand.course.undo()
    assert (earned(hand), uploads.saved_upload(hand.course, "exam").file.name) == (before, "hand.csv")


def test_the_alphabet_is_asked_once():
    with pytest.raises(InputError, match="Answer that first"):
        start("pl.csv")
    workspace = start("pl.csv", Choices(replies={"encoding": "cp1250"}))
    assert save(workspace, propose(workspace, "pl_regraded.csv")).changes == (
        "Changes 1 mark, for Jan Kowalski.",
    )
    assert next(iter(earned(workspace))) == "Łukasz Wałęsa"


@pytest.mark.parametrize("source", ["homework.csv", "test3.csv"])
def test_another_exams_file_becomes_a_new_exam(hand, source):
    before = earned(hand)
    upload = propose(hand, source)
    assert "looks like another exam" in plan_marks(hand, upload).changes[0]
    save(hand, upload)
    assert (earned(hand), len(hand.exam_names())) == (before, 2)


def test_what_a_forced_replacement_loses_is_named(hand):
    enter_points(hand.course, "exam", "Q4", "written", pd.Series({"Bo Chen": 7.0, "Flo Gray": 1.0}), 8)
    upload = propose(
        hand, "Name,Q1,Q2,Q4,Lab\nworth,4,6,8,5\nAnn Lee,4,,6,3\nBo Chen,2,3,5,1\nGus New,1,1,1,1"
    )
    plan = plan_marks(hand, replace(upload, keeps_rest=False))
    assert plan.changes == (
        "Changes 1 mark, for Bo Chen.",
        "Adds the student Gus New.",
        "Adds the question Lab.",
    )
    assert plan.losses[:5] == (
        "Drops the students Cy Dunn, Di Evans and Flo Gray.",
        "Drops the question Q3.",
        "Wipes 1 mark, for Ann Lee.",
        "Cannot carry over the tags of Q3.",
        "Cannot carry over the points entered from written answers, for Bo Chen on Q4 and Flo Gray on Q4.",
    )
    assert "Ed Fox (dropped)" in " ".join(plan.losses[5:])


def test_part_of_a_class_is_updated_and_outlasts_a_correction(hand):
    enter_points(hand.course, "exam", "Essay", "written", pd.Series({"Flo Gray": 2.0}), 3)
    plan = save(hand, propose(hand, "partial.csv"))
    assert (plan.sentence, plan.losses, plan.is_part) == ("Update the marks of Hand", (), True)
    correct(hand, maxima={"Q4": 9})
    assert (earned(hand)["Bo Chen"], earned(hand)["Flo Gray"]) == ([4, 6, 1, 4, -1], [4, 4, 3, 6, 2])
    assert exam(hand).marks.possible.tolist() == [4, 6, 5, 9, 3]
    save(hand, propose(hand, "hand.csv"))
    assert (list(earned(hand)), earned(hand)["Bo Chen"]) == (CLASS, [2, 3, 1, 4, -1])


def test_a_file_without_maxima_does_not_lower_them(hand):
    save(hand, propose(hand, "nomax.csv"))
    assert exam(hand).marks.possible.tolist() == [4, 6, 5, 8]
    inferred = start("nomax.csv")
    save(inferred, propose(inferred, "Name,Q1,Q2,Q3,Q4\nBo Chen,2,3,1,7\nDi Evans,1,0,2,3"))
    assert exam(inferred).marks.possible.tolist() == [4, 6, 3, 7]


@pytest.mark.parametrize("seed", range(10))
def test_an_update_changes_just_the_marks_that_the_file_has(seed):
    rng = np.random.default_rng(seed)
    names = pd.Index([f"Pat {letter * 3}" for letter in "abcdefghijkl"], name="Name")
    labels = [f"Q{number} /9" for number in range(1, 7)]

    def sheet(students, questions):
        marks = pd.DataFrame(
            rng.integers(0, 10, (students, questions)), rng.permutation(names)[:students], dtype=float
        )
        marks = marks.set_axis(rng.permutation(labels)[:questions], axis=1).rename_axis("Name")
        return marks.mask(np.eye(students, questions, -2, bool))

    first = sheet(9, 6)
    workspace, expected = start(first.to_csv()), first.stack().dropna().to_dict()
    for _ in range(3):
        part = sheet(6, 4)
        save(workspace, uploads.aim(workspace, Upload(file(part.to_csv())), "exam"))
        expected |= part.stack().dropna().to_dict()
    saved = exam(workspace).marks.earned.stack().dropna()
    assert {(name, f"{label} /9"): mark for (name, label), mark in saved.items()} == expected
    assert all(tags == [f"was {label}"] for label, tags in exam(workspace).tag_names.items())


def test_an_update_keeps_the_options_that_the_others_chose():
    workspace = start("Name,Q1,Q2\nKey,A,B\nAnn,A,B\nBo,C,B\nCy,A,D")
    save(workspace, propose(workspace, "Name,Q1,Q2\nKey,A,B\nBo,A,B\nDi,B,C"))
    chosen = exam(workspace).marks.chosen_options()
    assert chosen.T.to_dict("list") == {"Ann": [*"AB"], "Bo": [*"AB"], "Cy": [*"AD"], "Di": [*"BC"]}


def test_namesakes_are_told_apart_by_their_marks_or_asked_about():
    workspace = start("Name,Q1 /5,Q2 /5\nSam Lee,1,2\nSam Lee,3,4\nTia Tan,5,5")
    assert not plan_marks(workspace, propose(workspace, "Name,Q1 /5,Q2 /5\nSam Lee,3,4\nSam Lee,1,2")).doubts
    upload = uploads.aim(workspace, Upload(file("Name,Q1 /5,Q2 /5\nSam Lee,3,5\nTia Tan,5,5")), "exam")
    [doubt] = plan_marks(workspace, upload).doubts
    second = next(option for option, wording in doubt.options.items() if "3, 4" in wording)
    save(workspace, replace(upload, choices=upload.choices.with_replies({doubt.key: second})))
    assert list(earned(workspace).values()) == [[1, 2], [3, 5], [5, 5]]


def canvas(*questions):
    count = len(questions)
    heading = ",".join(f"{question},1.0" for question in questions)
    rows = [
        f"S{n},{n},0{n},A,1,,2026-10-07 14:17:07 UTC,1,{'x,1.0,' * count}{count},0,{count}" for n in (1, 2)
    ]
    lead = "name,id,sis_id,section,section_id,section_sis_id,submitted,attempt"
    return "\n".join([f"{lead},{heading},n correct,n incorrect,score", *rows])


def tags_by_id(workspace):
    ids = exam(workspace).marks.question_ids
    return {ids[label]: tags for label, tags in exam(workspace).tag_names.items()}


@pytest.mark.parametrize(
    ("before", "after", "new_ids"),
    [
        (("11: Choose one", "12: Choose one"), ("12: Choose one", "11: Choose one"), ("11", "12")),
        (("11: Name it", "12: Draw it"), ("10: Draw it", "12: Name it", "11: Say what it is"), ("11", "12")),
        (
            ("11: Why do rivers bend?", "12: How do glaciers move?"),
            ("21: How do most glaciers move?", "22: Why do old rivers bend?"),
            ("22", "21"),
        ),
    ],
)
def test_tags_follow_shuffled_questions_by_id_and_then_by_wording(before, after, new_ids):
    workspace = start(canvas(*before))
    save(workspace, propose(workspace, canvas(*after)))
    assert tags_by_id(workspace) == dict(zip(new_ids, (["was Q1"], ["was Q2"]), strict=True))


@pytest.mark.parametrize(("label", "is_same"), [("Oral exam", True), ("Speaking", True), ("Poster", False)])
def test_a_renamed_column_keeps_its_tags_and_another_does_not_get_them(label, is_same):
    rows = "\nOut of,9,9\nAnn,1,{}\nBo,2,{}\nCy,3,{}\nDi,5,{}"
    workspace = start(f"Name,Essay,Oral{rows}".format(4, 7, 2, 9))
    marks = (4, 7, 2, 9) if label == "Speaking" else (1, 1, 8, 3)
    save(workspace, propose(workspace, f"Name,Essay,{label}{rows}".format(*marks), keeps_rest=False))
    assert exam(workspace).tag_names.get(label) == (["was Oral"] if is_same else None)


def test_an_unticked_question_comes_back_with_its_pass_mark_and_tags(hand):
    exams.keep_thresholds(hand.course, "exam", Thresholds(question_pass_marks={"Q2": 80}))
    correct(hand, labels={"Q2": ""})
    assert list(exam(hand).marks.earned) == ["Q1", "Q3", "Q4"]
    correct(hand, labels={})
    assert (exam(hand).thresholds.pass_mark_of("Q2"), exam(hand).tag_names["Q2"]) == (80, ["was Q2"])


def test_a_correction_in_a_second_tab_does_not_undo_a_regrade(hand):
    other = Workspace(hand.course)
    with other.looking():
        seen = uploads.saved_upload(other.course, "exam")
    save(hand, propose(hand, "hand_regraded.csv"))
    with pytest.raises(StaleChange):
        save(other, replace(seen, choices=replace(seen.choices, maxima={"Q1": 5})))
    assert earned(hand)["Bo Chen"] == [4, 6, 1, 4]


def test_a_skills_file_says_what_it_replaces_and_follows_a_renamed_skill(hand):
    skills.rename_skill(hand.course, skills.skill_ids(hand.course, ["was Q1"])["was Q1"], "Forces")
    reading = find_skills(Book(file("Question,Skills\nQ1,was Q1\nQ2,Energy\nQ3,was Q3\nQ5,Energy")))
    plan = plan_skills(hand.course, "exam", reading)
    assert plan.changes == ("Adds the skill Energy.", "Reads was Q1 as Forces.", "Hand has no question Q5.")
    assert plan.losses == ("Replaces the tags of Q2.", "Removes the tags of Q4.")
    hand.change(plan.sentence, plan.save)
    assert list(exam(hand).skill_table()) == ["Forces", "was Q3", "Energy"]


def test_a_correction_asks_nothing_about_namesakes_with_equal_marks():
    workspace = start("Name,Q1 /5,Q2 /5\nSam Lee,1,2\nSam Lee,1,2\nTia Tan,5,5")
    correct(workspace, maxima={"Q1": 6})
    assert exam(workspace).marks.possible.tolist() == [6, 5]
