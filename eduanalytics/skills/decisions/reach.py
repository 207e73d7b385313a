"""Who is one question short of the next rating, and in what."""

import numpy as np
import pandas as pd

from eduanalytics.conventions import checked
from eduanalytics.skills.decisions.blame import simplest_share, went_wrong
from eduanalytics.skills.decisions.structure import single_skills
from eduanalytics.skills.mastery.levels import LIKELY_SDS
from eduanalytics.skills.ratings import AVERAGE, RATING_NAMES, WEAK, Profile, rate
from eduanalytics.text.phrasing import counted, listed

# On fewer, nearly everyone is one question short.
FEWEST_QUESTIONS = 4


@checked
def students_within_reach(profile: Profile) -> pd.DataFrame:
    """Those whose rating in a single skill would rise with one more question's worth.

    The skill has four marked questions or more, its simplest ones leave the same room to improve, and no
    skill that it builds on is to blame. A student is listed once: under a weak skill if there is one, and
    then the one with the most questions. Beside who they are and `overall`, the columns are skill, percent,
    questions, and the rating they would `reach`. Those who would leave weak come first, the commonest need
    first, and then the highest score.

    >>> from eduanalytics.skills import Marks, assess, build_lattice
    >>> earned = pd.DataFrame([[0, 0, 0, 0], [1, 0, 0, 0], [1, 1, 0, 0]], ["Ann", "Bo", "Cy"], list("1234"))
    >>> profile = assess(Marks.from_frame(earned, 1), build_lattice(pd.DataFrame({"Maps": True}, list("1234"))))
    >>> students_within_reach(profile)["reach"].to_dict()
    {'Bo': 'average', 'Cy': 'good'}
    """
    skills, thresholds = single_skills(profile), profile.thresholds
    columns = np.array(list(skills.values()), int)
    percent, marked = profile.tally.percent[:, columns], profile.tally.marked[:, columns]
    now, simplest = profile.codes[:, columns], simplest_share(profile, columns)
    # Rounded, so that 2 of 3 and a third more is not just short of a threshold.
    lifted = rate(np.minimum(percent + _one_question(profile, columns), 100).round(4), thresholds)
    is_blamed = (now == WEAK) & went_wrong(profile, simplest)
    has_room = np.where(now == WEAK, is_blamed, simplest < np.float32(thresholds.good))
    has_room &= is_blamed.astype(np.float32) @ _builds_on(profile, columns) == 0
    is_near = (lifted < now) & has_room & (marked >= FEWEST_QUESTIONS)

    rows = np.flatnonzero(is_near.any(axis=1))
    priority = np.where(is_near, marked + (now == WEAK) * int(marked.max(initial=0)), 0)[rows]
    cells = (rows, priority.argmax(axis=1) if len(rows) else rows)
    table = profile.marks.students.iloc[rows].assign(
        overall=profile.marks.overall.to_numpy()[rows],
        skill=np.array(list(skills), object)[cells[1]],
        percent=percent[cells],
        questions=marked[cells],
        reach=np.array(RATING_NAMES, object)[now[cells] - 1],
    )
    need = now[cells].astype(int) * len(columns) + cells[1]
    return table.iloc[np.lexsort((-table["overall"], need, -np.bincount(need)[need], -now[cells]))]


def describe_reach(within_reach: pd.DataFrame) -> str:
    """The table of `students_within_reach` in a sentence or two. Empty where nobody is."""
    is_weak = within_reach["reach"] == RATING_NAMES[AVERAGE]
    if within_reach.empty:
        return ""
    first, others = (within_reach[is_weak], (~is_weak).sum()) if is_weak.any() else (within_reach, 0)
    needs = first["skill"].value_counts()
    where = [f"{students:,} in {skill}" for skill, students in needs.head(3).items()]
    if len(needs) > 3:
        where[2:] = [f"{needs.iloc[2:].sum():,} in other skills"]
    sentence = (
        f"One more question would lift {counted(len(first), 'student')} "
        f"{'out of weak' if is_weak.any() else 'to good'}"
    ) + (f": {listed(where)}." if len(needs) > 1 else f" in {needs.index[0]}.")
    return f"{sentence} It would lift another {others:,} to good." if others else sentence


def _one_question(profile: Profile, columns: np.ndarray) -> np.ndarray:
    """How far one answer moves each share: exactly where questions count alike, and otherwise typically."""
    tally = profile.tally
    step = 100 / np.maximum(tally.worth[:, columns], 1)
    if tally.likely is None:
        return step
    # An estimate moves by its variance over an answer's.
    low, high, level = (table[:, columns] for table in (*tally.likely, tally.percent))
    variance = ((high - low) / (2 * LIKELY_SDS)) ** 2
    return np.minimum(step, 100 * variance / np.maximum(level * (100 - level), 1))


def _builds_on(profile: Profile, columns: np.ndarray) -> np.ndarray:
    """Skills x skills: 1 where every question of the second needs the first."""
    intents = [profile.lattice.parameters[column].intent for column in columns]
    table = [[base != whole and base & whole == base for whole in intents] for base in intents]
    return np.array(table, np.float32).reshape(len(intents), len(intents))
