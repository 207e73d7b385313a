"""In projector mode no name or id reaches the browser, on any page or in any download."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from eduanalytics.answers import Comment, Excerpt
from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.course import Course
from eduanalytics.course.records import answers, exams, feedback, readings, scenarios
from eduanalytics.course.records.roster import load_roster
from eduanalytics.course.storage.shelf import FolderShelf
from eduanalytics.readers.documents import read_pasted
from eduanalytics.readers.files import File
from eduanalytics.skills import Thresholds
from eduanalytics.workspace import Workspace, samples, uploads
from eduanalytics.workspace.demo import demo_copy
from tests.browser.crawling import PAGES, crawl
from tests.browser.test_skills import move
from tests.driving import Server, click, go_to, new_tab, settle, upload, visit


@pytest.fixture(scope="module")
def course():
    """The sample, with feedback and titles that name a student."""
    course = Course.from_bytes(samples.earth_science().to_bytes())
    question_id, name = (
        next(iter(answers.list_questions(course))),
        load_roster(course).students["name"].iloc[0],
    )
    for student, text in list(answers.load_question(course, question_id).answers.items())[:20]:
        if text.strip():
            feedback.give(
                course, question_id, [Excerpt(student, 0, len(text), text)], Comment(f"Ask {name}", 1)
            )
    course.rename(f"Tutoring {name}")
    exams.rename_exam(course, "midterm", f"Resit {name}")
    for exam_id in exams.exam_names(course):
        exams.tag_question(course, exam_id, "Q1", f"{name.split()[-1]} division")
        scenarios.save_scenario(course, exam_id, f"So that {name} passes", Thresholds(60))
    readings.add_reading(course, read_pasted(f"# Notes by {name}\n\n{name} saw a fault slip."))
    # An upload makes it the instructor's own course, so that the next goes into it too.
    late = uploads.Upload(File("late.csv", b"Name,ID,Q1 /2,Q2 /2\nLatimer Zorblat,099999,1,2"))
    uploads.plan_marks(Workspace(course), late).save(course)
    return course


@pytest.fixture(scope="module")
def private(course):
    """Any student's id or surname."""
    roster = load_roster(course).students
    surnames = roster["name"].str.split().str[-1].unique()
    return re.compile(
        ("|".join(surnames) + rf"|(?<![\w.-])(?:{'|'.join(roster['id'])})(?![\w-])").encode(), re.I
    )


def listen(tab):
    """Everything that the server sends the page, whether it is drawn or not."""
    received = []
    tab.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    return received


def test_every_page_and_download_hides_the_roster(course, private, home, server, tab):
    shelf = FolderShelf(home)
    shelf.set_preference("last-course", shelf.add(course))
    received = listen(tab)
    visit(tab, server.url + "upload")
    # Uploaded here, so that the receipt and the file's own cells are on show too.
    resit = pd.read_csv(SAMPLES_FOLDER / "earth_science/final.csv", dtype=str)
    # With everyone's own marks it would be taken for a copy of the Final.
    resit.iloc[:, 4:] = resit.iloc[::-1, 4:].to_numpy()
    upload(tab, f"resit {load_roster(course).students['name'].iloc[1]}.csv", resit.to_csv(index=False))
    upload(tab, "skills.csv", (SAMPLES_FOLDER / "earth_science/final_skills.csv").read_bytes())
    go_to(tab, "Skills")
    assert private.search(b"".join(received)), "the search finds names while they are shown"

    tab.get_by_text("Projector mode").click()
    settle(tab)
    received.clear()
    move(tab, "Good: at least", -10)
    click(tab, "Who moves")
    tab.keyboard.press("Escape")
    tab.locator("td[role]").first.click()
    expect(tab.get_by_role("dialog")).to_contain_text("questions passed")

    downloads = 0
    for page in PAGES:
        files = crawl(tab, server.url, page, lambda: received.append(tab.url.encode()))
        downloads += len(files)
        assert not private.findall(b"".join(received)), page
        assert not re.search("|".join(load_roster(course).students.index), " ".join(files)), page
        assert [name for name, content in files.items() if private.search(name.encode() + content)] == []
    assert downloads > 20
    assert sum(frame.startswith(b"http") for frame in received) > 55, "every view was visited"
    visit(tab, server.url + "handouts")
    expect(tab.get_by_text("Turn projector mode off")).to_be_visible()


def test_a_demo_is_served_in_place_of_the_sample_and_cannot_be_changed(
    course, private, browser, home, tmp_path
):
    path = tmp_path / "demo.course"
    path.write_bytes(content := demo_copy(course).to_bytes())
    with Server(home, environment={"EDUANALYTICS_DEMO": str(path)}) as server:
        first, second = new_tab(browser), new_tab(browser)
        received = listen(first)
        visit(first, server.url + "skills?exam=final")
        move(first, "Good: at least", -10)
        click(first, "Keep")
        expect(first.get_by_test_id("stSidebar")).to_contain_text("(demo), my copy")
        visit(second, server.url + "skills?exam=final")
        expect(second.get_by_role("slider", name="Good: at least")).to_have_value("75")
        for tab in (first, second):
            tab.context.close()
    assert not private.search(b"".join(received))
    assert (path.read_bytes(), list(home.iterdir())) == (content, [])
