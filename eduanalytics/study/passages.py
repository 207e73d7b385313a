"""Passages to hand out: unbroken runs of a paragraph's sentences that can be read by themselves."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

import numpy as np

from eduanalytics.study.relevance import PassageIndex
from eduanalytics.study.subjects import Subject
from eduanalytics.summaries import Sentence
from eduanalytics.text.words import content_roots

_DEFINES = re.compile(
    r"\b(?:is|are) (?:an?|the|called|known as|defined as)\b|\b(?:called|refers? to|means)\b"
)
_MOST_TRIED, _LEADING = 40, 4
# Factors on a paragraph's score, by what its passage is like.
_FROM_INSIDE, _ONE_SENTENCE, _ASIDE, _NEVER_NAMES, _DEFINING = 0.93, 0.9, 0.9, 0.9, 1.12
# In words: a shorter sentence explains nothing by itself, and less room is left empty.
_SHORTEST_PROSE = 7
_WORTH_ADDING = 20


@dataclass(frozen=True)
class Passage:
    """Sentences that follow each other in one paragraph."""

    sentences: tuple[Sentence, ...]

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def place(self) -> str:
        return place_of(self.sentences[0])


def place_of(sentence: Sentence) -> str:
    """Where to read on: the reading with its heading and page or, where it has neither, the paragraph."""
    is_placed = sentence.heading or sentence.page or not sentence.paragraph
    return sentence.source if is_placed else f"{sentence.title}, paragraph {sentence.paragraph + 1}"


def ranked_passages(index: PassageIndex, scores: np.ndarray, skill: str) -> list[Passage]:
    """The passages of the paragraphs with a score, the best first. One that says what the skill's name means gains."""
    collection = index.collection
    subject = Subject.of(index.respelled(skill), collection.terms)
    names_it = subject.is_in(collection.terms.mentions(subject.roots))
    merits: dict[str, tuple[float, Passage]] = {}
    for paragraph in best_rows(scores, _MOST_TRIED):
        for run in runs(index, paragraph):
            passage = Passage(tuple(collection.sentences[position] for position in run))
            naming = [collection.sentences[position] for position in run[:_LEADING] if names_it[position]]
            factors = (
                _FROM_INSIDE ** (run[0] > index.starts[paragraph]),
                _ONE_SENTENCE ** (len(run) == 1),
                _ASIDE ** collection.layout.paragraphs[paragraph].aside,
                _NEVER_NAMES ** (not naming),
                _DEFINING ** any(_defines(sentence, subject, collection.language) for sentence in naming),
            )
            merits.setdefault(passage.text, (scores[paragraph] * math.prod(factors), passage))
    return [passage for _, passage in sorted(merits.values(), key=lambda pair: -pair[0])]


def best_rows(scores: np.ndarray, most: int) -> np.ndarray:
    """The positions of the highest scores above 0, the best first."""
    return np.argsort(-scores, kind="stable")[: min(most, np.count_nonzero(scores))]


def choose_passages(rankings: Sequence[Iterable[Passage]], words: int) -> list[Passage]:
    """Each ranking in turn fills its share of the words. A passage that is too long is cut after a sentence."""
    chosen: list[Passage] = []
    for turn, ranking in enumerate(rankings, 1):
        for passage in ranking:
            room = words * turn // len(rankings) - sum(each.words for each in chosen)
            if room < min(_WORTH_ADDING, words):
                break
            if (part := shortened(passage, room)) and not any(overlap(part, each) for each in chosen):
                chosen.append(part)
    return sorted(chosen, key=lambda each: [(s.document, s.paragraph, s.start) for s in each.sentences])


def shortened(passage: Passage, words: int) -> Passage | None:
    """As many of its first sentences as fit."""
    fitting = int((np.cumsum([len(s.text.split()) for s in passage.sentences]) <= words).sum())
    return Passage(passage.sentences[:fitting]) if fitting else None


def overlap(first: Passage, second: Passage) -> bool:
    return not {s.text for s in first.sentences}.isdisjoint(s.text for s in second.sentences)


def runs(index: PassageIndex, paragraph: int) -> Iterator[list[int]]:
    """Each starts with a sentence that stands alone, and ends before the first that cannot be handed out."""
    collection, (position, end) = index.collection, index.starts[paragraph : paragraph + 2]
    while position < end:
        text, context = collection.layout.texts[position], collection.context
        reach = range(position, end if context.stands_alone(position) else position)
        run = list(takewhile(partial(context.follows, position), reach))
        # A definition may be short, and so is a slide's point, which has no full stop.
        if run and (
            collection.lengths[run].sum() >= _SHORTEST_PROSE or text[-1] != "." or _DEFINES.search(text)
        ):
            yield run
        position += len(run) + 1


def _defines(sentence: Sentence, subject: Subject, language: str) -> bool:
    """Whether the subject is the sentence's bold term, or stands right beside words such as "is a" or "called"."""
    near = [
        sentence.text[max(0, found.start() - 30) : found.end() + 20]
        for found in _DEFINES.finditer(sentence.text)
    ]
    return any(
        set(subject.roots) <= set(content_roots(text, language)) for text in (*sentence.bold_terms, *near)
    )
