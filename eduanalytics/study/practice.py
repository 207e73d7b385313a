"""Practice problems for a skill set: relevant, varied, and not the exam's own."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from eduanalytics.study.passages import best_rows
from eduanalytics.study.subjects import Query, Subject
from eduanalytics.text.folding import fold
from eduanalytics.text.language import detect_language, is_english
from eduanalytics.text.meaning import Embedding
from eduanalytics.text.terms import TermIndex
from eduanalytics.text.vectors import unit_rows
from eduanalytics.text.words import words
from eduanalytics.topics import Bank, plain_text
from eduanalytics.topics.words.boilerplate import GUIDANCE, SCAFFOLD, SKILL, sentences_by_cue
from eduanalytics.topics.words.maths import has_image

_POOL = 120
# Untagged problems may be closer, as one that is unlike the best is seldom on the skill.
_TOO_ALIKE, _TOO_ALIKE_UNTAGGED = 0.7, 0.97
_COMPANY = 3
# Shorter wording, such as "Solve for x", may be part of any number of different problems.
_DISTINCTIVE_WORDS = 5
# The cosine of the best problem that shows a bank to have a skill: with the skill's words, and without them.
_WITH_WORDS, _WITHOUT_WORDS = 0.25, 0.4
# The share of the best problem's likeness that the others need.
_STILL_ALIKE = 0.6
_WORDS_WEIGHT = 0.2
# In a bank on stars, every problem is near "Variable stars". One without the skill's words needs this cosine with it
# once the bank's centre is taken from both. A small bank's centre may be the skill itself, and the best few are spared.
_STANDS_OUT, _FEWEST_FOR_CENTRE, _SPARED = 0.25, 200, 3
# The cosine that a problem needs with the centre of the course's own texts: in a bank whose typical problem is on
# the course's subject, and in any other. The centre stands for the subject, whichever parts of it the texts cover.
_IN_OWN_BANK, _TYPICAL, _IN_OTHER_BANK = 0.15, 0.2, 0.3
# Or with any one of those texts, which may be on a side matter such as units.
_COVERED_IN_OWN_BANK, _COVERED_IN_OTHER_BANK = 0.5, 0.6
_MOST_COMPARED = 1_000
# How much likeness counts against variety.
_LIKENESS_WEIGHT = 6
_NOT_WHOLE = re.compile(
    r"^(?:the )?(?:answer|solution)(?::| is\b| turns)"
    r"|\b(?:previous|preceding|last|above) (?:problem|question|exercise|part)\b"
    r"|\b(?:figure|graph|diagram|picture|image) (?:above|below|shown)|\bin the (?:figure|diagram|picture)\b",
    re.I,
)
_ASKS = re.compile(
    r"[?_…=$:]|\.\.\.|\\[(\[]|\n\(?[A-Da-d1-9][.)] |\b(?:what|which|why|how|who|where|true or false"
    r"|find|solve|calculate|compute|determine|evaluate|simplify|convert|estimate|express|write|give|state|name|list"
    r"|explain|describe|define|discuss|compare|contrast|identify|show|prove|sketch|draw|plot|graph|label|use|read"
    r"|choose|select|match|complete|fill|trace|predict|classify|outline|suggest|mark|locate|measure)\b",
    re.I,
)


@dataclass(frozen=True, eq=False)
class ProblemIndex:
    """A bank, to be searched by skill. It is read, for words and meaning, only if a skill has no tagged problem."""

    bank: Bank
    read_meaning: Callable[[TermIndex], Embedding]

    @cached_property
    def language(self) -> str:
        return detect_language(self.bank.texts)

    @cached_property
    def meaning(self) -> Embedding:
        return self.read_meaning(self._words)

    def has_tag(self, skill: str) -> bool:
        return fold(skill) in self._tagged

    def is_whole(self, row: int) -> bool:
        """Whether a problem asks something, and needs neither an image, which a bank lacks, nor another problem."""
        text = self.bank.texts[row]
        plain = plain_text(text).strip()
        if has_image(text) or not words(plain) or _NOT_WHOLE.search(plain):
            return False
        # No list holds every verb that sets a task, so only a finished sentence can be taken for a statement.
        is_statement = self._is_english and plain.endswith(".") and not _ASKS.search(plain)
        return bool(self.bank.skills[row] or self.bank.answer(row)) or not is_statement

    def relevance(self, query: Query, subject: Callable[[], Embedding | None]) -> np.ndarray:
        """From 0 to 1 for each problem: 1 if it is tagged with the skill or, where none is, how near it comes.

        A name may mean something else in another subject, so an untagged problem must also be on the subject
        of the course's own texts, which `subject` gives.
        """
        if tagged := self._tagged.get(fold(query.name)):
            return np.bincount(tagged, minlength=len(self.bank)).clip(max=1).astype(float)
        meaning, terms = self.meaning, self._words
        subjects = [Subject.of(text, terms) for text in query.statements]
        has_words = np.any([each.is_in(terms.mentions(each.roots)) for each in subjects], axis=0)
        asked = meaning.embed(query.texts)
        cosines = meaning.cosines(asked)
        by_words = (terms.vectors @ terms.vectorise(query.texts).T).toarray()
        scores = meaning.blend(cosines, by_words, _WORDS_WEIGHT) @ query.weights
        if not meaning.has_meaning:
            scores *= has_words
        else:
            is_sure = cosines.max(axis=1) >= np.where(has_words, _WITH_WORDS, _WITHOUT_WORDS)
            scores *= (scores >= _STILL_ALIKE * scores.max()) & (scores > 0) & is_sure.any()
            if scores.any() and len(self.bank) >= _FEWEST_FOR_CENTRE:
                scores *= has_words | self._stands_out(
                    best_rows(scores, _MOST_COMPARED), asked, query.weights
                )
            if scores.any() and (own := subject()):
                scores *= self._is_on_subject(best_rows(scores, _MOST_COMPARED), own)
            scores *= scores[is_sure].any()
        return scores / (scores.max() or 1)

    def _stands_out(self, rows: np.ndarray, asked: Embedding, weights: np.ndarray) -> np.ndarray:
        vectors, stands_out = self.meaning.vectors, np.zeros(len(self.bank), bool)
        centre = vectors.mean(axis=0)
        cosines = unit_rows(vectors[rows] - centre) @ unit_rows(asked.vectors - centre).T
        stands_out[rows] = cosines @ weights >= _STANDS_OUT
        stands_out[rows[:_SPARED]] = True
        return stands_out

    def _is_on_subject(self, rows: np.ndarray, own: Embedding) -> np.ndarray:
        vectors = self.meaning.vectors
        cosines = vectors @ unit_rows(own.vectors.mean(axis=0, keepdims=True))[0]
        is_own_bank = np.median(cosines[vectors.any(axis=1)]) >= _TYPICAL
        is_on = cosines >= (_IN_OWN_BANK if is_own_bank else _IN_OTHER_BANK)
        nearest = self.meaning[rows].cosines(own).max(axis=1)
        is_on[rows] |= nearest >= (_COVERED_IN_OWN_BANK if is_own_bank else _COVERED_IN_OTHER_BANK)
        return is_on

    @cached_property
    def tag_counts(self) -> np.ndarray:
        return np.array([len(skills) for skills in self.bank.skills])

    @cached_property
    def _is_english(self) -> bool:
        return is_english(self.bank.texts)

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
    index: ProblemIndex, relevances: Sequence[np.ndarray], most: int, taken: Iterable[str] = ()
) -> list[int]:
    """Up to `most` whole problems, by row. Those that need more of the skills together come first.

    No two are nearly alike, and none has the wording of a `taken` one.
    """
    relevance = np.column_stack(relevances)
    needs = relevance > 0
    wanted = needs.sum(axis=1)
    fit = wanted - 0.3 * np.maximum(index.tag_counts - wanted, 0)
    fit -= _LIKENESS_WEIGHT * (1 - relevance.max(axis=1))
    pool = np.unique(np.concatenate([_best_fitting(np.flatnonzero(column), fit) for column in needs.T]))

    asked, texts = wordings(taken), index.bank.texts
    pool = np.array([row for row in pool if index.is_whole(row) and not was_asked(texts[row], asked)], int)
    if not len(pool):
        return []
    parts = [sentences_by_cue(index.bank.texts[row], index.language) for row in pool]
    similarity = _similarities([" ".join(part[SKILL] or part[SCAFFOLD]) for part in parts], index.language)
    # Variety alone would favour a mis-tagged problem, as it is the least like the others.
    company = np.sort(similarity, axis=1)[:, -_COMPANY - 1 : -1].sum(axis=1)
    # "Click Submit" reads oddly on paper.
    is_on_screen = np.array([bool(part[GUIDANCE]) for part in parts])
    merit = 2 * fit[pool] - (company < np.median(company) / 2) - 0.5 * is_on_screen
    merit += 0.3 * np.array([bool(index.bank.answer(row)) for row in pool])

    too_alike = np.where(index.tag_counts[pool] > 0, _TOO_ALIKE, _TOO_ALIKE_UNTAGGED)
    chosen: list[int] = []
    while len(chosen) < most:
        nearest = similarity[chosen].max(axis=0, initial=0)
        if not (fresh := nearest < too_alike).any():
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


def wordings(texts: Iterable[str]) -> list[str]:
    """The texts that have words, as just those."""
    return list(filter(None, map(wording_of, texts)))


@lru_cache(maxsize=4096)
def wording_of(text: str) -> str:
    return " ".join(words(plain_text(text)))


def was_asked(text: str, asked: Iterable[str]) -> bool:
    """Whether it is part of one of these `wordings`, or the reverse: an export may cut a question short, and a
    bank add instructions."""
    wording = wording_of(text)
    for question in asked:
        short, long = sorted((wording, question), key=len)
        if short == long or (short.count(" ") + 1 >= _DISTINCTIVE_WORDS and f" {short} " in f" {long} "):
            return True
    return False
