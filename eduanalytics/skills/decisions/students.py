"""Who needs help, and what each student should work on next."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, product

import numpy as np
import pandas as pd

from eduanalytics.conventions import checked
from eduanalytics.skills.decisions.blame import to_blame
from eduanalytics.skills.decisions.scores import summarise_scores
from eduanalytics.skills.decisions.structure import focus_names, question_counts, simpler_parts, single_skills
from eduanalytics.skills.ratings import AVERAGE, GOOD, NO_MARK, RATING_NAMES, WEAK, Profile
from eduanalytics.skills.term import exam_weights
from eduanalytics.text.phrasing import counted, percentage

# How many strengths and next steps a summary names.
_NAMED = 3
_BLOCK_CELLS = 1_000_000


@dataclass(frozen=True, eq=False)
class HelpList:
    """Both tables have name, id and section.

    Attributes:
        students: Those who need help, the lowest score first, with `overall` and their `weak_skills`.
        absent: Those with no marks at all.
        behind: The overall score that they are under, where there are no skills to go by.
    """

    students: pd.DataFrame
    absent: pd.DataFrame
    behind: float | None = None

    def describe(self) -> str:
        found, absent = len(self.students), len(self.absent)
        who = f"{counted(found, 'student')} {'is' if found == 1 else 'are'}" if found else "Nobody is"
        sentence = f"{who} weak in half or more of the skills."
        if self.behind is not None:
            under = f", with under {percentage(self.behind)} of the points" if found else ""
            sentence = f"{who} well behind the class{under}."
        if absent:
            sentence += f" {counted(absent, 'student')} {'has' if absent == 1 else 'have'} no marks at all."
        return sentence


@dataclass(frozen=True)
class Result:
    """One student on one skill set. `percent` is None with no mark, as `class_percent` is if nobody has one.

    `raw` is the plain share of `questions`, where weights or a rule give `percent`. `likely` is an estimate's range.
    `focus` names the skill set by what it adds to the simpler ones.
    """

    skill_set: str
    focus: str
    rating: str
    firm: bool
    percent: float | None
    questions: int
    class_percent: float | None
    by_points: bool
    raw: float | None = None
    likely: tuple[float, ...] = ()

    @property
    def share(self) -> str:
        """What the rating rests on, such as "2 of 3 questions"."""
        if self.percent is None:
            return "no mark"
        questions, raw = counted(self.questions, "question"), self.percent if self.raw is None else self.raw
        if self.by_points:
            plain = f"{percentage(raw)} of the points on {questions}"
        else:
            plain = f"{round(raw * self.questions / 100)} of {questions}"
        if self.likely:
            low, high = map(percentage, self.likely)
            return f"{plain}; estimate {percentage(self.percent)}, likely {low[:-1]}–{high}"
        is_same = percentage(raw) == percentage(self.percent)
        return plain if is_same else f"{plain}, weighted to {percentage(self.percent)}"


@dataclass(frozen=True)
class StudentSummary:
    """One student's results. `student` is their row label, and `skills` has each single skill by name."""

    student: str
    name: str
    id: str
    section: str
    overall: float | None
    skills: dict[str, Result]
    strengths: tuple[Result, ...]
    next_steps: tuple[Result, ...]

    def describe_no_next_step(self) -> str:
        """What to say where `next_steps` is empty."""
        if all(result.percent is None for result in self.skills.values()):
            return "Not enough data: there is no mark on any question with a skill."
        if any(result.rating == RATING_NAMES[WEAK] for result in self.skills.values()):
            return "No one skill stands out: the marks were lost on questions that need several at once."
        average = {name: r for name, r in self.skills.items() if r.rating == RATING_NAMES[AVERAGE]}
        if not average:
            return "No skill is rated weak."
        lowest = min(average, key=lambda name: average[name].percent or 0)
        return f"No skill is rated weak. The most room to improve is in {lowest} ({average[lowest].share})."


@checked
def students_needing_help(profile: Profile) -> HelpList:
    """The students who are weak in at least half of the single skills that they have a rating in.

    With no skills, they are those well behind the class and short of good.
    """
    skills, marks = single_skills(profile), profile.marks
    codes, overall = profile.codes[:, list(skills.values())], marks.overall.to_numpy()
    weak = codes == WEAK
    if profile.is_rated:
        behind = None
        rows = np.flatnonzero(weak.any(axis=1) & (2 * weak.sum(axis=1) >= (codes != NO_MARK).sum(axis=1)))
    else:
        behind = min(summarise_scores(marks).behind, profile.thresholds.good)
        rows = np.flatnonzero(overall.round(9) < behind)
    rows = rows[np.argsort(overall[rows], kind="stable")]
    weak_skills = pd.Series(
        [tuple(compress(skills, row)) for row in weak[rows].tolist()], marks.students.index[rows], object
    )
    students = marks.students.iloc[rows].assign(overall=overall[rows], weak_skills=weak_skills)
    return HelpList(students, marks.students[np.isnan(overall)], behind)


@checked
def next_steps(profile: Profile, most: int = 3) -> pd.Series:
    """For each student, a tuple of up to `most` skill sets to work on next.

    Those are the weak ones whose simplest questions went wrong, and that have no simpler part of which the same
    is true. Those with the most questions come first.

    >>> from eduanalytics.skills import Marks, assess, build_lattice
    >>> skills = pd.DataFrame({"Graphs": [1, 0, 1], "Units": [0, 1, 1]}, ["Q1", "Q2", "Q3"])
    >>> marks = Marks.from_frame(pd.DataFrame([[1, 1, 0], [0, 1, 0]], ["Ann", "Bo"], skills.index), 1)
    >>> next_steps(assess(marks, build_lattice(skills))).to_dict()
    {'Ann': ('Graphs + Units',), 'Bo': ('Graphs',)}
    """
    return _steps_called(profile.labels.tolist().__getitem__, profile, most)


def named_next_steps(profile: Profile, students: pd.Index | None = None) -> pd.Series:
    """`next_steps` as advice words them: each by what it adds to the simpler skill sets."""
    rows = None if students is None else profile.marks.earned.index.get_indexer(students)
    return _steps_called(focus_names(profile), profile, _NAMED, rows)


def next_step_columns(profile: Profile, most: int, rows: np.ndarray | None = None) -> np.ndarray:
    """`next_steps` for some rows of the profile or all, as rows x `most` column numbers, padded with -1."""
    blamed = to_blame(profile, rows)
    weak = _as_bits(blamed)
    blocked = [0] * len(weak)
    for column, parts in enumerate(simpler_parts(profile)):
        for part in parts:
            blocked[column] |= weak[part] | blocked[part]
    ready = [students & ~held_back for students, held_back in zip(weak, blocked, strict=True)]
    return _first_few(profile, [ready], len(blamed), most)


@checked
def summarise_students(profile: Profile, students: Sequence[str] | None = None) -> Iterator[StudentSummary]:
    """The summaries of some students, by row label, or of the whole class."""
    marks, skills = profile.marks, single_skills(profile)
    everyone = slice(None) if students is None else [marks.earned.index.get_loc(s) for s in students]
    codes, rows = profile.codes[everyone], np.arange(len(marks.earned))[everyone]
    is_strength = codes == GOOD
    if exam_weights(marks):
        # Over a whole term, one right answer does not make a combination of skills a strength.
        is_single = np.isin(np.arange(codes.shape[1]), list(skills.values()))
        is_strength &= is_single | (profile.tally.marked[everyone] > 1)
    blocks = np.array_split(rows, 1 + codes.size // _BLOCK_CELLS)
    is_firm = np.vstack([profile.firm_at(block) for block in blocks])
    firm_first = [_as_bits(is_strength & is_firm), _as_bits(is_strength & ~is_firm)]
    strengths = _first_few(profile, firm_first, len(rows), _NAMED)
    steps = next_step_columns(profile, _NAMED, None if students is None else rows)
    columns = np.hstack([np.tile(np.array(list(skills.values()), int), (len(rows), 1)), strengths, steps])
    people = marks.students.iloc[rows][["name", "id", "section"]].itertuples(name=None)
    for (student, name, student_id, section), overall, results in zip(
        people, marks.overall.to_numpy()[rows], _results(profile, rows, columns), strict=True
    ):
        own, best, to_do = results[: len(skills)], results[len(skills) : -_NAMED], results[-_NAMED:]
        yield StudentSummary(
            student,
            name,
            student_id,
            section,
            _number(overall),
            {skill: result for skill, result in zip(skills, own, strict=True) if result},
            tuple(filter(None, best)),
            tuple(filter(None, to_do)),
        )


@checked
def summarise_student(profile: Profile, student: str) -> StudentSummary:
    """One student's single skills beside the class's, their strengths and what to work on next."""
    return next(summarise_students(profile, [student]))


def _steps_called(
    name: Callable[[int], str], profile: Profile, most: int, rows: np.ndarray | None = None
) -> pd.Series:
    columns, students = next_step_columns(profile, most, rows).tolist(), profile.marks.earned.index
    steps = [tuple(name(column) for column in row if column >= 0) for row in columns]
    return pd.Series(steps, students if rows is None else students[rows], object)


def _as_bits(cells: np.ndarray) -> list[int]:
    """Each column as an integer with a bit for each student, so that a lattice edge costs one operation."""
    return [int.from_bytes(np.packbits(column).tobytes()) for column in cells.T]


def _first_few(profile: Profile, tiers: list[list[int]], students: int, most: int) -> np.ndarray:
    """For each student, `most` of the skill sets that have their bit set: by tier, then the most questions."""
    chosen, filled = np.full((students, most), -1), np.zeros(students, int)
    width = -(-students // 8)
    for members, column in product(tiers, np.argsort(-question_counts(profile), kind="stable").tolist()):
        if members[column]:
            bits = np.unpackbits(np.frombuffer(members[column].to_bytes(width), np.uint8), count=students)
            rows = np.flatnonzero(bits.view(bool) & (filled < most))
            chosen[rows, filled[rows]] = column
            filled[rows] += 1
    return chosen


def _results(profile: Profile, rows: np.ndarray, columns: np.ndarray) -> Iterator[list[Result | None]]:
    """For each row, its results in its own columns, with None for a column of -1."""
    if not profile.is_rated:
        for row in columns:
            yield [None] * len(row)
        return
    labels, class_percent = profile.labels.tolist(), list(map(_number, profile.tally.class_percent))
    focus = focus_names(profile)
    cells, by_points = (rows[:, None], columns), profile.thresholds.by_points
    values = (
        profile.codes[cells],
        profile.firm_at(cells),
        profile.tally.percent[cells],
        profile.tally.marked[cells],
        *(table[cells] for table in (profile.tally.raw, *(profile.tally.likely or ()))),
    )
    for row in zip(columns, *values, strict=True):
        yield [
            Result(
                labels[c],
                focus(c),
                RATING_NAMES[code],
                firm,
                _number(percent),
                marked,
                class_percent[c],
                by_points,
                _number(raw),
                tuple(likely),
            )
            if c >= 0
            else None
            for c, code, firm, percent, marked, raw, *likely in zip(
                *(part.tolist() for part in row), strict=True
            )
        ]


def _number(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
