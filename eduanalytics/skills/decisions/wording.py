"""Saying what a share is a share of, and what the ratings rest on."""

from collections.abc import Iterable

from eduanalytics.skills.ratings import Profile
from eduanalytics.skills.thresholds import Thresholds
from eduanalytics.text.phrasing import listed, percentage


def measure(thresholds: Thresholds) -> str:
    """What the percentages beside skills are."""
    if thresholds.rule == "estimate":
        return "Estimated level"
    return "Points earned" if thresholds.by_points else "Questions passed"


def achieved(percent: float, thresholds: Thresholds) -> str:
    """What some students did, to go between who they are and the questions.

    >>> achieved(0, Thresholds()), achieved(20, Thresholds(by_points=True))
    ('passed 0% of', 'earned 20% of the points on')
    """
    if thresholds.rule != "every":
        return f"stands at {percentage(percent)} on"
    if thresholds.by_points:
        return f"earned {percentage(percent)} of the points on"
    return f"passed {percentage(percent)} of"


def describe_gap_figures(thresholds: Thresholds) -> str:
    counted = "points earned" if thresholds.by_points else "questions passed"
    return f"These are shares of the {counted}. Each part is measured on its other questions."


def describe_basis(profile: Profile, left_out: Iterable[str] = ()) -> str:
    """Which exams count, which questions do not, and what the minimum leaves unrated. Empty for a plain exam."""
    lattice, sentences = profile.lattice, [profile.basis] if profile.basis else []
    if questions := listed(left_out, 12):
        sentences.append(f"Left out of every score and rating: {questions}.")
    if lattice.min_questions > 1:
        rated = {skill for concept in lattice.parameters for skill in concept.skills}
        unrated = listed(skill for skill in lattice.context.skills if skill not in rated)
        sentences.append(
            f"Skill sets with fewer than {lattice.min_questions} questions are not rated"
            + (f", so nobody counts as weak or good in {unrated}." if unrated else ".")
        )
    return " ".join(sentences)
