"""Which question of a skills table is which question of the marks."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import pandas as pd

from eduanalytics.errors import InputError
from eduanalytics.skills.marks import Marks
from eduanalytics.text.phrasing import listed

_QUESTION_WORDS = (
    "question|ques|quest|qn|qu|q|item|problem|prob|task|exercise|ex|number|no|nr|"
    "frage|f|aufgabe|aufg|a|pregunta|p|questão|questao|domanda|d|vraag|v|exercice|ejercicio"
)
_PREFIX = re.compile(rf"^(?:(?:{_QUESTION_WORDS})[\s._:-]*)?(?:(?:no|nr|n°)[\s.]*|#\s*)?(?=\d)")
_PARTS = re.compile(r"\d+|[^\W\d_]+")
_MAXIMUM = re.compile(r"\s/\s?\d+(?:[.,]\d+)?$|\(\d+(?:[.,]\d+)?\s?(?:pts?|points?|marks?)\)$")
_TITLE = re.compile(r":\s.*", re.DOTALL)


@dataclass(frozen=True)
class Matching:
    """Questions paired by label.

    Attributes:
        pairs: The marks' label for each matched label of the skills table, in that table's order.
        only_in_marks, only_in_skills: The labels left over on each side.
    """

    pairs: dict[str, str]
    only_in_marks: tuple[str, ...]
    only_in_skills: tuple[str, ...]


def match_questions(
    mark_labels: Iterable[str], skill_labels: Iterable[str], texts: Mapping[str, str] | None = None
) -> Matching:
    """Pair labels that name the same question, never by position.

    Labels are compared exactly, then without case and spacing, then by `question_key`, then without a
    title after a colon. A pair is made only where one label on each side fits. With `texts`, the wording
    of the marks' questions by label, a skills table may also name a question by its wording.

    >>> found = match_questions(["Q. 1", "Q. 2", "1.10"], ["q02", "Question 1", "1.1"])
    >>> found.pairs, found.only_in_marks, found.only_in_skills
    ({'q02': 'Q. 2', 'Question 1': 'Q. 1'}, ('1.10',), ('1.1',))
    """
    in_marks, order = dict.fromkeys(mark_labels), list(skill_labels)
    in_skills = dict.fromkeys(order)
    wording = texts or {}
    rounds: list[tuple[Callable[[str], str], Callable[[str], str]]] = [
        (str, str),
        (_folded, _folded),
        (question_key, question_key),
        (_untitled_key, _untitled_key),
        (lambda label: _folded(wording.get(label, "")), _folded),
    ]
    pairs = {}
    for mark_key, skill_key in rounds:
        marks_by_key = _sole_labels(in_marks, mark_key)
        for key, label in _sole_labels(in_skills, skill_key).items():
            if key in marks_by_key:
                pairs[label] = marks_by_key[key]
                del in_skills[label], in_marks[pairs[label]]
    return Matching(
        {label: pairs[label] for label in order if label in pairs}, tuple(in_marks), tuple(in_skills)
    )


def match_skill_table(marks: Marks, table: pd.DataFrame) -> Matching:
    """Which question of the marks each row of a questions x skills table is. At least one must be."""
    matching = match_questions(marks.earned.columns, table.index, marks.texts)
    if not matching.pairs:
        raise InputError(
            f"The marks ({listed(marks.earned.columns, 3)}) and the skills table "
            f"({listed(table.index, 3)}) have no question in common.",
            "Label the questions alike in both, or tag them on screen.",
        )
    return matching


def question_key(label: str) -> str:
    """A label without its word for "question", its maximum, leading zeros, case and punctuation.

    >>> [question_key(label) for label in ("Question 01", "Q. 1 /2.00", "1.10", "Q3(b)", "Quiz 1")]
    ['1', '1', '1.10', '3.b', 'quiz.1']
    """
    bare = _PREFIX.sub("", _MAXIMUM.sub("", _folded(label)))
    return ".".join(part.lstrip("0") or "0" for part in _PARTS.findall(bare))


def _untitled_key(label: str) -> str:
    return question_key(_TITLE.sub("", str(label))).removesuffix(".0")


def _folded(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(label)).casefold().split())


def _sole_labels(labels: Iterable[str], key: Callable[[str], str]) -> dict[str, str]:
    """The labels that share their key with no other, by key."""
    groups = defaultdict(list)
    for label in labels:
        groups[key(label)].append(label)
    return {shared: group[0] for shared, group in groups.items() if shared and len(group) == 1}
