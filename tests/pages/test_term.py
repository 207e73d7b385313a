import numpy as np
import pandas as pd
import pytest

from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.course.storage.shelf import FolderShelf
from eduanalytics.skills import Marks
from tests.pages.test_upload import QUIZ, TAGS, click, labelled, run, view


def words(page):
    return " ".join(element.value for element in (*page.markdown, *page.caption, *page.info))


def saved_course(home):
    shelf = FolderShelf(home)
    return shelf.open(shelf.preference("last-course"))


def test_a_rule_is_tried_and_kept_and_every_page_follows(open_page, home):
    page = open_page("skills")
    run(labelled(page.selectbox, "Exam").set_value("all"))
    run(labelled(page.selectbox, "Rule").set_value("recent"))
    assert "ratings change" in words(page)
    click(page, "Keep")
    assert exams.kept_thresholds(saved_course(home), "all").rule == "recent"
    for name in ("overview", "students", "exam", "handouts"):
        run(page.switch_page(f"pages/{name}.py"))
        assert labelled(page.selectbox, "Exam").value == "all" and not page.error
        for choice in page.segmented_control[0].options if name in ("students", "exam") else ():
            view(page, choice)
            assert not page.error
    assert "latest exam counts 65" in words(page)


def test_a_choice_of_exams_opens_from_its_address(open_page):
    page = open_page("handouts")
    page.query_params["exam"] = "quiz1,final"
    assert "rests on Quiz 1 and Final" in words(run(page)).replace("\\", "")


@pytest.mark.parametrize("spread", [0, 2])
def test_the_overview_and_the_exam_page_say_when_skills_cannot_be_told_apart(open_page, spread):
    rng, tags = np.random.default_rng(0), np.eye(3, dtype=bool)[np.arange(15) % 3]
    ability = (rng.normal(size=(80, 1)) + spread * rng.normal(size=(80, 3))) @ tags.T
    course = Course.new("Geology")
    marks = Marks.from_frame(pd.DataFrame(ability > rng.logistic(size=ability.shape)), 1)
    exams.set_skill_table(
        course, exams.add_exam(course, "Quiz", marks), pd.DataFrame(tags).rename(str).add_prefix("K")
    )
    page = open_page("overview", course)
    assert ("cannot be told apart" in words(page)) == (spread == 0)
    view(run(page.switch_page("pages/exam.py")), "What it cannot tell")
    assert ("cannot be told apart" in words(page)) == (spread == 0)
    assert "can tell its skills apart" not in words(page)


def test_files_dropped_together_go_in_by_name_and_wait_for_one_that_cannot_be_read(open_page, home):
    files = {
        "quiz10.csv": QUIZ,
        "quiz2.csv": QUIZ,
        "quiz2_skills.csv": TAGS,
        "quiz3.csv": "x",
        "quiz1.csv": QUIZ,
    }
    page = open_page("upload")
    run(page.file_uploader[0].set_value([(name, text.encode(), "text/csv") for name, text in files.items()]))
    assert list(exams.exam_names(saved_course(home)).values()) == ["Quiz1", "Quiz2"]
    assert "quiz10" in words(page)
    run(next(button for button in page.button if button.label == "Discard").click())
    tagged = {exam.name: exam.is_tagged for exam in exams.load_exams(saved_course(home))}
    assert list(tagged.items()) == [("Quiz1", False), ("Quiz2", True), ("Quiz10", False)]
    assert "The course has 3 exams" in " ".join(caption.value for caption in page.caption)


def test_an_untagged_exam_is_not_passed_off_as_evidence_for_the_ratings(open_page):
    course, marks = Course.new("Geology"), Marks.from_frame(pd.DataFrame({"Q1": [1, 0]}, ["Ann", "Bo"]))
    exams.tag_question(course, exams.add_exam(course, "Quiz", marks), "Q1", "Maps")
    exams.add_exam(course, "Retake", marks)
    page = open_page("overview", course)
    run(labelled(page.selectbox, "Exam").set_value("all"))
    assert "Retake has no question in a rated skill" in words(page)
    assert "Retake has no question in a rated skill" in words(run(page.switch_page("pages/handouts.py")))


def test_tags_are_copied_and_a_weight_is_set_on_the_upload_page(open_page, home):
    course, marks = (
        Course.new("Geology"),
        Marks.from_frame(pd.DataFrame({"Q1": [1, 0]}, ["Ann Ash", "Bo Birch"])),
    )
    exams.tag_question(course, exams.add_exam(course, "Quiz", marks), "Q1", "Maps")
    retake = exams.add_exam(course, "Retake", marks)
    page = open_page("upload", course)

    def opened(name):
        page.session_state[next(p.key for p in page.get("popover") if p.key and p.key.startswith(name))] = (
            True
        )
        return page

    run(opened("borrowing"))
    click(opened("borrowing"), "Copy these tags")
    run(opened("dating"))
    run(labelled(opened("dating").number_input, "Weight").set_value(2.0))
    saved = exams.load_exam(saved_course(home), retake)
    assert (saved.tag_names, saved.weight) == ({"Q1": ["Maps"]}, 2)
