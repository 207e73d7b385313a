import re
import sys

import pytest
from playwright.sync_api import expect

from eduanalytics.workspace import samples
from eduanalytics.workspace.demo import demo_copy
from tests.driving import Server, choose, click, command_after, download, new_tab, settle, upload, visit


def create_course(tab, url, name):
    visit(tab, url + "courses")
    tab.get_by_role("button", name="New course").click()
    tab.get_by_role("textbox", name="Name").fill(name)
    tab.get_by_role("button", name="Create").click()
    expect(tab.get_by_test_id("stSidebar")).to_contain_text(name)


def test_a_course_is_renamed_downloaded_deleted_and_opened_again(tab, server):
    create_course(tab, server.url, "Geology")
    visit(tab, server.url + "courses")
    tab.get_by_role("button", name="Rename").click()
    tab.get_by_role("textbox", name="Name").fill("Geology 2")
    tab.get_by_role("dialog").get_by_role("button", name="Rename").click()
    expect(tab.get_by_test_id("stSidebar")).to_contain_text("Geology 2")
    tab.get_by_role("button", name="Download").click()
    content = download(tab, "The whole course")
    tab.keyboard.press("Escape")
    tab.get_by_role("button", name="Delete").click()
    tab.get_by_role("button", name="Delete for good").click()
    expect(tab.get_by_text("None yet.")).to_be_visible()
    assert not list(server.home.glob("*.course"))

    tab.get_by_role("button", name="Open a course file").click()
    for file, shown in ((content[:-100], "This course file is damaged"), (content, "Geology 2")):
        tab.locator("input[type=file]").set_input_files({"name": "a.course", "mimeType": "", "buffer": file})
        expect(tab.locator("body")).to_contain_text(shown)


def test_guests_reach_neither_each_other_nor_the_owner(browser, tab, server):
    create_course(tab, server.url, "Owner's course")
    with Server(server.home, "--server.allowedHosts", "*") as shared:
        guests = {name: new_tab(browser) for name in ("First guest", "Second guest")}
        for name, guest in guests.items():
            create_course(guest, shared.url, name)
        for name, guest in guests.items():
            visit(guest, shared.url + "courses")
            text = guest.locator("body").inner_text()
            assert [other for other in (*guests, "Owner's course") if other in text] == [name]
            guest.context.close()
    assert len(list(server.home.glob("*.course"))) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a process's memory")
def test_a_server_with_no_memory_left_refuses_pages_but_gives_guests_their_courses(tab, home):
    command = command_after("limits.SERVER_BYTES = 0")
    with Server(home, command=command, environment={"EDUANALYTICS_GUESTS": "1"}) as shared:
        visit(tab, shared.url + "skills")
        expect(tab.get_by_role("alert")).to_contain_text("This dashboard is busy")
        tab.get_by_role("link", name="All courses").click()
        tab.get_by_role("button", name="New course").click()
        expect(tab.get_by_role("dialog")).to_be_visible()


def test_a_guests_click_counts_while_their_new_page_waits_its_turn(tab, home):
    command = command_after(
        "import time; turn = visitors.turn; visitors.turn = lambda token: time.sleep(2) or turn(token)"
    )
    with Server(home, command=command, environment={"EDUANALYTICS_GUESTS": "1"}) as shared:
        visit(tab, shared.url)
        tab.get_by_role("link", name="All courses").click()
        expect(tab).to_have_title(re.compile("Courses"))
        tab.get_by_text("Projector mode").click()
        settle(tab)
        expect(tab.locator("html")).to_have_css("font-size", "20px")


def test_a_guests_typing_is_saved_when_a_tap_leaves_its_page(tab, home):
    with Server(home, environment={"EDUANALYTICS_GUESTS": "1"}) as shared:
        visit(tab, shared.url + "study?view=Follow-up quiz")
        click(tab, "Draw the quiz")
        visit(tab, shared.url + "study?view=Follow-up quiz")
        click(tab, "Rename")
        tab.get_by_role("textbox", name="Title").fill("Rocks again")
        click(tab, "All courses", "link")
        expect(tab.get_by_role("button", name="Undo: Rename the quiz")).to_be_visible()


def test_a_demo_past_a_guests_limits_is_served_whole(tab, home, tmp_path):
    command = command_after("limits.MARKS = limits.RATINGS = 30_000")
    path = tmp_path / "demo.course"
    path.write_bytes(demo_copy(samples.earth_science()).to_bytes())
    with Server(home, command=command, environment={"EDUANALYTICS_DEMO": str(path)}) as shared:
        visit(tab, shared.url + "skills")
        choose(tab, "Exam", "All evidence")
        expect(tab.get_by_role("slider", name="Good: at least")).to_be_visible()
        expect(tab.get_by_test_id("stAlertContentError")).to_have_count(0)


def test_guests_and_their_uploads_are_bounded(browser, tab, home):
    command = command_after(
        "limits.GUESTS, limits.GUEST_FILE_BYTES, limits.GUEST_UPLOAD_BYTES = 1, 2**20, 3 * 2**19"
    )
    with Server(home, command=command, environment={"EDUANALYTICS_GUESTS": "1"}) as shared:
        first, statuses = new_tab(browser), []
        first.on("response", lambda reply: reply.request.method == "PUT" and statuses.append(reply.ok))
        visit(first, shared.url + "upload")
        upload(first, "first.png", bytes(900_000))
        expect(first.get_by_text("Reload them to make room").first).to_be_visible()
        with first.expect_response(lambda reply: reply.request.method == "PUT"):
            upload(first, "second.png", bytes(900_000))
        assert statuses == [True, False]

        visit(tab, shared.url)
        expect(tab.get_by_role("alert")).to_contain_text("This dashboard is full")
        first.context.close()
