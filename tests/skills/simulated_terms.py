"""Invented terms of quizzes, in which what really changes is known."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import expit

from eduanalytics.skills import Marks, Sitting


def simulate_term(
    seed, students=60, exams=8, *, points=1, easier=0.0, growth=0.0, bad_days=0.0, slip=0.0, repeats=False
):
    """Quizzes of twelve questions on six skills, with a few absences.

    The later half has questions that are `easier`, by logits, and a class that has `growth`; in it the first
    three students `slip`. With `repeats`, the last quiz asks the first's questions again.
    """
    rng = np.random.default_rng(seed)
    ability = rng.normal(size=(students, 1)) + 0.6 * rng.normal(size=(students, 6))
    papers, sittings = [], []
    for number in range(exams):
        is_later = 2 * number >= exams
        tags = np.eye(6, dtype=bool)[rng.integers(0, 6, 12)]
        texts = {str(j): f"The wording of question {j} in quiz {number}" for j in range(12)}
        papers.append((tags, rng.normal(0.5 + easier * is_later, 0.8, 12), rng.uniform(0.7, 1.8, 12), texts))
        tags, easiness, slopes, texts = papers[0 if repeats and number == exams - 1 else -1]
        today = ability + growth * is_later + bad_days * rng.normal(size=(students, 1))
        today[:3] -= slip * is_later
        earned = rng.binomial(points, expit(easiness + slopes * (today @ tags.T)))
        marks = Marks.from_frame(pd.DataFrame(earned)[rng.random(students) > 0.05], points)
        skills = pd.DataFrame(tags, list(texts), list("ABCDEF"))
        sittings.append(Sitting(f"Quiz {number + 1}", replace(marks, texts=texts), skills))
    return sittings
