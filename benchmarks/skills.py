"""Lattices beside the concepts package, and ratings beside a pandas loop."""

from functools import partial

import concepts
import numpy as np
import pandas as pd

from benchmarks.harness import Figure, cpu_seconds, in_fresh_process
from eduanalytics.skills import Marks, Thresholds, assess, build_lattice


def random_skills(questions, skills, seed=0):
    """One to five skills for each question."""
    rng = np.random.default_rng(seed)
    ranks = rng.random((questions, skills)).argsort(axis=1)
    table = pd.DataFrame(ranks < rng.integers(1, 6, (questions, 1)))
    return table.add_prefix("Skill ").add_prefix("Q", axis=0)


def random_marks(students, questions, seed=0):
    rng = np.random.default_rng(seed)
    earned = pd.DataFrame(
        rng.binomial(2, rng.beta(4, 2, (students, 1)), (students, len(questions))), columns=questions
    )
    return Marks.from_frame(earned.mask(rng.random(earned.shape) < 0.02), 2)


def pandas_loop(passed, lattice, thresholds):
    """What a notebook would do, given the pass-or-fail table."""
    ratings = {}
    for concept in lattice.parameters:
        share = 100 * passed[list(concept.questions)].mean(axis=1)
        rules = [share >= thresholds.good, share <= thresholds.weak, share.notna()]
        ratings[concept.label] = np.select(rules, [1, 3, 2], 0).astype(np.int8)
    return pd.DataFrame(ratings)


def lattice_and_marks(students):
    lattice = build_lattice(random_skills(1350, 30))
    return lattice, random_marks(students, lattice.context.questions)


def time_ratings(students):
    lattice, marks = lattice_and_marks(students)
    first = cpu_seconds(lambda: assess(marks, lattice).codes, 2)
    profile = assess(marks, lattice)
    return first, cpu_seconds(lambda: profile.with_thresholds(Thresholds(60, 40)).codes, 5)


def run():
    small = random_skills(200, 20)
    peer = cpu_seconds(
        lambda: concepts.Context(small.index, small.columns, small.to_numpy().tolist()).lattice
    )
    for table in (random_skills(20, 20), small, random_skills(2000, 20)):
        seconds = cpu_seconds(partial(build_lattice, table), 3)
        size = f"{len(table):,} questions, {len(build_lattice(table).concepts):,} concepts"
        yield Figure(
            "Lattice", size, seconds, beside=f"{peer / seconds:.0f}x `concepts`" if table is small else ""
        )

    lattice, marks = lattice_and_marks(5000)
    passed, trial = (marks.earned >= 1).astype(float).where(marks.earned.notna()), Thresholds(60, 40)
    looped = []
    loop = cpu_seconds(lambda: looped.append(pandas_loop(passed, lattice, trial)))
    assert (looped[0].to_numpy() == assess(marks, lattice, trial).codes).all()
    for students in (50, 500, 5000):
        (first, again), megabytes = in_fresh_process(time_ratings, students)
        size = f"{students:,} students x {len(lattice.parameters):,} skill sets"
        yield Figure("First ratings", size, first, megabytes)
    holds = loop / again >= 50 and megabytes < 500
    yield Figure(
        "New thresholds", size, again, megabytes, f"{loop / again:.0f}x a pandas loop", "50x, 500 MB", holds
    )
