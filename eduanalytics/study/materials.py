"""A course's readings and problems, indexed so that a skill or a question finds its own."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from eduanalytics.conventions import checked, index_of
from eduanalytics.study.passages import best_rows, place_of, runs
from eduanalytics.study.practice import ProblemIndex
from eduanalytics.study.relevance import PassageIndex
from eduanalytics.study.subjects import Query
from eduanalytics.summaries import Collection, Document, prepare
from eduanalytics.summaries.documents import distinct
from eduanalytics.text.meaning import Basis, Embedding, embed, words_alone
from eduanalytics.text.progress import Progress, unwatched
from eduanalytics.topics import Bank
from eduanalytics.topics.tagging.tags import MOST_READ_FOR_MEANING
from eduanalytics.topics.words.corpus import as_texts

Readings = Iterable[Document] | Collection | None
Problems = Bank | Iterable[str | None] | None

_MOST_QUESTIONS, _MOST_PARAGRAPHS, _MOST_ASKED = 12, 20, 200
# Fewer questions and paragraphs than this do not show what a course is about.
_FEWEST_OWN_TEXTS = 10
# The cosine that shows a paragraph to teach a question, if it teaches one of the question's skills and if not.
_ON_ITS_SKILL, _ELSEWHERE = 0.38, 0.55
# A paragraph may be near a question and not hold what it asks about: a map's scale, for its contours. So the cosine
# and the share of the question's words that the paragraph has must together reach this.
_NEAR_AND_WORDED, _SHARE_WEIGHT = 0.95, 0.3
# Or it teaches the skill and has this many of them: "read" and "graph", whatever the graph is of.
_WORDS_OF_A_TASK = 2
_SKILL_BONUS = 0.1
_FIRST_OPTION = re.compile(r"\n\(?A[.)] ")


@dataclass(frozen=True, eq=False)
class Materials:
    """What packs are made from.

    Attributes:
        descriptions, questions: By skill, its statement and the wording of the questions that test it.
        exam_texts: The wording of questions that must not be handed out.
    """

    readings: PassageIndex | None = None
    problems: ProblemIndex | None = None
    descriptions: Mapping[str, str] = field(default_factory=dict)
    exam_texts: tuple[str, ...] = ()
    questions: Mapping[str, Sequence[str]] = field(default_factory=dict)
    _teaching: dict[str, np.ndarray] = field(default_factory=dict, init=False, repr=False)

    def query(self, skill: str) -> Query:
        questions = tuple(text for text in self.questions.get(skill, ()) if text.strip())
        return Query(skill, self.descriptions.get(skill, ""), questions[-_MOST_QUESTIONS:])

    def teaching_of(self, skill: str) -> np.ndarray:
        """A score for each paragraph, which is 0 unless it teaches the skill."""
        if skill not in self._teaching:
            self._teaching[skill] = (
                self.readings.relevance(self.query(skill)) if self.readings else np.zeros(0)
            )
        return self._teaching[skill]

    def practice_on(self, skill: str) -> np.ndarray:
        """A score for each problem, which is 0 unless it practises the skill."""
        if not self.problems:
            return np.zeros(0)
        return self.problems.relevance(self.query(skill), lambda: self._subject)

    @cached_property
    def _subject(self) -> Embedding | None:
        """The meaning of the texts that say what the course is about: its readings and its exams' questions."""
        asked = dict.fromkeys(text for texts in self.questions.values() for text in texts)
        parts = [words_alone(0, "meaning").embed(list(asked)[-_MOST_ASKED:]).vectors]
        if self.readings and self.readings.meaning.has_meaning:
            parts.append(self.readings.meaning.vectors)
        vectors = np.vstack(parts)
        return Embedding(vectors, "meaning") if len(vectors) >= _FEWEST_OWN_TEXTS else None

    def basis(self, skills: Iterable[str]) -> Basis:
        """Why some part of these skills' packs rests on words alone, if one does."""
        used = [self.readings.meaning] if self.readings else []
        if self.problems and not all(map(self.problems.has_tag, skills)):
            used.append(self.problems.meaning)
        return next((each.basis for each in used if not each.has_meaning), "meaning")


@checked
def gather(
    documents: Readings = None,
    problems: Problems = None,
    descriptions: Mapping[str, str] | None = None,
    exam_texts: Iterable[str] = (),
    *,
    questions: Mapping[str, Sequence[str]] | None = None,
    progress: Progress = unwatched,
) -> Materials:
    """Index readings and problems for any number of packs. Either may be left out."""
    collection, bank = as_collection(documents), as_bank(problems)
    paragraphs = collection.layout.paragraphs if collection else ()
    return Materials(
        PassageIndex(collection, embed((p.text for p in paragraphs), progress)) if collection else None,
        ProblemIndex(bank, lambda _: _meaning_of(bank)) if bank else None,
        descriptions or {},
        tuple(exam_texts),
        questions or {},
    )


@checked
def link_questions(
    materials: Materials, texts: Mapping[str, str], skills: Mapping[str, Sequence[str]] | None = None
) -> pd.DataFrame:
    """By question, the `place` and the `passage` (a paragraph) that teach it. One that nothing teaches has no row.

    `texts` has the questions' wording and `skills` their skills. Without wording, it is where a skill is taught.

    >>> from eduanalytics.summaries import Paragraph
    >>> texts = ("A fault is a crack along which rock has slipped.", "Basalt is a dark volcanic rock.")
    >>> materials = gather([Document("a.txt", "Geology", tuple(map(Paragraph, texts)))])
    >>> link_questions(materials, {"Q1": "What kind of rock is basalt?", "Q2": "Who wrote Emma?"})["place"].to_dict()
    {'Q1': 'Geology, paragraph 2'}
    """
    index, skills, links = materials.readings, skills or {}, {}
    for question in dict.fromkeys([*texts, *skills]):
        taught = [materials.teaching_of(skill) for skill in skills.get(question, ())]
        if index and (found := _teaching(index, texts.get(question, ""), taught)) is not None:
            place = place_of(index.collection.sentences[index.starts[found]])
            links[question] = place, index.collection.layout.paragraphs[found].text
    return pd.DataFrame(list(links.values()), list(links), ["place", "passage"], dtype=str)


def as_collection(documents: Readings) -> Collection | None:
    if isinstance(documents, Collection):
        return documents
    readable = () if documents is None else distinct(documents)
    return prepare(readable) if readable else None


def as_bank(problems: Problems) -> Bank:
    if isinstance(problems, Bank):
        return problems
    texts, labels = as_texts(() if problems is None else problems), index_of(problems)
    ids = range(1, len(texts) + 1) if labels is None else labels
    return Bank(tuple(map(str, ids)), tuple(texts), ((),) * len(texts))


def _teaching(index: PassageIndex, wording: str, of_skills: list[np.ndarray]) -> int | None:
    """The likeliest paragraph, if it is likely enough. The runner-up of one that is not would be a guess."""
    scores = taught = sum(of_skills, np.zeros(len(index.starts) - 1))
    is_about = taught > 0
    if wording.strip():
        wording = index.respelled(wording)
        cosines, likeness = (column[:, 0] for column in index.likeness([wording]))
        # Wrong options have words that the right paragraph lacks.
        shared, shares = index.shared_words(_FIRST_OPTION.split(wording)[0])
        near = cosines if index.meaning.has_meaning else likeness
        is_about = near >= np.where(taught > 0, _ON_ITS_SKILL, _ELSEWHERE)
        is_about &= (near + shares >= _NEAR_AND_WORDED) | ((taught > 0) & (shared >= _WORDS_OF_A_TASK))
        scores = likeness + _SHARE_WEIGHT * shares + _SKILL_BONUS * (taught > 0)
    # An exercise in the readings is very like a question, and teaches nothing.
    best = next((int(row) for row in best_rows(scores, _MOST_PARAGRAPHS) if any(runs(index, row))), None)
    return best if best is not None and is_about[best] else None


def _meaning_of(bank: Bank) -> Embedding:
    return embed(bank.texts) if len(bank) <= MOST_READ_FOR_MEANING else words_alone(len(bank), "too many")
