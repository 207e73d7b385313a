"""What matters most in one class's results."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics.conventions import checked
from eduanalytics.skills.decisions.blind_spots import ENOUGH_QUESTIONS
from eduanalytics.skills.decisions.gaps import (
    Gaps,
    HardQuestion,
    find_gaps,
    hardest_question,
    question_results,
)
from eduanalytics.skills.decisions.questions import QuestionStatistics, analyse_questions, class_average
from eduanalytics.skills.decisions.sections import SectionComparison, compare_sections
from eduanalytics.skills.decisions.structure import question_counts, single_skills
from eduanalytics.skills.decisions.students import HelpList, students_needing_help
from eduanalytics.skills.ratings import AVERAGE, GOOD, NO_MARK, RATING_NAMES, WEAK, Profile
from eduanalytics.text.phrasing import counted, listed, percentage

# The percentage points by which one question must lower a skill set's average to be named as the cause.
_ONE_QUESTION_PULL = 5
_MANY_SKILL_SETS = 50


@dataclass(frozen=True)
class WeakSpot:
    """One of the skill sets with the lowest class average.

    Attributes:
        weak, rated: How many students are weak in it, and how many have a rating.
        questions: Its questions with the class's share on each, the lowest first.
        hard_question: The one question without which it would not stand out, if there is one.
    """

    skill_set: str
    percent: float
    weak: int
    rated: int
    questions: tuple[tuple[str, float], ...]
    hard_question: HardQuestion | None

    def describe(self) -> str:
        shares = listed([f"{question} ({percentage(percent)})" for question, percent in self.questions], 4)
        sentence = (
            f"The class averages {percentage(self.percent)} on {counted(len(self.questions), 'question')}: {shares}. "
            f"{self.weak:,} of {counted(self.rated, 'student')} {'is' if self.weak == 1 else 'are'} weak."
        )
        if hard := self.hard_question:
            return (
                f"{sentence} One hard question explains it: "
                f"without {hard.question} the class has {percentage(hard.percent_without)}."
            )
        if len(self.questions) < ENOUGH_QUESTIONS:
            return f"{sentence} That is too few questions to tell the skill from their difficulty."
        return sentence


@dataclass(frozen=True, eq=False)
class Findings:
    """Everything on the opening page. `average` is the mean overall score of the `students` who have one."""

    students: int
    average: float | None
    weakest: tuple[WeakSpot, ...]
    gaps: Gaps
    help: HelpList
    sections: SectionComparison
    questions: QuestionStatistics
    skill_sets: int

    @property
    def caution(self) -> str:
        """What to bear in mind about `weakest`, if anything."""
        if not self.weakest or self.skill_sets <= _MANY_SKILL_SETS:
            return ""
        return f"Among {self.skill_sets:,} skill sets, some will be low only because their few questions are hard."

    def describe_no_weak_spot(self) -> str:
        """Why `weakest` is empty."""
        if not self.students:
            return "Not enough data: nobody has a mark."
        return "No skill set with enough questions to judge has a class average below good."

    def describe_no_gap(self) -> str:
        """Why `gaps.clear` is empty."""
        return self.gaps.shortfall or (
            f"Of {counted(self.gaps.tested, 'combination')} tested, none goes worse than its parts "
            "by more than a few hard questions could explain."
        )


@checked
def find_what_matters(profile: Profile, questions: QuestionStatistics | None = None) -> Findings:
    """The weakest skill sets, the gaps, the students who need help, and the sections and questions to check.

    Pass `questions` if they have been analysed already: they do not depend on the thresholds.
    """
    return Findings(
        int(profile.marks.overall.count()),
        class_average(profile.marks),
        weakest_skill_sets(profile),
        find_gaps(profile),
        students_needing_help(profile),
        compare_sections(profile),
        questions or analyse_questions(profile.marks),
        len(profile.labels),
    )


@checked
def weakest_skill_sets(profile: Profile, most: int = 3) -> tuple[WeakSpot, ...]:
    """The skill sets with the lowest class averages below good.

    They have three questions or more, if any set has. After the first, one is named only if it tells
    a new story: most of its questions are not yet named, and those are below the exam's average.
    """
    average, sizes = profile.tally.class_percent.to_numpy(), question_counts(profile)
    enough = sizes >= min(ENOUGH_QUESTIONS, sizes.max(initial=0))
    shares = question_results(profile)["percent"].where(profile.marks.possible > 0)
    exam_average = shares.mean()
    candidates = np.flatnonzero(enough & (average < profile.thresholds.good))
    told, found = np.zeros(len(shares), bool), list[WeakSpot]()
    for column in candidates[np.argsort(average[candidates], kind="stable")]:
        positions = profile.tally.question_positions(column)
        if len(found) == most or (found and average[column] > exam_average):
            break
        untold = positions[~told[positions]]
        if not found or (2 * len(untold) > len(positions) and shares.iloc[untold].mean() <= exam_average):
            told[positions] = True
            found.append(_weak_spot(profile, column, shares.iloc[positions].dropna(), exam_average))
    return tuple(found)


def skill_summary(profile: Profile) -> pd.DataFrame:
    """By single skill, the lowest average first: skill_set, questions, percent, good, average and weak."""
    skills = single_skills(profile)
    columns = list(skills.values())
    codes = profile.codes[:, columns]
    table = pd.DataFrame(
        {
            "skill_set": profile.labels[columns],
            "questions": question_counts(profile)[columns],
            "percent": profile.tally.class_percent.to_numpy()[columns],
            **{RATING_NAMES[code]: (codes == code).sum(axis=0) for code in (GOOD, AVERAGE, WEAK)},
        },
        pd.Index(skills, dtype=str),
    )
    return table.dropna().sort_values("percent", kind="stable")


def _weak_spot(profile: Profile, column: int, shares: pd.Series, exam_average: float) -> WeakSpot:
    codes, hard = profile.codes[:, column], hardest_question(shares.index.to_numpy(), shares.to_numpy())
    is_explained = (
        hard.percent_without is not None
        and hard.percent_without >= exam_average
        and hard.percent_without - shares.mean() >= _ONE_QUESTION_PULL
    )
    return WeakSpot(
        profile.labels[column],
        float(profile.tally.class_percent.iloc[column]),
        int(np.count_nonzero(codes == WEAK)),
        int(np.count_nonzero(codes != NO_MARK)),
        tuple(shares.sort_values(kind="stable").items()),
        hard if is_explained else None,
    )
