"""Grading in Chromium by keyboard alone: the decisions that real classes take, and how soon the next answer shows.

Decisions. A simulated grader follows the scores that people gave, with one rubric item for each score. She sees
only the screen. Given one answer, she presses the key of its score. Given a batch, she reads every row, pulls out
each whose score is not the batch's, and accepts the rest. Each answer graded, batch accepted and row pulled out is
one decision, so a wrong suggestion costs two. Where people scored the same words differently, she takes the first
of those scores. She is run again accepting every batch unread. These rows need ../shared/data.

Speed. From a key until the next screen is painted, taking turns with a slider on an empty page: the median of 15,
with 30% of the class graded.
"""

import io
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import pandas as pd

from benchmarks import courses
from benchmarks.dashboard import QUIET_MS, beside_empty, empty_app, seconds, slide
from benchmarks.harness import Figure
from eduanalytics.answers import Comment, Decision, Tick
from eduanalytics.course import Course
from eduanalytics.course.records import answers, feedback
from eduanalytics.readers import read_answers
from tests import driving

DATA = Path("../shared/data/answers")
# The most decisions allowed, where there is a target.
CLASSES = {
    ("scientsbank", "WA_29"): 60,
    ("saf_en", "4.13"): 100,
    ("scientsbank", "EV_21"): None,
    ("scientsbank", "HB_35"): None,
    ("saf_en", "2.3_DLL_v1.1"): None,
}
SPEED_TARGETS = {300: 1.5, 20_000: 4}


def real_class(data_set, label):
    """A course with one question and an item for each score, the scores by student, and those of the items."""
    read = partial(pd.read_csv, dtype={"question_id": str}, keep_default_na=False)
    rows = read(DATA / data_set / "answers.csv").query("question_id == @label")
    question = read(DATA / data_set / "questions.csv").set_index("question_id").loc[label]
    ids = [f"S{number:03}" for number in range(len(rows))]
    table = pd.DataFrame({"ID": ids, "Q1": rows["answer"].to_numpy()})
    course = Course.new(label)
    [key] = answers.add_answers(course, read_answers(io.BytesIO(table.to_csv(index=False).encode())))
    model, possible = question["reference_answer"].split(" || ")[0], float(question["max_score"])
    answers.edit_question(
        course, key, text=question["question"], model_answer=model, possible=possible, whole=True
    )
    levels = sorted(set(rows["score"]) - {0})
    for points in levels:
        feedback.add_item(course, key, Comment("", points))
    return course, dict(zip(ids, rows["score"], strict=True)), [0, *levels]


def press(tab, key):
    tab.keyboard.press(key)
    driving.settle(tab, 300)


def grade_by_keyboard(tab, scores, levels, *, reads_batches):
    """The answers graded alone, the batches accepted and the rows pulled out."""
    alone = batches = pulled = 0
    while not tab.get_by_text("Every answer is graded").count():
        if not (rows := tab.locator(".row small").all_inner_texts()):
            press(tab, str(levels.index(scores[tab.locator(".paper header b").inner_text()])))
            alone += 1
            continue
        points = float(tab.locator(".primary").inner_text().split(" at ")[1].split()[0])
        for number, names in enumerate(rows, 1):
            if reads_batches and scores[names.split()[0]] != points:
                press(tab, str(number % 10))
                pulled += 1
        press(tab, "a")
        if tab.get_by_text("Press A again").count():
            press(tab, "a")
        batches += 1
    return alone, batches, pulled


def decisions(tab, home, data_set, label, *, reads_batches):
    course, scores, levels = real_class(data_set, label)
    courses.shelve(course, home)
    with driving.Server(home) as server:
        driving.visit(tab, server.url + "answers?view=Grade")
        start = time.perf_counter()
        alone, batches, pulled = grade_by_keyboard(tab, scores, levels, reads_batches=reads_batches)
    saved = Course.open(next(home.glob("*.course")))
    points = feedback.load_grading(saved, *answers.list_questions(saved)).points()
    total, right, most = (
        alone + batches + pulled,
        (points == pd.Series(scores)).sum(),
        CLASSES[data_set, label],
    )
    return Figure(
        f"Grade {label}, {'reading' if reads_batches else 'not reading'} the batches",
        f"{len(scores)} answers",
        time.perf_counter() - start,
        beside=f"{total} decisions ({alone} alone, {batches} batches, {pulled} pulled out), {right} right",
        target=f"{most} decisions, 97 right" if most else "",
        holds=most and bool(total <= most and right >= 97),
    )


def next_answer(tab, empty_tab, home, size):
    course = Course.new("Benchmark")
    courses.add_written_answers(course, size)
    [key] = answers.list_questions(course)
    answers.edit_question(course, key, whole=True)
    items = [feedback.add_item(course, key, Comment(f"Item {points}", points)) for points in (1, 2, 4)]
    graded = list(answers.load_question(course, key).answers.items())[: round(0.3 * size)]
    feedback.grade(
        course, key, [Decision(one, text, (Tick(items[len(text) // 90 % 3]),)) for one, text in graded]
    )
    courses.shelve(course, home)

    def decide(tab, turn):
        tab.keyboard.press("a" if tab.locator(".row").count() else str(1 + turn % 3))

    with driving.Server(home) as server:
        tab.goto(server.url + "answers?view=Grade")
        tab.locator(".paper article, .row").first.wait_for(timeout=600_000)
        tab.get_by_role("button", name="Cancel").wait_for(state="detached", timeout=1_200_000)
        driving.settle(tab)
        moves = []
        for turn in range(15):
            tab.wait_for_timeout(QUIET_MS)
            if tab.locator(".row").count():
                tab.locator(".row").last.scroll_into_view_if_needed()
            moves.append((seconds(tab, decide, turn), seconds(empty_tab, partial(slide, "x"), turn)))
    (ours, empty), target = map(median, zip(*moves, strict=True)), SPEED_TARGETS[size]
    beside = beside_empty(ours, empty)
    return Figure(
        "The next answer", f"{size:,} answers", ours, None, beside, f"{target}x", ours <= target * empty
    )


def run(classes=CLASSES, sizes=SPEED_TARGETS, readings=(True, False)):
    with tempfile.TemporaryDirectory() as name, driving.chromium() as browser:
        folder, tab = Path(name), driving.new_tab(browser)
        for data_set, label in classes if DATA.exists() else ():
            for reads in readings:
                yield decisions(tab, folder / f"{label} {reads}", data_set, label, reads_batches=reads)
        with empty_app(folder / "empty") as empty:
            driving.visit(empty_tab := driving.new_tab(browser), empty.url)
            for size in sizes:
                yield next_answer(tab, empty_tab, folder / str(size), size)
