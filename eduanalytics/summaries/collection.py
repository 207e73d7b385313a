"""Readings prepared once, so that any number of summaries can be drawn from them quickly."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from eduanalytics.conventions import brief_repr, checked
from eduanalytics.errors import InputError
from eduanalytics.summaries.documents import Document, Paragraph, check_texts, distinct
from eduanalytics.summaries.goals import Goal, Passages, match_goal
from eduanalytics.summaries.knowledge.gazetteer import Gazetteer
from eduanalytics.summaries.layout import Layout, Sentences, lay_out
from eduanalytics.summaries.selection import mead
from eduanalytics.summaries.selection.context import Context
from eduanalytics.summaries.selection.features import (
    bold_terms,
    goal_features,
    goal_term_features,
    sentence_features,
    term_features,
)
from eduanalytics.summaries.selection.model import Model, shipped_model
from eduanalytics.text.blocks import has_gap
from eduanalytics.text.language import choose_language
from eduanalytics.text.meaning import Embedding, embed
from eduanalytics.text.terms import TermIndex

_PARAGRAPHS_SAMPLED = 30  # for the language


@dataclass(frozen=True, eq=False)
class Collection:
    """Prepared readings. Arrays and tables have a row for each of `sentences`, whose index is its position.

    Attributes:
        lengths: Words, as `str.split` counts them.
        original: The position of the first sentence with the same text.
        context: What each sentence needs before it, to be quoted.
        features, term_features: What `model` weighs.
        goals: Matched on words alone, which is quick enough to steer a summary. `check_goals` judges better.
    """

    documents: tuple[Document, ...]
    sentences: Sentences
    layout: Layout
    terms: TermIndex
    passages: Passages
    lengths: np.ndarray
    original: np.ndarray
    context: Context
    features: pd.DataFrame
    term_features: dict[str, np.ndarray]
    goals: tuple[Goal, ...]
    gazetteer: Gazetteer
    model: Model

    __repr__ = brief_repr

    @property
    def language(self) -> str:
        return self.terms.language

    @property
    def words(self) -> int:
        return int(self.lengths.sum())

    @cached_property
    def uncovered_goals(self) -> tuple[str, ...]:
        """The goals that no passage teaches, by `check_goals`."""
        return tuple(goal.text for goal in check_goals(self) if not goal.covered)

    @cached_property
    def is_intact(self) -> np.ndarray:
        """Whether each sentence was read with nothing missing. No other is ever quoted."""
        return ~np.fromiter(map(has_gap, self.layout.texts), bool)

    @cached_property
    def places(self) -> tuple[list[str], ...]:
        """The places that each sentence names."""
        return tuple(map(self.gazetteer.find, self.layout.texts))

    @cached_property
    def cogent_features(self) -> pd.DataFrame:
        """Sentences x the paper's five scores, each from 0 to 1."""
        goals = [goal.text for goal in self.goals]
        return mead.features(self.layout, self.terms, goals, self.gazetteer.scores(self.places))

    @cached_property
    def term_factors(self) -> np.ndarray:
        return self.model.term_factors(self.term_features, self.terms)

    def find(self, texts: Iterable[str]) -> list[int]:
        """The positions of the sentences with these texts, leaving out those that no reading has."""
        return [self._positions[text] for text in texts if text in self._positions]

    def sentences_in(self, text: str) -> tuple[str, ...]:
        """A saved sentence as these readings have it. The version that saved it may have cut sentences elsewhere."""
        if text in self._positions:
            return (text,)
        parts = lay_out([Document("", "", (Paragraph(text),))], self.language).texts
        return tuple(part if part in self._positions else self._around(part) for part in parts)

    def _around(self, fragment: str) -> str:
        """The first sentence that has these whole words, or the fragment if none does."""
        holders = (text for text in self._positions if fragment in text and f" {fragment} " in f" {text} ")
        return next(holders, fragment)

    @cached_property
    def _positions(self) -> dict[str, int]:
        return dict(zip(self.layout.texts, self.original.tolist(), strict=True))


@checked
def prepare(
    documents: Iterable[Document],
    goals: Iterable[str] | str = (),
    *,
    places: Iterable[str] = (),
    language: str | None = None,
) -> Collection:
    """Split, index and score readings. A repeated reading counts once, and the language is detected.

    `places` adds to COGENT's gazetteer. Raises InputError if there is no text, or more than the limit.

    >>> from eduanalytics.summaries import Document, Paragraph
    >>> reading = Document("a.txt", "Faults", (Paragraph("Faults slip in jerks. This shakes the ground."),))
    >>> prepare([reading]).context.stands_alone(1)
    False
    """
    documents = distinct(documents)
    paragraphs = [paragraph.text for document in documents for paragraph in document.paragraphs]
    check_texts(paragraphs)
    language = choose_language(paragraphs[:: len(paragraphs) // _PARAGRAPHS_SAMPLED + 1], language)
    layout = lay_out(documents, language)
    sentences, texts = Sentences(documents, layout), layout.texts
    terms = TermIndex(texts, language)
    if not terms.columns:
        raise InputError("There is no text to summarise.", "Add a reading.")
    bold = bold_terms(layout, terms)
    first: dict[str, int] = {}
    collection = Collection(
        documents=documents,
        sentences=sentences,
        layout=layout,
        terms=terms,
        passages=Passages(terms, layout),
        lengths=terms.lengths,
        original=np.array([first.setdefault(text, position) for position, text in enumerate(texts)]),
        context=Context(sentences, layout, terms),
        features=sentence_features(documents, layout, terms, bold),
        term_features=term_features(layout, terms, bold),
        goals=(),
        gazetteer=Gazetteer(places),
        model=shipped_model(),
    )
    return with_goals(collection, goals)


@checked
def with_goals(collection: Collection, goals: Iterable[str] | str) -> Collection:
    """The same readings with other goals, at a small part of the cost of preparing them again."""
    lines = goals.splitlines() if isinstance(goals, str) else goals
    texts = list(dict.fromkeys(line.strip() for line in lines if line.strip()))
    if not (texts or collection.goals):
        return collection
    terms = collection.terms
    return replace(
        collection,
        goals=tuple(match_goal(text, collection.passages, collection.context) for text in texts),
        features=collection.features.assign(**goal_features(terms, texts)),
        term_features=collection.term_features | goal_term_features(terms, texts),
    )


@checked
def check_goals(collection: Collection, embedding: Embedding | None = None) -> tuple[Goal, ...]:
    """The goals, each covered only if one paragraph teaches it, by meaning and words or else by words alone.

    `embedding` is that of `layout.paragraphs`. Without it they are read now, at about 10,000 words a second.
    """
    if not (texts := [goal.text for goal in collection.goals]):
        return ()
    embedding = embedding or embed(paragraph.text for paragraph in collection.layout.paragraphs)
    if not embedding.has_meaning:
        return collection.goals
    asked = embedding.embed(list(map(collection.passages.spellings.respelled, texts)))
    return tuple(
        match_goal(text, collection.passages, collection.context, cosines)
        for text, cosines in zip(texts, asked.cosines(embedding), strict=True)
    )
