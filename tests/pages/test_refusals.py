"""Where a refusal stands, and what tells one course from another."""

from eduanalytics.course import Course
from eduanalytics.course.storage.shelf import FolderShelf
from tests.pages.test_decisions import labelled, small_course, text, view


def test_a_refusal_follows_its_button_and_is_shown_once(open_page):
    page = view(open_page("exam", small_course({"Ann": [1, 0, 1]})), "Scenarios")
    labelled(page.button, "Save scenario").click().run()
    [refusal], elements = page.error, list(page.main)
    assert elements[[one is refusal for one in elements].index(True) - 1].label == "Save scenario"
    assert not page.run().error


def test_a_refusal_is_shown_though_its_control_has_gone(open_page):
    page = open_page("overview", small_course({"Ann": [1, 0, 1]}))
    workspace = page.session_state["visit"].workspace
    workspace.change("Rename the course", Course.rename, "Rocks")
    page.run()
    workspace.course.erase_history()
    labelled(page.button, "Undo: Rename the course").click().run()
    assert len(page.main.error) == 1
    assert not page.run().error


def test_namesakes_are_told_apart_before_one_is_deleted(open_page, home):
    shelf = FolderShelf(home)
    empty = shelf.add(Course.new("Geology"), "b")
    marked = shelf.add(small_course({"Ann": [1, 0, 1]}), "a")
    page = open_page("courses")
    assert "**Geology**  \n:gray[Marks of Quiz 1" in text(page)
    assert "**Geology (2)**  \n:gray[No marks" in text(page)
    page.button(key=f"delete-{empty}").click().run()
    assert "**Geology (2)** will be gone" in text(page)
    assert "**Geology** will be gone" in text(page.button(key=f"delete-{marked}").click().run())
