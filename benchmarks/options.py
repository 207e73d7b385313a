"""The options of 30,000 students on 200 questions, and the error rates of the likelier key."""

import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks import courses, dashboard
from benchmarks.harness import Figure, cpu_seconds
from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.skills import analyse_options, rekey
from tests import driving
from tests.skills.simulated_classes import marks_of_choices, simulate_choices

ACTIONS = {
    "opening the Exam page": partial(dashboard.follow, "Exam"),
    "the view Options": partial(dashboard.view, "Options"),
    "another question": partial(dashboard.pick, "Question"),
    "the preview of who moves": partial(dashboard.press, "Accept every answer"),
    "marking it again": partial(dashboard.press, " again"),
}


def in_browser(marks, size):
    """Each action once, with nothing computed beforehand."""
    course = Course.new("Invented choices")
    exams.add_exam(course, "Test", marks)
    with tempfile.TemporaryDirectory() as name, driving.chromium() as browser:
        course_id = courses.shelve(course, Path(name) / "home")
        with (
            dashboard.empty_app(Path(name) / "empty") as empty,
            driving.Server(Path(name) / "home") as server,
        ):
            tab, empty_tab = driving.new_tab(browser), driving.new_tab(browser)
            tab.add_init_script(dashboard.WATCH_PROGRESS)
            driving.visit(empty_tab, empty.url)
            driving.visit(tab, f"{server.url}?course={course_id}")
            for turn, (what, action) in enumerate(ACTIONS.items()):
                moves = (dashboard.seconds(empty_tab, partial(dashboard.slide, "x"), n) for n in (0, 4) * 3)
                baseline = median(moves)
                tab.evaluate("showedProgress = false")
                taken, announced = dashboard.seconds(tab, action, turn), tab.evaluate("showedProgress")
                yield Figure(
                    f"Options: {what}{', with progress' * announced}",
                    size,
                    taken,
                    beside=dashboard.beside_empty(taken, baseline),
                    target=f"{dashboard.CLICK_TARGET}x, or progress",
                    holds=announced or taken <= dashboard.CLICK_TARGET * baseline,
                )


def run(students=30_000, questions=200):
    marks = marks_of_choices(*simulate_choices(np.random.default_rng(0), students, questions))
    size = f"{students:,} x {questions}"
    yield Figure("analyse_options", size, cpu_seconds(lambda: analyse_options(marks), 2))
    yield Figure("rekey", size, cpu_seconds(lambda: rekey(marks, "Q7", ["B", "D"]), 2))
    yield from in_browser(marks, size)


def print_error_rates(classes=200):
    """The table in docs/methods/findings.md. Each class has one key changed at random."""
    rng = np.random.default_rng(2027)
    cases = {
        "100 students": {},
        "25 students": {"students": 25},
        "500 students": {"students": 500},
        "Hard questions": {"ease": -1.0},
        "Weak questions": {"slope": 0.7},
        "True or false": {"options": 2},
    }
    for name, case in cases.items():
        found = alarms = 0
        for _ in range(classes):
            chosen, right = simulate_choices(rng, **case)
            key, question = right.copy(), rng.choice(right.index[chosen.nunique() > 1])
            key[question] = rng.choice(sorted(set(chosen[question]) - {right[question]}))
            likelier = analyse_options(marks_of_choices(chosen, key)).likelier_keys
            found += likelier.get(question) == right[question]
            alarms += len(likelier.keys() - {question})
        print(f"{name} | {found / classes:.0%} | {alarms / classes:.2f}", flush=True)


if __name__ == "__main__":
    print("Case | Right key named | False alarms an exam")
    print_error_rates()
