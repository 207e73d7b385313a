import pandas as pd

from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.skills import Marks
from tests.pages.tables import shown_tables


def course_of(*tables):
    course = Course.new("Geology")
    for number, rows in enumerate(tables, 1):
        students = pd.DataFrame(rows, columns=["name", "id"]).assign(section="").rename(index=str)
        marks = Marks.from_frame(pd.DataFrame({"Q1": range(len(rows))}))
        exams.add_exam(course, f"Quiz {number}", marks.with_students(students))
    return course


def who_is_who(open_page, course):
    page = open_page("students", course)
    return page.button_group[0].set_value("Who is who").run()


def press(page, label, position=0):
    return [button for button in page.button if button.label == label][position].click().run()


def says(page, words):
    return any(words in each.value for each in (*page.markdown, *page.subheader))


def test_she_says_which_namesake_it_is(open_page):
    page = who_is_who(open_page, course_of([("Wei Chen", "1"), ("Wei Chen", "2")], [("Wei Chen", "")]))
    assert "Who is who: 1 to settle" in str([link.proto.label for link in page.sidebar.get("page_link")])
    assert says(press(page, "This one", 1), "2 students, and nothing is in doubt")


def test_she_parts_a_student_and_joins_them_again(open_page):
    page = who_is_who(open_page, course_of([("Ann Ash", "1"), ("Bo Bell", "2")], [("Bo Bell", "")]))
    page.main.selectbox[0].select_index(1).run()
    assert says(press(page, "This is someone else", 1), "3 students, and nothing is in doubt")
    page.main.selectbox[1].select_index(0).run()
    assert says(press(page, "Join them"), "2 students, and nothing is in doubt")


def test_everyone_is_listed_with_where_they_appear(open_page):
    page = who_is_who(open_page, course_of([("Bo Bell", "2"), ("Ann Ash", "1")], [("Bo Bell", "")]))
    assert shown_tables(page)[0].to_numpy().tolist() == [
        ["Ann Ash", "1", "✓", ""],
        ["Bo Bell", "2", "✓", "✓"],
    ]


def test_two_classes_with_the_same_ids_are_settled_at_once(open_page):
    classes = (
        [(f"{word}{letter}", f"700{n}") for n, letter in enumerate("abcdefg")] for word in ("An", "Bo")
    )
    page = who_is_who(open_page, course_of(*classes))
    assert says(page, "Not sure: 7 students")
    assert says(press(page, "Each is someone else"), "14 students, and nothing is in doubt")
