"""The grades that most disagree with a grader's others."""

from collections import Counter
from typing import NamedTuple

from eduanalytics.answers.grading.worklist import Worklist

# Her other grades must make other points at least this likely.
_LIKELY = 0.6


class Disagreement(NamedTuple):
    """A student's grade, and another student with a like answer and other points."""

    student: str
    other: str


def disagreements(work: Worklist) -> list[Disagreement]:
    """Those not reviewed, the clearest first: where the same was said, then where the rest foretell otherwise."""
    points, found, settled = work.grading.finished, dict[str, str](), set[str]()
    for members in work.segmented.like_answers if len(points) > 1 else []:
        graded = [student for student in members if student in points]
        counts = Counter(points[student] for student in graded)
        if len(counts) > 1:
            usual = max(graded, key=lambda student: counts[points[student]])
            found |= {student: usual for student in graded if points[student] != points[usual]}
            settled.update(graded)
    if work.fitted and work.fitted.has_enough and len(work.grading.judged) > 1:
        positions, forecast = work.fitted.second_opinions()
        for chance, position, like in sorted(
            zip(forecast.confidence, positions, forecast.like, strict=True), reverse=True
        ):
            if chance >= _LIKELY and (student := work.segmented.students[position]) not in settled:
                found[student] = work.segmented.students[like]
    grades = work.grading.graded
    return [
        Disagreement(*pair) for pair in found.items() if not (pair[0] in grades and grades[pair[0]].reviewed)
    ]
