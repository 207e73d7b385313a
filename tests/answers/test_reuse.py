import pytest

from eduanalytics import InputError
from eduanalytics.answers import (
    NO_COMMENT,
    Comment,
    Feedback,
    Grading,
    Question,
    SegmentedClass,
    Worklist,
    common_points,
    group_similar,
    model_points,
)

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


def test_the_next_segment_settles_the_most_others():
    assert worklist().next_excerpt().text == COLD
    work = worklist(("ann", COLD, "cold"))
    assert work.next_excerpt().text == THIN
    assert work.next_excerpt(skipped=[work.next_excerpt()]).text != THIN


def test_among_equals_the_answer_being_read_goes_on():
    work = worklist(("ann", COLD, "cold"), ("ann", THIN, "thin"))
    assert [work.next_excerpt(student).student for student in ("di", "ed")] == ["di", "ed"]


def test_a_comment_is_suggested_once_to_each_student_and_is_no_grade():
    work = worklist(("ann", COLD, "cold"))
    [batch] = work.suggestions
    assert [(one.excerpt.student, one.excerpt.start, one.comment) for one in batch] == [
        ("bo", 0, "cold"),
        ("cy", 0, "cold"),
    ]
    assert work.grading.points().isna().all()
    assert work.progress == (1, 8)
    assert (
        worklist(("ann", COLD, "cold"), ("bo", "the slab is cold", "cold"), ("cy", COLD, "cold")).suggestions
        == []
    )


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
    assert [(one.text, work.given.get(one)) for one in work.excerpts("ann")] == [(THIN, None), (COLD, "cold")]
    assert work.suggestions[0][0].excerpt.student == "bo"


def test_the_likeliest_comment_is_the_one_given_to_the_closest_text():
    work = worklist(("ann", COLD, "cold"), ("ann", THIN, "thin"))
    assert [work.likeliest_comments(one)[0] for one in work.excerpts("di")] == ["cold", "thin"]


def test_like_text_with_different_points_is_flagged():
    work = worklist(("ann", COLD, "cold"), ("bo", ANSWERS["bo"], "no"), ("di", HOT, "thin"))
    assert [{one.student for one in members} for members in work.uneven_segments] == [{"ann", "bo"}]
    assert worklist(("ann", COLD, "cold"), ("bo", ANSWERS["bo"], "cold")).uneven_segments == []


def test_like_answers_with_different_totals_are_flagged_however_they_were_cut():
    question = Question("Q1", {"ann": f"{THIN} {COLD}", "bo": f"{THIN} {COLD}"})
    given = [("ann", 0, 36, "cold"), ("bo", 0, 18, "thin"), ("bo", 19, 36, "cold")]
    grading = Grading(question, COMMENTS, [Feedback.on(question, *one) for one in given])
    assert Worklist(SegmentedClass(question.answers), grading, {}).uneven_answers == [["ann", "bo"]]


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
    grading = Grading(question, COMMENTS, [Feedback.on(question, "ann", 0, len(text), "cold")])
    assert (
        Worklist(segmented, grading, {}).suggestions
        == segmented.like_answers
        == common_points(segmented)
        == []
    )
    assert group_similar([text, COLD, text, COLD]) == [[1, 3], [0], [2]]
