"""The estimate beside R mirt's 2PL, a threshold on 15 exams, and false alarms over time.

Both sides fit the model and score every student, on one thread, and are timed in CPU seconds without loading.
mirt is skipped unless an `Rscript` that has it is on the PATH, and the real tests where their files are absent.
"""

import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from scipy.special import expit

from benchmarks import courses, dashboard
from benchmarks.harness import Figure, cpu_seconds, in_fresh_process
from eduanalytics.bundled import APP_FOLDER
from eduanalytics.skills import Marks, estimate_mastery, follow_exams
from tests import driving
from tests.skills.simulated_terms import simulate_term

REAL_TESTS = APP_FOLDER.parent / "shared" / "data" / "skills"
MIRT = """
suppressMessages(library(mirt))
marks <- as.matrix(read.csv(commandArgs(TRUE)[1]))
seconds <- replicate(as.integer(commandArgs(TRUE)[2]), {
  sum(system.time(fscores(mirt(marks, 1, itemtype = "2PL", verbose = FALSE), full.scores.SE = TRUE))[1:2])
})
cat(min(seconds))
"""
STEADY_CLASSES = {
    "30 students": {"students": 30},
    "120 students": {"students": 120},
    "120 students, later quizzes easier": {"students": 120, "easier": 1.5},
    "120 students, good and bad days": {"students": 120, "bad_days": 0.5},
}


def real_test(name):
    passes, skills = (
        pd.read_csv(REAL_TESTS / name / f"{part}.csv", index_col=0) for part in ("marks", "skills")
    )
    return Marks.from_frame(passes), skills


def invented_test(students, questions=200, skills=12):
    rng = np.random.default_rng(0)
    tags = rng.random((questions, skills)).argsort(axis=1) < rng.integers(1, 4, (questions, 1))
    ability = rng.normal(size=(students, 1)) + 0.7 * rng.normal(size=(students, skills))
    chance = expit(rng.normal(0, 0.8, questions) + 1.2 * ability @ (tags.T / tags.sum(axis=1)))
    return Marks.from_frame(pd.DataFrame(rng.random(chance.shape) < chance), 1), pd.DataFrame(tags)


def time_estimate(load, repeats):
    exams = [load()]
    return cpu_seconds(lambda: estimate_mastery(exams).distinct, repeats)


def time_mirt(marks, repeats):
    if not shutil.which("Rscript"):
        return None
    with tempfile.TemporaryDirectory() as folder:
        marks.earned.to_csv(file := Path(folder) / "marks.csv", index=False, float_format="%g")
        (script := Path(folder) / "fit.R").write_text(MIRT)
        done = subprocess.run(
            ["Rscript", script, file, str(repeats)], capture_output=True, text=True, check=False
        )
    return None if done.returncode else float(done.stdout)


def estimates():
    real = [
        (name, partial(real_test, name), 2, 5)
        for name in ("fractions", "ecpe")
        if (REAL_TESTS / name).exists()
    ]
    for name, load, target, repeats in (*real, ("invented", partial(invented_test, 30_000), 10, 1)):
        marks = load()[0]
        (ours, megabytes), peer = in_fresh_process(time_estimate, load, repeats), time_mirt(marks, repeats)
        size = "{}, {:,} x {}".format(name, *marks.earned.shape)
        beside = f"{peer / ours:.1f}x mirt's 2PL ({peer:.2f} s)" if peer else "mirt was not run"
        holds = megabytes < 1500 and peer >= target * ours if peer else None
        yield Figure("Estimate", size, ours, megabytes, beside, f"{target}x, 1.5 GB", holds)


def slider():
    course = courses.course_with_marks(300, exam_names=[f"Exam {number}" for number in range(1, 16)])
    with tempfile.TemporaryDirectory() as name, driving.chromium() as browser:
        courses.shelve(course, home := Path(name) / "home")
        with dashboard.empty_app(Path(name) / "empty") as empty, driving.Server(home) as server:
            tabs = {"Good": driving.new_tab(browser), "x": driving.new_tab(browser)}
            driving.visit(tabs["Good"], server.url + "skills?exam=all")
            driving.visit(tabs["x"], empty.url)
            moves = [
                [dashboard.seconds(tab, partial(dashboard.slide, label), turn) for label, tab in tabs.items()]
                for turn in range(9)
            ]
    ours, bare = map(median, zip(*moves, strict=True))
    beside = dashboard.beside_empty(ours, bare)
    return Figure(
        "Threshold on All evidence", "15 exams, 300 students", ours, None, beside, "1.5x", ours <= 1.5 * bare
    )


def false_alarms(terms=400):
    """In terms of eight quizzes where nothing changes: how often a class, or a student's page, says otherwise."""
    for name, conditions in STEADY_CLASSES.items():
        alarms = []

        def follow(seed, conditions=conditions, alarms=alarms):
            history = follow_exams(simulate_term(seed, repeats=True, **conditions))
            own = [bool(history.trends.of_student(student)) for student in history.students.index]
            alarms.append((bool(history.trends.movers), bool(history.trends.of_class), np.mean(own)))

        seconds = median(cpu_seconds(partial(follow, seed)) for seed in range(terms))
        beside = "false alarms: a student named {:.1%}, the class {:.1%}, one student's skills {:.1%}"
        yield Figure("Changes over time", name, seconds, None, beside.format(*np.mean(alarms, axis=0)))


def run():
    yield from estimates()
    yield slider()
    yield from false_alarms()
