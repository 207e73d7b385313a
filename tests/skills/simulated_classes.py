"""Invented classes with a known truth, for the tests and the benchmarks."""

import io
import itertools
from dataclasses import replace

import numpy as np
import pandas as pd

from eduanalytics.readers import read_marks
from eduanalytics.skills import Marks, assess, build_lattice


def paired_design(skills=4, alone=4, together=3):
    """Questions on each skill alone and on every pair of skills."""
    names = list("ABCDEFGHIJ"[:skills])
    tags = [(name,) for name in names] * alone + list(itertools.combinations(names, 2)) * together
    return pd.DataFrame([[name in row for name in names] for row in tags], _labels(len(tags)), names)


def random_design(rng, questions, skills, density):
    table = rng.random((questions, skills)) < density
    table[np.arange(questions), rng.integers(skills, size=questions)] = True
    return pd.DataFrame(table, _labels(questions), [f"Skill {j}" for j in range(1, skills + 1)])


def simulate(
    rng, design, students=100, harder=0.0, spread=0.6, skill_spread=0.3, heavy_tails=False, sections=3
):
    """Right-or-wrong marks in which a question is as hard as its hardest skill, so no combination is a gap.

    In log odds: `spread` is the standard deviation of the questions' own difficulty, `skill_spread` that
    of the skills', and `harder` is added to each question's.
    """
    tags = design.to_numpy(float)
    weights = tags / np.maximum(tags.sum(axis=1, keepdims=True), 1)
    ability = rng.normal(0, 1, (students, 1)) + rng.normal(0, 0.6, (students, tags.shape[1])) @ weights.T
    of_skills = np.where(tags > 0, rng.normal(0, skill_spread, tags.shape[1]), -2).max(axis=1)
    own = rng.standard_t(3, len(tags)) / np.sqrt(3) if heavy_tails else rng.normal(size=len(tags))
    odds = 1.2 + ability - of_skills - spread * own - np.asarray(harder)
    ids = [f"S{number:06}" for number in range(students)]
    earned = pd.DataFrame(rng.random(odds.shape) < 1 / (1 + np.exp(-odds)), ids, design.index)
    marks = Marks.from_frame(earned, 1)
    names = [f"Learner {number}" for number in range(students)]
    placed = [f"Section {number % sections + 1}" for number in range(students)]
    return replace(marks, students=marks.students.assign(name=names, section=placed))


def simulate_choices(rng, students=100, questions=25, options=4, slope=1.3, ease=0.3):
    """What each student chose, as letters, and the right letters. Those who do not know guess, unevenly.

    In log odds, the questions' slopes spread widely around `slope`, so that some barely discriminate.
    """
    slopes, eases = slope * rng.lognormal(-0.1, 0.45, questions), rng.normal(ease, 1.2, questions)
    odds = slopes * rng.normal(size=(students, 1)) + eases
    right = rng.integers(options, size=questions)
    pull = rng.dirichlet([2] * options, questions)
    guesses = np.column_stack([rng.choice(options, students, p=shares) for shares in pull])
    letters = np.array(list("ABCDEFGH"))
    chosen = letters[np.where(rng.random(odds.shape) < 1 / (1 + np.exp(-odds)), right, guesses)]
    ids, labels = [f"S{number:06}" for number in range(students)], _labels(questions)
    return pd.DataFrame(chosen, ids, labels), pd.Series(letters[right], labels)


def key_sheet(chosen, key):
    """A CSV file of choices under a row of keys."""
    return pd.concat([key.to_frame("KEY").T, chosen]).to_csv(index_label="Student")


def marks_of_choices(chosen, key):
    return read_marks(io.BytesIO(key_sheet(chosen, key).encode()))


def profile_of(rows, tags, possible=1, thresholds=None):
    """A profile from marks by student, and one string of one-letter skills for each question."""
    questions, names = _labels(len(tags)), sorted(set("".join(tags)))
    design = pd.DataFrame([[name in row for name in names] for row in tags], questions, names)
    earned = (
        pd.DataFrame(rows.values(), rows, questions)
        if isinstance(rows, dict)
        else pd.DataFrame(rows, columns=questions)
    )
    return assess(Marks.from_frame(earned, possible), build_lattice(design), thresholds)


def _labels(questions):
    return [f"Q{number}" for number in range(1, questions + 1)]
