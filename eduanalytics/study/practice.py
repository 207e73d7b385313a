"""Practice problems for a skill set: relevant, varied, and not the exam's own."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from eduanalytics.study.subjects import Subject
from eduanalytics.text.folding import fold
from eduanalytics.text.language import detect_language
from eduanalytics.text.terms import TermIndex
from eduanalytics.text.words import words
from eduanalytics.topics import Bank, plain_text
from eduanalytics.topics.words.boilerplate import GUIDANCE, SCAFFOLD, SKILL, sentences_by_cue
from eduanalytics.topics.words.maths import has_image

_POOL = 120
_TOO_ALIKE = 0.7
_COMPANY = 3
# Shorter wording, such as "Solve for x", may be part of any number of different problems.
_DISTINCTIVE_WORDS = 5


@dataclass(frozen=True, eq=False)
class ProblemIndex:
    """A bank, to be searched by skill. Its words are read only if some skill has no tagged problem."""

    bank: Bank

    @cached_property
    def language(self) -> str:
        return detect_language(self.bank.texts)

    def rows(self, skill: str, description: str = "") -> np.ndarray:
        """The problems tagged with a skill or, where none is, those that speak of it."""
        if tagged := self._tagged.get(fold(skill)):
            return np.array(tagged)
        subjects = [Subject.of(text, self._words) for text in (skill, description)]
        found = [subject.is_in(self._words.mentions(subject.roots)) for subject in subjects]
        return np.flatnonzero(np.any(found, axis=0))

    @cached_property
    def tag_counts(self) -> np.ndarray:
        return np.array([len(skills) for skills in self.bank.skills])

    @cached_property
    def _tagged(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, skills in enumerate(self.bank.skills):
            for skill in skills:
                rows[fold(skill)].append(row)
        return dict(rows)

    @cached_property
    def _words(self) -> TermIndex:
        return TermIndex([" ".join((plain_text(p.text), *p.skills)) for p in self.bank], self.language)


def choose_problems(
    index: ProblemIndex, rows_by_skill: Mapping[str, np.ndarray], most: int, exam_texts: Iterable[str] = ()
) -> list[int]:
    """Up to `most` rows. Those that need more of the skills together come first, and no two are nearly alike.

    A problem with an image is passed over, since a bank holds only its address.
    """
    needs = np.zeros((len(index.bank), len(rows_by_skill)), bool)
    for column, rows in enumerate(rows_by_skill.values()):
        needs[rows, column] = True
    wanted = needs.sum(axis=1)
    fit = wanted - 0.3 * np.maximum(index.tag_counts - wanted, 0)
    pool = np.unique([row for rows in rows_by_skill.values() for row in _best_fitting(rows, fit)]).astype(int)

    asked = [text for text in map(_wording, exam_texts) if text]
    wording = {
        row: _wording(index.bank.texts[row]) for row in pool.tolist() if not has_image(index.bank.texts[row])
    }
    pool = np.array([row for row, text in wording.items() if text and not _was_asked(text, asked)], int)
    if not len(pool):
        return []
    parts = [sentences_by_cue(index.bank.texts[row], index.language) for row in pool]
    similarity = _similarities([" ".join(part[SKILL] or part[SCAFFOLD]) for part in parts], index.language)
    # Variety alone would favour a mis-tagged problem, as it is the least like the others.
    company = np.sort(similarity, axis=1)[:, -_COMPANY - 1 : -1].sum(axis=1)
    # "Click Submit" reads oddly on paper.
    is_on_screen = np.array([bool(part[GUIDANCE]) for part in parts])
    merit = 2 * fit[pool] - (company < np.median(company) / 2) - 0.5 * is_on_screen

    chosen: list[int] = []
    while len(chosen) < most:
        nearest = similarity[chosen].max(axis=0, initial=0)
        if not (fresh := nearest < _TOO_ALIKE).any():
            break
        practised = needs[pool] @ needs[pool[chosen]].sum(axis=0) / wanted[pool]
        chosen.append(int(np.where(fresh, merit - nearest - 0.2 * practised, -np.inf).argmax()))
    return pool[chosen].tolist()


def _similarities(texts: list[str], language: str) -> np.ndarray:
    """Cosines. Other numbers do not make another problem."""
    texts = [" ".join("0" if word[0].isdigit() else word for word in words(text)) for text in texts]
    vectors = TermIndex(texts, language).vectors
    return np.maximum((vectors @ vectors.T).toarray(), np.equal.outer(texts, texts))


def _best_fitting(rows: np.ndarray, fit: np.ndarray) -> np.ndarray:
    """The best-fitting rows, from all over the bank, as neighbours in a file tend to be alike."""
    shuffled = np.random.default_rng(0).permutation(rows)
    return shuffled[np.argsort(-fit[shuffled], kind="stable")[:_POOL]]


def _wording(text: str) -> str:
    return " ".join(words(plain_text(text)))


def _was_asked(wording: str, asked: Sequence[str]) -> bool:
    """Whether either is part of the other: an export may cut a question short, and a bank add instructions."""
    for question in asked:
        short, long = sorted((wording, question), key=len)
        if short == long or (short.count(" ") + 1 >= _DISTINCTIVE_WORDS and f" {short} " in f" {long} "):
            return True
    return False
