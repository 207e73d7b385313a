from pathlib import Path

import pytest

from eduanalytics import InputError
from eduanalytics.answers import Comment, Excerpt
from eduanalytics.course import Course, StaleChange
from eduanalytics.course.records import answers, entered, exams, feedback
from eduanalytics.course.records.roster import load_roster
from eduanalytics.readers import read_answers, read_marks
from eduanalytics.readers.files import File
from eduanalytics.study.graded import preview_marks
from eduanalytics.workspace import Workspace
from eduanalytics.workspace.study import question_in

CHANGES = Path(__file__).parents[1] / "readers" / "changes"


@pytest.fixture
def workspace():
    return Workspace(Course.new("Geology"))


def read(name):
    return read_answers(CHANGES / f"{name}.csv")


def quiz(heading, *texts):
    rows = [f"Name,ID,{heading}", *(f"Pupil {'ABCDE'[n]},10{n},{text}" for n, text in enumerate(texts))]
    return read_answers(File("quiz.csv", "\n".join(rows).encode()))


def add(workspace, upload, *choices):
    return workspace.change("Add answers", answers.add_answers, upload, *choices)[0]


def grade(workspace, question_id, points=1):
    texts = workspace.answers(question_id).question.answers
    whole = [Excerpt(student, 0, len(text), text) for student, text in texts.items()]
    workspace.change("Grade", feedback.give, question_id, whole, Comment("Seen", points))


def enter(workspace, question_id, exam_id, question):
    shown, pairs = workspace.answers(question_id), load_roster(workspace.course).pairs(question_id, exam_id)
    preview = preview_marks(workspace.marks(exam_id), question, shown.grading.points(), 2, pairs)
    points = preview.changes["after"]
    workspace.change("Enter", entered.enter_points, exam_id, question, question_id, points, preview.possible)


def test_resubmissions_continue_their_question_go_to_review_and_can_be_undone(workspace):
    question_id = add(workspace, read("answers"))
    grade(workspace, question_id)
    [arrival] = answers.plan_upload(workspace.course, read("answers_resubmitted"))
    assert (arrival.question_id, arrival.added, arrival.changed) == (
        question_id,
        ["1010"],
        ["1004", "1005", "1008"],
    )
    add(workspace, read("answers_resubmitted"))
    assert [given.student for given in workspace.answers("Q3").grading.outdated] == arrival.changed
    workspace.course.undo()
    assert workspace.answers("Q3").grading.points().tolist() == [1] * 8


@pytest.mark.parametrize("heading", ["Q1", "Q1: Explain your answer."])
@pytest.mark.parametrize("takers", [1, 2, 5])
def test_another_quizs_first_question_is_merged_only_when_she_says_so(workspace, heading, takers):
    question_id = add(workspace, quiz(heading, *(f"About rock {n}" for n in range(takers))))
    other = quiz(heading, *(f"About waves {n}" for n in range(takers)))
    assert answers.guess_targets(workspace.course, other) == {"Q1": (question_id, False)}
    assert add(workspace, other) != question_id
    assert add(workspace, other, {"Q1": question_id}) == question_id
    assert workspace.answers(question_id).question.answers["100"] == "About waves 0"


def test_two_questions_cannot_go_to_one_place(workspace):
    question_id = add(workspace, quiz("Q1", "It cools"))
    with pytest.raises(InputError, match="same place"):
        add(workspace, quiz("Q1,Q2", "It cools,It sinks"), {"Q1": question_id, "Q2": question_id})


def test_she_is_asked_which_twin_resubmitted(workspace):
    question_id, upload = add(workspace, read("twins")), read("twins_resubmitted")
    [doubt] = answers.plan_upload(workspace.course, upload)[0].doubts
    [second] = [option for option, wording in doubt.options.items() if "Second Sam" in wording]
    add(workspace, upload, None, {doubt.key: second})
    assert list(workspace.answers(question_id).question.answers.values()) == [
        "First Sam says erosion.",
        "Second Sam says deposition on the inside.",
        "Tia says both happen.",
    ]


def test_namesakes_are_joined_to_their_own_marks(workspace):
    exam_id = exams.add_exam(workspace.course, "Quiz", read_marks(CHANGES / "namesakes_marks.csv"))
    question_id = add(workspace, read("namesakes_answers"))
    texts, students = workspace.answers(question_id).question.answers, workspace.marks(exam_id).students
    pairs = load_roster(workspace.course).pairs(question_id, exam_id)
    said = {students.at[row, "section"]: texts[label][:14] for label, row in pairs.items() if "Wei" in row}
    assert said == {"Lab A": "I am the Lab A", "Lab B": "I am the Lab B"}


def test_answers_by_name_become_marks_and_another_question_leaves_them_alone(workspace):
    course, first = workspace.course, add(workspace, read("answers_by_name"))
    grade(workspace, first, 2)
    exam_id = exams.add_exam(course, "Quiz", read_marks(CHANGES / "marks_with_ids.csv"))
    enter(workspace, first, exam_id, "Q5")
    assert workspace.marks(exam_id).earned["Q5"].tolist() == [2, 2, 2, 0]

    second = add(workspace, read("answers_by_name"), {"Q5": None})
    assert [question_in(course, each, exams.load_exam(course, exam_id)) for each in (first, second)] == [
        "Q5",
        None,
    ]
    grade(workspace, second, 1)
    enter(workspace, second, exam_id, "Q5")
    workspace.change("Take out", entered.withdraw_points, exam_id, "Q5")
    assert workspace.marks(exam_id).earned["Q5"].tolist() == [2, 2, 2, 0]


@pytest.mark.parametrize("span", [(0, 8), (3, 8), (0, 2)])
def test_a_second_tab_cannot_grade_over_the_first_however_it_cut_the_answer(workspace, span):
    question_id, other = add(workspace, quiz("Q1", "It cools")), Workspace(workspace.course)
    with other.looking():
        other.answers(question_id)
    grade(workspace, question_id, 2)
    with pytest.raises(StaleChange):
        excerpt = Excerpt("100", *span, "It cools"[slice(*span)])
        other.change("Grade", feedback.give, question_id, [excerpt], Comment("No"))
    assert list(other.answers(question_id).grading.comments.values()) == [Comment("Seen", 2)]


def test_a_masked_view_names_nobody(workspace):
    question_id = add(workspace, read("twins"))
    grade(workspace, question_id)
    shown = Workspace(workspace.course, masked=True).answers("Q6")
    assert "Sam" not in "".join(shown.table(name).to_csv() for name in ("Points", "Segments", "Comments"))
    assert (shown.find("sam"), len(shown.find("erosion"))) == ([], 1)
    assert shown.runs("So Sam Lee says", [5, 7]) == [(0, "So "), (3, "[name]"), (10, " says")]


def test_anonymous_answers_are_known_again_by_their_sentences(workspace):
    def anonymous(*texts):
        return read_answers(
            File("quiz.csv", "\n".join(["Question,Answer", *(f"Q1,{t}" for t in texts)]).encode())
        )

    rocks, waves = ([f"This answer is about {topic} {n}" for n in range(4)] for topic in ("rock", "waves"))
    question_id = add(workspace, anonymous(*rocks, "yes", "no", "maybe"))
    assert answers.guess_targets(workspace.course, anonymous(*rocks, "Late")) == {"Q1": (question_id, True)}
    other = anonymous(*waves, "yes", "no", "maybe")
    assert answers.guess_targets(workspace.course, other) == {"Q1": (question_id, False)}
    longer = add(workspace, anonymous(*waves, *(f"{text}, and more" for text in rocks)))
    assert answers.guess_targets(workspace.course, anonymous(*waves[:3]))["Q1"] == (longer, False)
