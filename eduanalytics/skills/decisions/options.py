"""Distractor analysis: who chose each option of a multiple-choice question."""

import math
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics.conventions import brief_repr, checked
from eduanalytics.skills.keys import find_key, option_name
from eduanalytics.skills.marks import Marks
from eduanalytics.text.phrasing import quoted

_FEWEST_FOR_A_KEY, _FEWEST_FOR_A_MISCONCEPTION = 10, 5
# See `_likelier_key`. benchmarks/options.py measures what these find, and their false alarms.
_ENOUGH_EVIDENCE, _SMALLEST_LEAD, _NEARLY_ALL = 2.75, 0.1, 0.9
_FLAT = 1e-12
_OPTION_LINE = re.compile(r"^\(?([A-Za-z])[.)]\s+(.+)$", re.MULTILINE)
_COLUMNS = ("students", "share", "stronger", "weaker", "discrimination", "right")


@dataclass(frozen=True, eq=False)
class OptionStatistics:
    """The options of the questions whose choices are in the marks.

    Attributes:
        table: By (question, option): students, their share of those who answered, how many of them are
            stronger and weaker (above the average on the other questions, or not), discrimination (the
            correlation of choosing it with that rest score), and whether it is right.
        likelier_keys: The option that is probably right, for each question whose key is probably wrong.
        misconceptions: The wrong option that most of the class chose, for each other question that has one.
    """

    marks: Marks
    table: pd.DataFrame
    likelier_keys: dict[str, str]
    misconceptions: dict[str, str]

    __repr__ = brief_repr

    @property
    def questions(self) -> list[str]:
        return self.table.index.unique("question").tolist()

    @property
    def headings(self) -> dict[str, str]:
        """A heading for each question that has a finding, those with a likelier key first."""
        return {q: f"{q} probably has the wrong key" for q in self.likelier_keys} | {
            q: f"{q} shows a shared misconception" for q in self.misconceptions
        }

    def students(self, question: str, option: str) -> pd.DataFrame:
        """Name, id, section and overall score of those who chose an option."""
        assert self.marks.chosen is not None
        chose = self.marks.chosen[question] == self.marks.options[question].index(option)
        return self.marks.students.assign(overall=self.marks.overall)[chose]

    def describe(self, question: str) -> str:
        """The evidence for a question's likelier key or its misconception, or "" if it has neither."""
        option = (self.likelier_keys | self.misconceptions).get(question)
        if option is None:
            return ""
        rows = self.table.loc[question]
        chose = f"{rows.at[option, 'students']:,} of {rows['students'].sum():,} chose {option_name(option)}"
        if question in self.likelier_keys and rows.at[option, "discrimination"] > 0:
            return f"{chose}, and they are the stronger students."
        if words := split_wording(self.marks, question)[1].get(option):
            chose += f" ({quoted(words)})"
        right = rows["students"][rows["right"]].sum()
        return f"{chose}, and {f'only {right:,}' if right else 'nobody'} got the mark."


@checked
def analyse_options(marks: Marks) -> OptionStatistics:
    """Count each option's students, and look for wrong keys and shared misconceptions.

    A blank is no choice. Where the file states no key, the right options are those that earned full marks.
    The table is empty for marks that hold no choices.
    """
    earned, possible = np.ascontiguousarray(marks.earned.to_numpy(float).T), marks.possible.to_numpy(float)
    marked = ~np.isnan(earned) if marks.chosen is not None else np.zeros(earned.shape, bool)
    totals, available = earned.sum(axis=0, where=marked), np.einsum("ij,i->j", marked, possible)
    labels, parts, likelier_keys, misconceptions = [], [], {}, {}
    for at, question in enumerate(marks.earned.columns):
        if marks.chosen is None or (key := find_key(marks, question)) is None:
            continue
        options, chosen = marks.options[question], marks.chosen[question].to_numpy()
        if not (answered := chosen >= 0).any():
            continue
        others = (available - marked[at] * possible[at])[answered]
        rest = (totals - np.nan_to_num(earned[at]))[answered] / np.where(others > _FLAT, others, np.nan)
        right = np.array([option in key for option in options])
        part, key_correlation = _count(chosen[answered], rest, right)
        labels += [(question, option) for option in options]
        parts.append(part)
        commonest = part["students"].argmax()
        if (likelier := _likelier_key(part, key_correlation)) is not None:
            likelier_keys[question] = options[likelier]
        elif not right[commonest] and _is_most(part["students"][commonest], (marked[at] | answered).sum()):
            misconceptions[question] = options[commonest]
    table = pd.DataFrame(
        {name: np.concatenate([part[name] for part in parts] or [np.empty(0)]) for name in _COLUMNS},
        pd.MultiIndex.from_tuples(labels, names=["question", "option"]),
    )
    return OptionStatistics(marks, table, likelier_keys, misconceptions)


def split_wording(marks: Marks, question: str) -> tuple[str, dict[str, str]]:
    """A question's stem, and the words of its lettered options, where its wording has a line for each."""
    wording, options = marks.texts.get(question, ""), marks.options[question]
    lines = {letter.upper(): words for letter, words in _OPTION_LINE.findall(wording)}
    if len(lines) < 2 or lines.keys().isdisjoint(options):
        return wording, {}
    return _OPTION_LINE.sub("", wording).strip(), lines


def _count(chosen: np.ndarray, rest: np.ndarray, right: np.ndarray) -> tuple[dict[str, np.ndarray], float]:
    """One question's columns of the table, and the discrimination of its right options taken together."""
    known = rest[~np.isnan(rest)]
    spread = known.std() if len(known) else 0
    ability = np.nan_to_num((rest - known.mean()) / spread) if spread > _FLAT else np.zeros(len(rest))
    students, stronger, sums = (
        np.bincount(chosen, weights, len(right)) for weights in (None, ability > _FLAT, ability)
    )

    def correlation(total: np.ndarray, count: np.ndarray) -> np.ndarray:
        return total / np.sqrt(np.where(count % len(chosen), count * (len(chosen) - count), np.nan))

    stronger = stronger.astype(int)
    columns = (
        students,
        students / len(chosen),
        stronger,
        students - stronger,
        correlation(sums, students),
        right,
    )
    return dict(zip(_COLUMNS, columns, strict=True)), float(correlation(sums @ right, students @ right))


def _likelier_key(part: dict[str, np.ndarray], key_correlation: float) -> int | None:
    """The wrong option that looks most like a key, if it clearly looks more like one than the key does.

    A key draws the stronger students, and many of them. So the evidence is an option's lead over the key in
    discrimination, counted in standard errors, plus the log of how many times as many chose it.
    """
    students, right, answered = part["students"], part["right"], part["students"].sum()
    correlations = np.nan_to_num(part["discrimination"])
    lead = correlations - np.nan_to_num(key_correlation)
    evidence = lead * math.sqrt(answered) + np.log((students + 1) / (students @ right + 1))
    stands_out = ((correlations > 0) & (lead >= _SMALLEST_LEAD)) | (part["share"] >= _NEARLY_ALL)
    evidence[right | ~stands_out] = -np.inf
    return (
        int(evidence.argmax())
        if answered >= _FEWEST_FOR_A_KEY and evidence.max() >= _ENOUGH_EVIDENCE
        else None
    )


def _is_most(students: int, of: int) -> bool:
    return of >= _FEWEST_FOR_A_MISCONCEPTION and 2 * students > of
