"""Sections side by side."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtr

from eduanalytics.conventions import checked
from eduanalytics.skills.decisions.gaps import FALSE_ALARM_RATE, FEWEST_STUDENTS
from eduanalytics.skills.decisions.structure import single_skills
from eduanalytics.skills.decisions.wording import achieved
from eduanalytics.skills.ratings import Profile
from eduanalytics.skills.thresholds import Thresholds
from eduanalytics.text.phrasing import counted, percentage

SMALLEST_DIFFERENCE = 10  # percentage points


@dataclass(frozen=True)
class SectionLag:
    """A section that is behind the others on a skill by more than chance would explain."""

    section: str
    skill: str
    percent: float
    others: float
    students: int
    thresholds: Thresholds

    def describe(self) -> str:
        return (
            f"{self.section} ({counted(self.students, 'student')}) {achieved(self.percent, self.thresholds)} "
            f"the questions in {self.skill}, against {percentage(self.others)} in the rest of the class."
        )


@dataclass(frozen=True, eq=False)
class SectionComparison:
    """Averages by section.

    Attributes:
        percent: Sections x single skills, the mean share.
        students, overall: By section, the students with a mark and their mean overall score.
        lags: The clear differences, the largest first.
        shortfall: Why no difference could be tested, if none could.
    """

    percent: pd.DataFrame
    students: pd.Series
    overall: pd.Series
    lags: tuple[SectionLag, ...]
    shortfall: str

    def describe_no_lag(self) -> str:
        return self.shortfall or "No section is behind the others by more than chance would explain."


@checked
def compare_sections(profile: Profile) -> SectionComparison:
    """Each section's mean on each single skill, tested against a random draw of as many students.

    A lag is 10 points or more, at a two-sided 5% divided by the number of comparisons.
    """
    skills, sections = single_skills(profile), profile.marks.students["section"].to_numpy()
    named = sections != ""
    shares = pd.DataFrame(profile.tally.percent[:, list(skills.values())][named], None, list(skills), float)
    by_section, overall = (
        shares.groupby(sections[named]),
        profile.marks.overall[named].groupby(sections[named]),
    )
    percent, students, everyone = by_section.mean(), by_section.count(), shares.count()

    testable = (students >= FEWEST_STUDENTS) & (everyone - students >= FEWEST_STUDENTS)
    others = ((shares.sum() - percent * students) / (everyone - students)).where(testable)
    z = (percent - shares.mean()) / np.sqrt(shares.var() * (1 / students - 1 / everyone))
    tests = int(testable.to_numpy().sum())
    is_clear = (others - percent >= SMALLEST_DIFFERENCE) & (2 * tests * ndtr(z) <= FALSE_ALARM_RATE)
    lags = [
        SectionLag(
            percent.index[i],
            percent.columns[j],
            percent.iat[i, j],
            others.iat[i, j],
            students.iat[i, j],
            profile.thresholds,
        )
        for i, j in np.argwhere(is_clear.to_numpy())
    ]
    lags.sort(key=lambda lag: lag.percent - lag.others)
    shortfall = (
        f"Not enough data: comparing takes two sections, with marks from {FEWEST_STUDENTS} students in each."
    )
    return SectionComparison(
        percent, overall.count(), overall.mean(), tuple(lags), "" if tests else shortfall
    )
