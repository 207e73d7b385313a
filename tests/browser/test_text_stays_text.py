"""Markup, a Markdown image, a formula and a path, in every name and text of a course."""

import csv
import io
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import lxml.html
import pandas as pd
import pytest

from eduanalytics.answers import Comment, Excerpt
from eduanalytics.course import Course
from eduanalytics.course.records import answers, bank, exams, feedback, readings, scenarios, skills
from eduanalytics.course.storage.shelf import FolderShelf
from eduanalytics.readers import read_answers, read_document
from eduanalytics.readers.files import File
from eduanalytics.skills import Thresholds
from eduanalytics.topics import Bank
from eduanalytics.workspace import Workspace, uploads
from tests.browser.crawling import PAGES, crawl
from tests.driving import settle

SUBJECTS = ("magma rises through the crust", "glaciers carve deep valleys", "rivers carry fine sediment")


@pytest.fixture
def mock():
    """A server of our own that notes every request. No page may make one."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/mock", asked
        server.shutdown()


def table_file(name, table):
    return File(name, table.to_csv(index=False).encode())


def awkward_course(url):
    def odd(word):
        return f'={word} ![i]({url}) <img src="{url}"><kbd>k</kbd> ../../{word}'

    course, people = Course.new(odd("course")), range(12)
    students = {"Name": [odd(f"name{n}") for n in people], "ID": [odd(f"id{n}") for n in people]}
    students["Section"] = [odd(f"section{n % 2}") for n in people]
    marks = {odd(f"Q{q}"): [int((n * (q + 3)) % 7 < 2 + q // 2) for n in people] for q in range(6)}
    for name in ("first", "second"):
        file = table_file(odd(name) + ".csv", pd.DataFrame(students | marks))
        upload = uploads.Upload(file)
        uploads.plan_marks(Workspace(course), upload).save(course)
        exam_id = upload.id
        exams.rename_exam(course, exam_id, odd(name))
        for number, question in enumerate(exams.load_exam(course, exam_id).marks.earned):
            exams.set_question_text(course, exam_id, question, odd("wording"))
            for skill in {number // 3, number // 5}:
                exams.tag_question(course, exam_id, question, odd(f"skill{skill}"))
        scenarios.save_scenario(course, exam_id, odd("scenario"), Thresholds(60, 40))
    for skill_id, subject in zip(skills.list_skills(course), SUBJECTS, strict=False):
        skills.describe_skill(course, skill_id, subject)

    texts = tuple(
        f"Explain why {SUBJECTS[n % 3]} in case {'abcdefgh'[n % 8] * 3}. {odd('p')} &lt;kbd&gt;"
        for n in range(48)
    )
    tags = tuple((odd(f"skill{n % 3}"),) * (n < 24) for n in range(48))
    bank.set_bank(course, Bank(tuple(odd(f"problem{n}") for n in range(48)), texts, tags))

    prose = "\n\n".join(
        f"Hot {subject} every year, as {odd('r')} shows. Old {subject} too." for subject in SUBJECTS
    )
    readings.add_reading(
        course, read_document(File(odd("reading") + ".txt", f"{odd('title')}\n\n{prose}".encode()))
    )
    readings.set_goals(course, [odd("goal"), f"{SUBJECTS[0]} {odd('goal')}"])
    readings.set_reference(course, prose)

    written = {odd("Why"): [f"{odd('a')}. Because {SUBJECTS[n % 3]}." for n in people]}
    (question_id,) = answers.add_answers(
        course, read_answers(table_file("a.csv", pd.DataFrame(students | written)))
    )
    answers.edit_question(
        course, question_id, label=odd("label"), text=odd("text"), model_answer=odd("model"), possible=2
    )
    student, text = next(iter(answers.load_question(course, question_id).answers.items()))
    feedback.give(course, question_id, [Excerpt(student, 0, len(text), text)], Comment(odd("comment"), 1))
    return course


def check_file(name, content):
    own_name = name.rpartition("!")[2]
    if name.endswith(".html"):
        page = lxml.html.fromstring(content)
        assert page.xpath("//kbd | //img | //*[contains(@href, '/mock')]") == [], name
    elif name.endswith(".csv"):
        cells = (cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row)
        assert [cell for cell in cells if cell.lstrip().startswith("=")] == [], name
    elif name.endswith(".md"):
        assert b"![i](" not in content and b"<kbd>" not in content.replace(b"\\<", b""), name
    elif name.endswith((".xml", ".rels", ".cxl")):
        assert not any(part in content for part in (b"<f>", b"<f ", b"<kbd", b'TargetMode="External"')), name
    if not any(f".{office}!" in name for office in ("xlsx", "docx")):
        assert not set(own_name) & set('/\\<>:"') and not own_name.startswith((".", "=")), name


def test_it_stays_text_on_every_page_and_in_every_download(mock, home, server, tab):
    url, asked = mock
    shelf = FolderShelf(home)
    shelf.set_preference("last-course", shelf.add(awkward_course(url)))
    made_of_it = tab.locator(
        "kbd:text-is('k'), [src*='/mock'], a[href*='/mock'], [data-testid=stAlertContentError]"
    )

    screens = []

    def inspect():
        screens.append(tab.url)
        assert made_of_it.evaluate_all("all => all.map(one => one.parentNode.outerHTML)") == [], tab.url
        assert "![i](" in tab.get_by_test_id("stSidebar").inner_text()

    downloads = 0
    for page in PAGES:
        for name, content in crawl(tab, server.url, page, inspect).items():
            check_file(name, content)
            downloads += 1
        if page == "skills":
            tab.locator("td[role]").first.click()
            settle(tab)
            inspect()
    assert min(downloads, len(screens)) > 40
    assert asked == []
