from dataclasses import replace
from functools import partial

import pandas as pd
import pytest

from eduanalytics import InputError
from eduanalytics.answers import (
    NO_COMMENT,
    Comment,
    Feedback,
    Grade,
    Grading,
    PointsLearner,
    Question,
    SegmentedClass,
    Worklist,
    common_points,
    group_similar,
    model_points,
)
from eduanalytics.answers.grading.comments import read_points
from eduanalytics.answers.grading.offers import next_offer
from eduanalytics.answers.grading.review import disagreements
from tests.answers.test_learning import a_class

COLD, THIN, HOT = "The slab is cold.", "The crust is thin.", "The slab is hot."
ANSWERS = {
    "ann": f"{THIN} {COLD}",
    "bo": "the slab is cold",
    "cy": f"{COLD} {COLD}",
    "di": f"{HOT} {THIN}",
    "ed": "",
}
QUESTION = Question("Q1", ANSWERS, possible=3)
COMMENTS = {"cold": Comment("Yes, cold.", 2), "thin": Comment("Yes, thin.", 1.5), "no": Comment("No.", -1)}


def worklist(*given, method="sentences", cuts=None):
    """`given` is (student, quoted text, comment)."""
    feedback = [
        Feedback.on(QUESTION, student, start := ANSWERS[student].index(quote), start + len(quote), comment)
        for student, quote, comment in given
    ]
    return Worklist(SegmentedClass(ANSWERS, method), Grading(QUESTION, COMMENTS, feedback), cuts or {})


def graded(texts, items, whole=True, **fields):
    """`items` are those of each graded answer, by position. A student is known by their position."""
    question = Question("Q1", {str(at): text for at, text in enumerate(texts)}, possible=3)
    grades = {str(at): Grade(texts[at], own, **fields) for at, own in items.items()}
    grading = Grading(question, COMMENTS, [], grades)
    return Worklist(
        SegmentedClass(question.answers, "sentences"), grading, {}, PointsLearner(texts, 3), whole
    )


def test_a_class_is_graded_rightly_in_half_as_many_decisions(no_model):
    texts, scores = a_class(90)
    work, grades, last, decisions = graded(texts, {}), {}, None, 0
    while offer := next_offer(replace(work, grading=replace(work.grading, grades=dict(grades))), last):
        assert grades.keys().isdisjoint(offer.students) and len(offer.rows) <= 10
        for student in offer.students:
            items = ("cold",) if scores[int(student)] else ()
            assert offer.source is None or offer.items == set(items) == set(grades[offer.source].items)
            grades[student] = Grade(texts[int(student)], items)
        last, decisions = last if offer.source else student, decisions + 1
    assert len(grades) == 90 and decisions <= 45


def test_a_suggestion_is_no_grade_and_what_is_pulled_out_skipped_or_taken_waits_its_turn(no_model):
    work = graded([COLD, "the slab is cold", COLD, HOT], {0: ("cold",)})
    batch = next_offer(work, "0")
    assert (batch.rows, batch.items, batch.source) == ((("1", "2"),), {"cold"}, "0")
    assert work.grading.points().count() == 1
    assert next_offer(work, pulled_out=["2"]).rows == (("2",),)
    assert next_offer(work, later=["1"], taken=["2"]).students == ["3"]
    assert next_offer(work, later=["3", "1"], taken=["2"]).students == ["3"]


def test_an_item_points_to_the_segment_that_is_most_like_it(no_model):
    work = graded([f"{THIN} {COLD}"], {}, whole=False)
    assert [tick.segment for tick in work.ticks("0", {"cold", "thin"})] == [(19, 36), (0, 18)]


def test_items_are_added_or_taken_off():
    grading = Grading(QUESTION, COMMENTS, [], {"bo": Grade(ANSWERS["bo"], ("no",)), "ed": Grade("")}, start=3)
    assert grading.points().dropna().to_dict() == {"bo": 2, "ed": 3}
    assert grading.marked_answer("bo").comments == (COMMENTS["no"],)


@pytest.mark.parametrize("typed", ["x", "1 5", "1,000.5", "nan", "inf", "1/0", "--1", "1e9"])
def test_what_is_no_number_of_points_is_refused(typed):
    with pytest.raises(InputError, match="not a number"):
        read_points(typed)


def test_points_are_missing_until_an_answer_is_finished_and_stay_within_bounds():
    given = [("ann", COLD, "cold"), ("ann", THIN, "thin"), ("bo", ANSWERS["bo"], "no"), ("di", THIN, "thin")]
    points = worklist(*given, ("ed", "", NO_COMMENT)).grading.points()
    assert points.dropna().to_dict() == {"ann": 3, "bo": 0, "ed": 0}
    assert list(points.index) == list(ANSWERS)


@pytest.mark.parametrize(
    "options", [{"method": "keywords"}, {"cuts": {"ann": [0]}}, {"cuts": {"ann": [0, 23]}}]
)
def test_feedback_keeps_its_text_under_any_segmentation(options):
    work = worklist(("ann", COLD, "cold"), **options)
    assert [(one.text, work.items_on(one)) for one in work.excerpts("ann")] == [(THIN, []), (COLD, ["cold"])]


def test_like_answers_with_different_totals_are_flagged_however_they_were_cut():
    question = Question("Q1", {"ann": f"{THIN} {COLD}", "bo": f"{THIN} {COLD}"})
    given = [("ann", 0, 36, "cold"), ("bo", 0, 18, "thin"), ("bo", 19, 36, "cold")]
    grading = Grading(question, COMMENTS, [Feedback.on(question, *one) for one in given])
    assert disagreements(Worklist(SegmentedClass(question.answers), grading, {})) == [("bo", "ann")]


def test_a_slip_is_the_grade_that_most_disagrees_until_it_is_reviewed(no_model):
    texts, scores = a_class(40)
    items = {at: ("cold",) if score else () for at, score in enumerate(scores)}
    texts.append("Surely the cold dense slab sinks under its own weight, far below us")
    assert disagreements(graded(texts, items | {40: ("cold",)})) == []
    [(student, other)] = disagreements(graded(texts, items | {40: ()}))
    assert (student, scores[int(other)]) == ("40", 2)
    assert disagreements(graded(texts, items | {40: ()}, reviewed=True)) == []


def test_the_first_two_grades_do_not_disagree_by_differing(no_model):
    texts, scores = a_class(40)
    assert disagreements(graded(texts, {list(scores).index(2): ("cold",), list(scores).index(0): ()})) == []


def test_a_marked_answer_is_the_students_exact_text():
    marked = worklist(("ann", COLD, "cold")).grading.marked_answer("ann")
    assert [(one.text, one.comment) for one in marked.passages] == [
        (f"{THIN} ", None),
        (COLD, COMMENTS["cold"]),
    ]
    assert marked.points is None


def test_feedback_must_lie_in_the_answer_and_have_real_points():
    with pytest.raises(InputError):
        Feedback.on(QUESTION, "bo", 0, 99, "no")
    with pytest.raises(InputError):
        Comment("x", float("nan"))


def test_what_the_class_said_counts_students_and_not_sentences():
    sentences = SegmentedClass(ANSWERS, "sentences")
    assert [(one.text, len(one.excerpts)) for one in common_points(sentences)] == [
        (COLD, 3),
        (THIN, 2),
        (HOT, 1),
    ]
    points = model_points(sentences, "Expected:\n- The slab stays cold (2 pts)\n- Friction heats the fault")
    assert [[one.student for one in point.excerpts] for point in points] == [["ann", "bo", "cy"], []]


def test_a_negation_in_another_clause_does_not_hide_a_point():
    sentences = SegmentedClass({"ann": "Frames are joined.", "bo": "Frames are not joined."}, "sentences")
    [point] = model_points(sentences, "Frames are joined, without padding.")
    assert [one.student for one in point.excerpts] == ["ann"]


@pytest.mark.parametrize("text", ["[image]", "The proof is [formula] as shown."])
def test_answers_that_lack_a_part_are_never_alike(text):
    question = Question("Q1", {"ann": text, "bo": text}, possible=3)
    segmented = SegmentedClass(question.answers, "sentences")
    assert next_offer(graded([text, text], {0: ("cold",)}), "0").source is None
    assert segmented.like_answers == common_points(segmented) == []
    assert group_similar([text, COLD, text, COLD]) == [[1, 3], [0], [2]]


def test_a_point_in_other_words_is_the_same_point(sentence_model):
    answers = {
        "a": "The magma cools quickly.",
        "b": "Magma gets cold in a short time.",
        "c": "Tides follow the moon.",
    }
    sentences = SegmentedClass(answers, "sentences")
    assert [len(point.excerpts) for point in common_points(sentences)] == [2, 1]
    [point] = model_points(sentences, "Lava chills rapidly, as magma would.")
    assert [one.student for one in point.excerpts] == ["a", "b"]


def test_a_point_that_44_real_answers_name_is_not_called_missed(sentence_model, shared_data):
    read = partial(pd.read_csv, dtype=str, keep_default_na=False, index_col="question_id")
    texts = read(shared_data / "answers/saf_en/answers.csv").loc["4.13", "answer"].tolist()
    question = read(shared_data / "answers/saf_en/questions.csv").loc["4.13"]
    sentences = SegmentedClass({str(at): text for at, text in enumerate(texts)}, "sentences")
    made = model_points(sentences, question["reference_answer"], question["question"])[0].excerpts
    assert 38 <= len(made) <= 55
    assert sum("oscil" in texts[int(one.student)].lower() for one in made) >= 33
