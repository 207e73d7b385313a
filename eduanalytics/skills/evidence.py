"""What lies behind one rating, and behind one skill set."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from eduanalytics.conventions import checked
from eduanalytics.skills.decisions.gaps import question_results
from eduanalytics.skills.lattice import Concept
from eduanalytics.skills.ratings import AVERAGE, GOOD, NO_MARK, RATING_NAMES, WEAK, Profile
from eduanalytics.skills.tally import acceptable
from eduanalytics.skills.term import exam_numbers, exam_weights
from eduanalytics.skills.thresholds import LATEST_SHARE
from eduanalytics.text.phrasing import counted, listed, percentage


@dataclass(frozen=True, eq=False)
class Evidence:
    """One student's rating on one skill set.

    `questions` has a row for each: earned, possible, needed (the points that pass), passed, and exam
    (its name, or "" for one exam's own marks). `exams` says how each with a mark went, the earliest first.
    """

    rating: str
    firm: bool
    arithmetic: str
    questions: pd.DataFrame
    exams: dict[str, str] = field(default_factory=dict)


@checked
def explain_rating(profile: Profile, student: str, skill_set: str) -> Evidence:
    """The questions, the marks and the arithmetic that give a student their rating."""
    row, column = profile.marks.earned.index.get_loc(student), profile.labels.get_loc(skill_set)
    marks, thresholds = profile.marks.select([student], profile.questions(skill_set)), profile.thresholds
    earned = marks.earned.iloc[0]
    table = pd.DataFrame(
        {
            "earned": earned,
            "possible": marks.possible,
            "needed": marks.possible * [thresholds.pass_mark_of(q) for q in earned.index] / 100,
            "passed": pd.Series(acceptable(marks, thresholds)[0], earned.index, "boolean").where(
                earned.notna()
            ),
        }
    )
    table["exam"] = np.array(list(exam_weights(marks)) or [""])[exam_numbers(marks)]
    code, marked = profile.codes[row, column], table.dropna()
    if code == NO_MARK:
        return Evidence(
            RATING_NAMES[code], False, "No question here has a mark, so there is no rating.", table
        )

    rule = {
        GOOD: f"at least {thresholds.good:g}%",
        AVERAGE: f"between {thresholds.weak:g}% and {thresholds.good:g}%",
        WEAK: f"at most {thresholds.weak:g}%",
    }[code]
    arithmetic = f"{_working(profile, marked, row, column)}, which is {rule}: {RATING_NAMES[code]}."
    exams = {
        str(name): _count(own, thresholds.by_points)[0] for name, own in marked.groupby("exam", sort=False)
    }
    return Evidence(RATING_NAMES[code], bool(profile.firm_at(([row], [column]))[0]), arithmetic, table, exams)


def _count(marked: pd.DataFrame, by_points: bool) -> tuple[str, float]:
    """Some of `Evidence.questions` in words, and as a percentage."""
    if by_points:
        earned, possible = marked["earned"].sum(), marked["possible"].sum()
        return f"{earned:g} of {possible:g} points", 100 * earned / possible
    passed = marked["passed"].sum()
    return f"{passed} of {counted(len(marked), 'question')} passed", 100 * passed / len(marked)


def _working(profile: Profile, marked: pd.DataFrame, row: int, column: int) -> str:
    """How the rule arrives at one share."""
    tally, rule, by_points = profile.tally, profile.thresholds.rule, profile.thresholds.by_points
    percent, plain = tally.percent[row, column], _count(marked, by_points)[0]
    if tally.likely:
        low, high = (percentage(end[row, column]) for end in tally.likely)
        return f"{plain}. With their other marks, the estimate is {percent:.3g}% (likely {low} to {high})"
    exams = {name: _count(own, by_points) for name, own in marked.groupby("exam", sort=False)}
    *earlier, latest = exams
    weights = exam_weights(profile.marks)
    is_weighted = len({weights.get(str(name)) for name in (earlier if rule == "recent" else exams)}) > 1
    if not earlier or (rule == "every" and not is_weighted):
        return f"{plain} is {percent:.4g}%"
    if rule == "every":
        return f"{plain}. With the exams' weights that is {percent:.4g}%"
    if rule == "recent":
        mean = np.average(
            [exams[name][1] for name in earlier], weights=[weights[str(name)] for name in earlier]
        )
        source = f"the {'weighted ' * is_weighted}mean of the earlier exams" if earlier[1:] else earlier[0]
        return (
            f"{LATEST_SHARE:g} × {exams[latest][1]:.4g}% ({latest}) + {1 - LATEST_SHARE:g} × {mean:.4g}% "
            f"({source}) is {percent:.4g}%"
        )
    sizes = marked["exam"].value_counts()
    best = max(reversed(exams), key=lambda name: (round(exams[name][1], 9), sizes[name]))
    chosen = latest if rule == "latest" else best
    return f"In the {rule} exam, {chosen}, {exams[chosen][0]} is {percent:.4g}%"


def skill_set_questions(profile: Profile, skill_set: str) -> pd.DataFrame:
    """A skill set's questions: their `text`, and the class's `percent` on each, counted as the findings count."""
    marks = profile.marks.select(questions=profile.questions(skill_set))
    texts = [marks.texts.get(question, "") for question in marks.earned.columns]
    return question_results(replace(profile, marks=marks))[["percent"]].assign(text=texts)


def skill_set_students(profile: Profile, skill_set: str, rating: str) -> pd.DataFrame:
    """The students with one rating on a skill set, the lowest share first: name, id, section, percent, firm."""
    column = profile.labels.get_loc(skill_set)
    rows = np.flatnonzero(profile.codes[:, column] == RATING_NAMES.index(rating))
    rows = rows[np.argsort(profile.tally.percent[rows, column], kind="stable")]
    students = profile.marks.students.iloc[rows]
    return students.assign(percent=profile.tally.percent[rows, column], firm=profile.firm_at((rows, column)))


def oddities(profile: Profile) -> tuple[str, ...]:
    """Sentences on what is valid but would puzzle someone reading the ratings."""
    lattice, marks = profile.lattice, profile.marks
    tagged = 0
    for position in (0,) if lattice.concepts[0].intent else lattice.children(0):
        tagged |= lattice.concepts[position].extent
    # With a minimum, a question may have only skills that are too rare to be rated.
    unrated = Concept(lattice.context, lattice.concepts[0].extent & ~tagged, 0).questions
    is_unpassed = ~acceptable(marks, profile.thresholds).any(axis=0) & (marks.possible.to_numpy() > 0)
    passed_by_none = [q for q in marks.earned.columns[is_unpassed] if marks.earned[q].notna().any()]
    found = (
        ("In no skill set, so only in the overall score: {}.", unrated),
        ("Every question needs {}, so every skill set includes it.", lattice.concepts[0].skills),
        ("Nobody passed {}.", passed_by_none),
        (
            "Bonus, so in the overall score but in no rating: {}.",
            list(marks.possible.index[marks.possible == 0]),
        ),
    )
    return tuple(sentence.format(listed(names)) for sentence, names in found if names)
