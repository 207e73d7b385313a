"""What matters most in one class's results."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from eduanalytics.conventions import checked
from eduanalytics.skills.decisions.blame import simplest_questions
from eduanalytics.skills.decisions.blind_spots import ENOUGH_QUESTIONS
from eduanalytics.skills.decisions.gaps import (
    Gaps,
    HardQuestion,
    find_gaps,
    hardest_question,
    question_results,
)
from eduanalytics.skills.decisions.questions import QuestionStatistics, analyse_questions, class_average
from eduanalytics.skills.decisions.reach import students_within_reach
from eduanalytics.skills.decisions.sections import SectionComparison, compare_sections
from eduanalytics.skills.decisions.structure import focus_names, question_counts, single_skills
from eduanalytics.skills.decisions.students import HelpList, students_needing_help
from eduanalytics.skills.decisions.wording import achieved
from eduanalytics.skills.lattice import skills_in_label
from eduanalytics.skills.ratings import AVERAGE, GOOD, NO_MARK, RATING_NAMES, WEAK, Profile
from eduanalytics.skills.thresholds import Thresholds
from eduanalytics.text.phrasing import counted, listed, percentage

# The percentage points by which one question must lower a skill set's average to be named as the cause.
_ONE_QUESTION_PULL = 5
_MANY_SKILL_SETS = 50


@dataclass(frozen=True)
class WeakSpot:
    """A skill set to teach again.

    Attributes:
        focus: What it adds to the simpler skill sets. `others` are the rest of its skills.
        weak, rated: How many students are weak in it, and how many have a rating.
        questions: Its questions with the class's share on each, the lowest first.
        hard_question: The one question without which it would not stand out, if there is one.
    """

    skill_set: str
    focus: str
    others: tuple[str, ...]
    percent: float
    weak: int
    rated: int
    questions: tuple[tuple[str, float], ...]
    hard_question: HardQuestion | None
    thresholds: Thresholds

    def describe(self) -> str:
        shares = listed([f"{question} ({percentage(percent)})" for question, percent in self.questions], 3)
        sentence = (
            f"The class {achieved(self.percent, self.thresholds)} "
            f"{counted(len(self.questions), 'question')}: {shares}. "
            f"{self.weak:,} of {counted(self.rated, 'student')} {'is' if self.weak == 1 else 'are'} weak."
        )
        if self.others:
            sentence += f" These questions also need {listed(self.others, 3)}."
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
    within_reach: pd.DataFrame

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
        return "Nothing needs reteaching: the class is good in every skill, or at least on its simplest questions."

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
        students_within_reach(profile),
    )


@checked
def weakest_skill_sets(profile: Profile, most: int = 3) -> tuple[WeakSpot, ...]:
    """The skill sets, below good, that account best for the marks that the class lost.

    A set ranks by how far it is below the exam's average, times the root of its number of questions, as in
    subgroup discovery. A combination needs three questions, and a skill must not be let off by its simplest
    ones. After the first, only questions not yet named count, and they must be most of a set's.
    """
    average, sizes = profile.tally.class_percent.to_numpy(), question_counts(profile)
    shares = question_results(profile)["percent"].where(profile.marks.possible > 0)
    is_single = np.isin(np.arange(len(sizes)), list(single_skills(profile).values()))
    columns = np.flatnonzero((is_single | (sizes >= ENOUGH_QUESTIONS)) & (average < profile.thresholds.good))
    if not len(columns):
        return ()
    sets, untold, exam_average = (
        profile.tally.membership[columns],
        shares.notna().to_numpy(copy=True),
        shares.mean(),
    )

    def class_share(questions: sparse.csr_array) -> np.ndarray:
        return questions @ np.where(untold, shares, 0) / np.maximum(questions @ untold, 1)

    whole, simplest = class_share(sets), class_share(simplest_questions(profile, columns))
    is_let_off = (simplest >= profile.thresholds.good) & (simplest > whole)
    # Blanks, weights and the counting rule move a set's average away from the mean of its questions.
    rated_otherwise, marked, found = average[columns] - whole, sets @ untold, list[WeakSpot]()
    while len(found) < most:
        new, below = sets @ untold, exam_average - class_share(sets) - rated_otherwise
        is_open = ~is_let_off & (2 * new > marked) & ((below > 0) | (not found))
        if not is_open.any():
            break
        column = columns[np.where(is_open, below * np.sqrt(new), -np.inf).argmax()]
        positions = profile.tally.question_positions(column)
        untold[positions] = False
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
    label, focus = profile.labels[column], focus_names(profile)(column)
    return WeakSpot(
        label,
        focus,
        tuple(skill for skill in skills_in_label(label) if skill not in skills_in_label(focus)),
        float(profile.tally.class_percent.iloc[column]),
        int(np.count_nonzero(codes == WEAK)),
        int(np.count_nonzero(codes != NO_MARK)),
        tuple(shares.sort_values(kind="stable").items()),
        hard if is_explained else None,
        profile.thresholds,
    )
