import random
from functools import partial

import pytest

from eduanalytics import InputError, limits
from eduanalytics.answers import Comment, Decision, Excerpt, Feedback, Segment, Tick
from eduanalytics.course import Course
from eduanalytics.course.records import answers, exams, feedback
from eduanalytics.course.records.roster import load_roster
from eduanalytics.readers import read_answers
from eduanalytics.readers.answers.sources import read_pasted
from eduanalytics.readers.files import File
from eduanalytics.workspace import samples
from eduanalytics.workspace.mask import Mask

CLASS = "Name,ID,Q1\nAnn Ash,001,It cools. It sinks.\nBo Bell,002,It cools.\nCy Cole,003,No idea\n"
COOLS = Excerpt("002", 0, 9, "It cools.")


def upload(course, table, to=None):
    return answers.add_answers(course, read_answers(File("a.csv", table.encode())), to and {"Q1": to})[0]


@pytest.fixture
def graded():
    course = Course.new("Geology")
    question_id = upload(course, CLASS)
    feedback.give(course, question_id, [COOLS, COOLS._replace(student="001")], Comment("Yes", 2))
    return course, question_id


def test_grading_is_in_the_saved_file(graded):
    course, question_id = graded
    reopened = Course.from_bytes(course.to_bytes())
    assert feedback.load_grading(reopened, question_id).points().dropna().to_dict() == {"002": 2}
    assert [one.points for one in feedback.feedback_by_student(reopened)["001"]] == [None]
    assert "003" not in feedback.feedback_by_student(reopened)


def test_late_answers_join_and_nothing_is_dropped_or_blanked(graded):
    course, question_id = graded
    assert upload(course, "Name,ID,Q1\nDi Dunn,004,It melts.\nBo Bell,002,\n", question_id) == question_id
    assert list(answers.load_question(course, question_id).answers) == ["001", "002", "003", "004"]
    assert feedback.load_grading(course, question_id).points()["002"] == 2
    assert "Dunn" not in Mask(load_roster(course)).text("Di Dunn")


def test_feedback_on_a_changed_answer_is_kept_for_review_and_earns_nothing(graded):
    course, question_id = graded
    feedback.set_cuts(course, question_id, "002", [0, 3])
    upload(course, CLASS.replace("002,It cools.", "002,It cools. Not."))
    grading = feedback.load_grading(course, question_id)
    assert [(one.student, one.quote) for one in grading.outdated] == [("002", "It cools.")]
    assert (grading.points_so_far("002"), grading.points_so_far("001")) == (0, 2)
    assert feedback.load_cuts(course, question_id) == {}
    with pytest.raises(InputError, match="just changed"):
        feedback.give(course, question_id, [COOLS._replace(text="It warms.")], Comment("No"))


def test_another_quizs_first_question_is_another_question(graded):
    course, question_id = graded
    other = "Name,ID,Q1\nAnn Ash,001,Basalt rock\nBo Bell,002,Granite\nCy Cole,003,Shale\n"
    other_id = upload(course, other)
    assert [setup.label for setup in answers.list_questions(course).values()] == ["Q1", "Q1 (2)"]
    assert (upload(course, other), upload(course, CLASS)) == (other_id, question_id)


def test_a_question_is_still_recognised_after_it_was_edited(graded):
    course, question_id = graded
    answers.edit_question(course, question_id, label="Q28", text="Why?", model_answer="It cools.", possible=4)
    assert upload(course, CLASS + "Di Dunn,004,It melts.\n") == question_id
    assert answers.load_setup(course, question_id) == answers.Setup("Q28", "Why?", "It cools.", 4)


def test_a_name_without_an_id_joins_the_student_who_has_it(graded):
    course, question_id = graded
    upload(course, 'Name,Q1\n"Cole, Cy",It melts.\n', question_id)
    assert answers.load_question(course, question_id).answers["003"] == "It melts."
    assert load_roster(course).rows[question_id].at["003", "id"] == "003"


def test_anonymous_answers_are_added_and_never_overwritten():
    course = Course.new("Geology")
    question_id = None
    for text in ("Cold\nCold\nHot", "Dense", "Hot\nCold\nCold\nCold"):
        [question_id] = answers.add_answers(course, read_pasted(text), {"Q1": question_id})
    assert list(answers.load_question(course, question_id).answers.values()) == [
        "Cold",
        "Cold",
        "Hot",
        "Dense",
        "Cold",
    ]
    assert set(load_roster(course).rows[question_id]["name"]) == {""}


def test_a_comment_is_written_once_and_edited_everywhere(graded):
    course, question_id = graded
    feedback.give(course, question_id, [Excerpt("003", 0, 7, "No idea")], Comment("Yes", 2))
    [comment_id] = feedback.load_grading(course, question_id).comments
    feedback.edit_comment(course, question_id, comment_id, text="Half", points=1)
    assert feedback.load_grading(course, question_id).points().dropna().to_dict() == {"002": 1, "003": 1}
    feedback.delete_comment(course, question_id, comment_id)
    assert feedback.load_grading(course, question_id).points().isna().all()
    with pytest.raises(InputError, match="deleted"):
        feedback.give(course, question_id, [COOLS], comment_id)


def test_undo_retraces_any_run_of_changes(graded):
    course, question_id = graded
    rng, text = random.Random(0), "It cools. It sinks."

    def state():
        grading = feedback.load_grading(course, question_id)
        return dict(grading.comments), set(grading.feedback), feedback.load_cuts(course, question_id)

    states = []
    for step in range(60):
        before, last = state(), course.undoable
        comments, given, _ = before
        start, end = rng.choice([(0, 9), (10, 19), (0, 19), (3, 12)])
        changes = [
            (feedback.give, [Excerpt("001", start, end, text[start:end])], Comment(str(step), 1)),
            (feedback.set_cuts, "001", rng.choice([None, [0, start]])),
            (feedback.withdraw, list(given)[:1]),
            *[(feedback.delete_comment, one) for one in list(comments)[:1]],
            *[(partial(feedback.edit_comment, text="new", points=step), one) for one in list(comments)[-1:]],
        ]
        change, *arguments = rng.choice(changes)
        change(course, question_id, *arguments)
        # A change that changes nothing is no step.
        states += [before] * (course.undoable != last)
        marked = feedback.load_grading(course, question_id).marked_answer("001")
        assert "".join(passage.text for passage in marked.passages) == text
    for earlier in reversed(states):
        course.undo()
        assert state() == earlier


def test_removing_a_question_leaves_none_of_its_text(graded):
    course, question_id = graded
    answers.remove_question(course, question_id)
    assert b"It cools" not in course.to_bytes()


def test_the_samples_answers_join_its_final_exam():
    course = samples.earth_science()
    marks = exams.load_exam(course, list(exams.exam_names(course))[-1]).marks
    questions = [answers.load_question(course, one) for one in answers.list_questions(course)]
    assert [question.label for question in questions] == ["Q28", "Q29", "Q30"]
    for question in questions:
        assert set(question.answers) <= set(marks.students.index)
        assert (question.text, question.possible) == (marks.texts[question.label], 4)
        assert question.answered >= 55
        assert question.model_answer


def test_an_item_counts_once_however_it_is_given(graded):
    course, question_id = graded
    [item], sinks = feedback.load_grading(course, question_id).comments, Excerpt("001", 10, 19, "It sinks.")
    feedback.give(course, question_id, [sinks], item)
    assert feedback.load_grading(course, question_id).points_so_far("001") == 2
    twice = (Tick(item, Segment(0, 9)), Tick(item, Segment(10, 19)), Tick(item))
    feedback.grade(course, question_id, [Decision("001", "It cools. It sinks.", twice)])
    assert feedback.load_grading(course, question_id).points()["001"] == 2


def test_a_comment_that_the_release_gave_twice_keeps_its_points(graded):
    course, question_id = graded
    grading = feedback.load_grading(course, question_id)
    again = Feedback.on(grading.question, "001", 10, 19, *grading.comments)
    course.put(feedback.FEEDBACK, again, key=f"{again.digest} 10 001", owner=question_id)
    assert feedback.load_grading(course, question_id).points()["001"] == 4


def test_an_item_worth_more_than_its_question_is_refused(graded):
    course, question_id = graded
    answers.edit_question(course, question_id, possible=2)
    with pytest.raises(InputError, match="more than this question's 2"):
        feedback.add_item(course, question_id, Comment("Half", 5))


def test_more_text_than_analysis_holds_is_refused_before_it_is_saved(graded, monkeypatch):
    course, question_id = graded
    monkeypatch.setattr(limits, "QUESTION_CHARACTERS", 40)
    with pytest.raises(InputError, match="44 characters in all, and the limit is 40"):
        upload(course, "Name,ID,Q1\nDi Dunn,004,It melts.\n", question_id)
    assert len(answers.load_question(course, question_id).answers) == 3
