"""What the overall scores say before any question is tagged."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics.conventions import checked
from eduanalytics.skills.marks import Marks
from eduanalytics.text.phrasing import percentage

BAND = 10  # percentage points


@dataclass(frozen=True, eq=False)
class Scores:
    """The spread of a class's overall scores, in percent.

    Attributes:
        students: How many scored in each band of ten, by its lower end. The first and last are open-ended.
        quartiles: The lower quartile, the median and the upper one. Empty where nobody has a mark.
        behind: The score under which a student is well behind the class: a standard deviation below the
            average, and at least ten points.
    """

    students: pd.Series
    quartiles: tuple[float, ...]
    behind: float

    @property
    def bands(self) -> list[str]:
        return [
            f"{low}–{low + BAND - 1}" if low + BAND < 100 else f"{low}–100" for low in self.students.index
        ]

    def describe(self) -> str:
        if not self.quartiles:
            return "Not enough data: nobody has a mark."
        low, median, high = map(percentage, self.quartiles)
        return f"The median is {median}, and the middle half of the class scored {low} to {high}."


@checked
def summarise_scores(marks: Marks) -> Scores:
    """The distribution of the overall scores, without the students who have no marks.

    >>> scores = summarise_scores(Marks.from_frame(pd.DataFrame({"Q1": [2, 6, 7, 7, 10, None]})))
    >>> scores.students.tolist(), scores.quartiles, scores.behind
    ([0, 0, 1, 0, 0, 0, 1, 2, 0, 1], (60.0, 70.0, 70.0), 38.0)
    """
    # Rounded, since 100 x 0.7 / 1 falls just short of its band.
    overall, lows = marks.overall.dropna().to_numpy().round(9), range(0, 100, BAND)
    bands = np.clip(overall // BAND, 0, len(lows) - 1).astype(int)
    students = pd.Series(np.bincount(bands, minlength=len(lows)), lows)
    if not len(overall):
        return Scores(students, (), 0.0)
    behind = max(0, round(overall.mean() - max(overall.std(), BAND)))
    return Scores(students, tuple(np.percentile(overall, (25, 50, 75)).tolist()), float(behind))
