"""The second tab, the second click and the restart."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from eduanalytics.course import Course
from eduanalytics.course.records import answers, feedback
from tests.driving import choose, click, go_to, open_view, settle, upload, visit


def keep_another_threshold(tab):
    tab.get_by_role("slider", name="Good: at least").focus()
    tab.keyboard.press("ArrowLeft")
    settle(tab)
    tab.get_by_role("button", name="Keep", exact=True).click()
    settle(tab)


def restart(server, tab):
    server.kill()
    with tab.expect_response(lambda reply: "/tab?" in reply.url and reply.json()["known"]):
        server.start()
    settle(tab)


def test_projector_mode_reaches_an_open_tab_and_its_pending_downloads(tab, server):
    visit(tab, server.url + "skills")
    name = tab.locator("tbody th.name").first.inner_text()
    other = tab.context.new_page()
    visit(other, server.url + "courses")

    tab.get_by_test_id("stMain").get_by_test_id("stPopoverButton").click()
    tab.route("**/tab?*", lambda route: route.abort())
    other.get_by_text("Projector mode").click()
    settle(other)
    downloads = []
    tab.on("download", lambda download: downloads.append(download))
    tab.get_by_role("button", name="Ratings (CSV)").click()
    expect(tab.get_by_text("Failed to generate")).to_be_visible()
    assert downloads == []

    tab.unroute("**/tab?*")
    expect(tab.get_by_test_id("stMain")).not_to_contain_text(name)
    expect(tab.get_by_role("switch", name="Projector mode")).to_be_checked()


@pytest.mark.parametrize("pause", [0, 400])
def test_a_double_click_on_undo_undoes_one_change(tab, server, pause):
    visit(tab, server.url + "skills")
    for _ in range(2):
        keep_another_threshold(tab)
    tab.get_by_role("button", name="Undo").hover()
    for count in (1, 2):
        tab.mouse.down(click_count=count)
        tab.mouse.up(click_count=count)
        tab.wait_for_timeout(pause)
    settle(tab)
    expect(tab.get_by_role("slider", name="Good: at least")).to_have_value("74")


def test_a_tab_keeps_its_course_exam_section_view_and_history_through_a_restart(tab, server):
    visit(tab, server.url + "students")
    choose(tab, "Exam", "Midterm")
    keep_another_threshold(tab)
    choose(tab, "Section", "Evening")
    open_view(tab, "Groups")
    other = tab.context.new_page()
    visit(other, server.url + "skills")
    click(other, "All courses", role="link")
    other.get_by_role("button", name="Open", exact=True).last.click()
    expect(other.get_by_test_id("stSidebar")).to_contain_text("The paper's example")
    other.close()

    restart(server, tab)
    click(tab, "Undo")
    expect(tab.get_by_role("slider", name="Good: at least")).to_have_value("75")
    tab.reload()
    expect(tab.get_by_test_id("stSidebar")).to_contain_text("my copy")
    expect(tab.get_by_role("radio", name="Groups")).to_be_checked()
    for selector, value in (("Exam", "Midterm"), ("Section", "Evening")):
        expect(tab.get_by_role("combobox", name=selector)).to_have_value(value)


def test_the_first_file_and_a_half_typed_comment_after_a_restart_are_kept(tab, server):
    visit(tab, server.url + "upload")
    upload(tab, "first.csv", "Name,Q1 /5,Q2 /5\nAnn,4,5\nBo,2,3")
    restart(server, tab)
    upload(tab, "second.csv", "Name,Q1 /5,Q2 /5\nAnn,3,5\nBo,2,4")
    expect(tab.get_by_role("button", name="Undo: Add the exam Second")).to_be_visible()

    visit(tab, server.url + "answers")
    upload(tab, "why.csv", "Name,Q3: Why?\nAnn,The slab is cold.\nBo,Ridges are too hot.")
    click(tab, "Add these answers")
    tab.locator(".segment").last.click()
    settle(tab)
    click(tab, "New item")
    tab.get_by_label("Item", exact=True).fill("Meant for Bo")
    restart(server, tab)
    click(tab, "Give")
    expect(tab.get_by_text("Graded: 1 of 2 answers")).to_be_visible()
    course = Course.open(next(server.home.glob("*.course")))
    [question] = answers.list_questions(course)
    grading = feedback.load_grading(course, question)
    [item] = grading.items_of("Bo")
    assert (grading.comments[item].text, list(grading.finished)) == ("Meant for Bo", ["Bo"])


def test_the_chosen_exam_stops_naming_a_student_in_projector_mode(tab, server):
    visit(tab, server.url + "upload")
    upload(tab, "Resit Omar Haddad.csv", "Name,Q1 /5,Q2 /5\nOmar Haddad,4,5\nBo Ray,2,3")
    exam = tab.get_by_role("combobox", name="Exam")
    expect(exam).to_have_value("Resit Omar Haddad")
    other = tab.context.new_page()
    visit(other, server.url + "courses")
    other.get_by_text("Projector mode").click()
    expect(exam).to_have_value("Exam 1", timeout=30_000)


def test_a_tab_stays_in_its_course_while_the_file_is_locked(tab, server):
    visit(tab, server.url + "upload")
    upload(tab, "quiz.csv", "Name,Q1 /5,Q2 /5\nAnn,4,5\nBo,2,3")
    with closing(sqlite3.connect(next(server.home.glob("*.course")))) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        go_to(tab, "Skills")
        expect(tab.get_by_text("Another program is using")).to_be_visible(timeout=40_000)
    go_to(tab, "Add files")
    expect(tab.get_by_role("heading", name="Quiz", exact=True)).to_be_visible()


def test_one_press_of_back_leaves_each_page(tab, server):
    visit(tab, server.url + "students")
    for page in ("Exam", "Skills"):
        go_to(tab, page)
    for page in ("Exam", "Students"):
        tab.go_back()
        expect(tab.get_by_role("heading", name=page, exact=True)).to_be_visible()
        settle(tab)
