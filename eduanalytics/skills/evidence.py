"""What lies behind one rating, and behind one skill set."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics.conventions import checked
from eduanalytics.skills.lattice import Concept
from eduanalytics.skills.ratings import AVERAGE, GOOD, NO_MARK, RATING_NAMES, WEAK, Profile
from eduanalytics.skills.tally import acceptable
from eduanalytics.text.phrasing import counted, listed


@dataclass(frozen=True, eq=False)
class Evidence:
    """One student's rating on one skill set.

    `questions` has a row for each: earned, possible, needed (the points that pass) and passed.
    """

    rating: str
    firm: bool
    arithmetic: str
    questions: pd.DataFrame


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
    code, marked = profile.codes[row, column], table.dropna()
    if code == NO_MARK:
        return Evidence(
            RATING_NAMES[code], False, "No question here has a mark, so there is no rating.", table
        )

    if thresholds.by_points:
        share = f"{marked['earned'].sum():g} of {marked['possible'].sum():g} points"
    else:
        share = f"{marked['passed'].sum()} of {counted(len(marked), 'question')} passed"
    rule = {
        GOOD: f"at least {thresholds.good:g}%",
        AVERAGE: f"between {thresholds.weak:g}% and {thresholds.good:g}%",
        WEAK: f"at most {thresholds.weak:g}%",
    }[code]
    arithmetic = (
        f"{share} is {profile.tally.percent[row, column]:.4g}%, which is {rule}: {RATING_NAMES[code]}."
    )
    return Evidence(RATING_NAMES[code], bool(profile.firm_at(([row], [column]))[0]), arithmetic, table)


def skill_set_questions(profile: Profile, skill_set: str) -> pd.DataFrame:
    """A skill set's questions: their text, and the percentage of the marked answers that passed."""
    marks = profile.marks.select(questions=profile.questions(skill_set))
    marked = marks.earned.count()
    passed = acceptable(marks, profile.thresholds).sum(axis=0)
    texts = [marks.texts.get(question, "") for question in marked.index]
    return pd.DataFrame({"passed": 100 * passed / marked.where(marked > 0), "text": texts})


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
    passed_by_none = ~acceptable(marks, profile.thresholds).any(axis=0) & marks.earned.notna().any()
    found = (
        ("In no skill set, so only in the overall score: {}.", unrated),
        ("Every question needs {}, so every skill set includes it.", lattice.concepts[0].skills),
        ("Nobody passed {}.", list(marks.earned.columns[passed_by_none & (marks.possible > 0)])),
        (
            "Bonus, so in the overall score but in no rating: {}.",
            list(marks.possible.index[marks.possible == 0]),
        ),
    )
    return tuple(sentence.format(listed(names)) for sentence, names in found if names)
