"""Suggested skills for 60 questions and 20 skills, in a real browser, beside an empty page as in dashboard.py.

The first row is from dropping the outcomes, with the sentence model loaded. The second is the median of 5 clicks
that each tag a doubtful question, after which every other suggestion is made again.
"""

import re
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

from benchmarks import courses
from benchmarks.dashboard import CLICK_TARGET, WATCH_PROGRESS, beside_empty, empty_app, seconds, slide
from benchmarks.harness import Figure
from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.readers import read_problems
from eduanalytics.skills import Marks
from tests import driving

QUESTIONS, SKILLS = 60, 20


def untagged_course(texts):
    course, labels = Course.new("Invented"), [f"Q{number}" for number in range(1, len(texts) + 1)]
    earned = pd.DataFrame(np.random.default_rng(0).integers(2, size=(300, len(texts))), columns=labels)
    exam_id = exams.add_exam(course, "Final", Marks.from_frame(earned))
    for label, text in zip(labels, texts, strict=True):
        exams.set_question_text(course, exam_id, label, text)
    return course


def drop_outcomes(statements, tab, _):
    text = "\n".join(f"Skill {number}: {statement}" for number, statement in enumerate(statements))
    file = {"name": "outcomes.txt", "mimeType": "text/plain", "buffer": text.encode()}
    tab.locator("input[type=file]").first.set_input_files(file)
    tab.get_by_text("Skills are suggested for").wait_for()


def tag_doubtful(tab, _):
    tab.get_by_role("button", name=re.compile(r"Skill \d")).first.click()


def timed(tab, action, turn):
    tab.evaluate("showedProgress = false")
    return seconds(tab, action, turn), tab.evaluate("showedProgress")


def run():
    bank = read_problems(SAMPLES_FOLDER / "earth_science" / "problems.csv")
    texts = [" ".join(text.split()) for text in dict.fromkeys(bank.texts)]
    with tempfile.TemporaryDirectory() as name, driving.chromium() as browser:
        home, tab, empty_tab = Path(name) / "home", driving.new_tab(browser), driving.new_tab(browser)
        courses.shelve(untagged_course(texts[:QUESTIONS]), home)
        tab.add_init_script(WATCH_PROGRESS)
        with empty_app(Path(name) / "empty") as stock, driving.Server(home) as server:
            driving.visit(empty_tab, stock.url)
            driving.visit(tab, server.url + "upload")
            tab.get_by_text("These questions seem to go together").wait_for()
            runs = {"First suggestions": [timed(tab, partial(drop_outcomes, texts[-SKILLS:]), 0)]}
            runs["Suggestions after a tag"] = [timed(tab, tag_doubtful, turn) for turn in range(5)]
            empty = median(seconds(empty_tab, partial(slide, "x"), turn) for turn in range(9))
    for feature, own in runs.items():
        taken, announced = median(time for time, _ in own), all(shown for _, shown in own)
        yield Figure(
            feature + ", with progress" * announced,
            f"{QUESTIONS} questions, {SKILLS} skills",
            taken,
            beside=beside_empty(taken, empty),
            target=f"{CLICK_TARGET}x, or progress",
            holds=announced or taken <= CLICK_TARGET * empty,
        )
