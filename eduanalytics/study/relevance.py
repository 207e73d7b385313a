"""The paragraphs of the readings that teach a skill, by their meaning, their words and their headings."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, diags_array

from eduanalytics.study.subjects import Query, Subject
from eduanalytics.summaries import Collection
from eduanalytics.summaries.goals import subject_words
from eduanalytics.text.meaning import Embedding
from eduanalytics.text.terms import TermIndex
from eduanalytics.text.vectors import summed_by, tf_idf
from eduanalytics.text.words import content_roots

# An idea takes a few paragraphs to explain, so one that stands among others like it is no passing mention.
_NEIGHBOURS, _LEAST_ALIKE = 4, 0.1
_OWN_WEIGHT, _SECTION_WEIGHT, _TITLE_SHARE = 0.1, 0.5, 0.6
# Below the first, a section only happens to use the words. Only a heading that is the skill reaches the second.
_IN_PASSING, _HEADED = 0.16, 0.55
# The cosine that shows a paragraph to be on a skill: if its section dwells on the skill's words, if it has
# them, and if not.
_DWELT_ON, _WITH_WORDS, _WITHOUT_WORDS = 0.25, 0.35, 0.47
# A term such as "water cycle" means more than its words. The readings use it if its second word is this many
# content words after its first, or before it ("the cycle of water"). Otherwise a paragraph needs this cosine.
_TERM_GAPS, _WITHOUT_TERM = range(-3, 3), 0.5
# Of the best paragraph's score, and of the best likeness.
_STILL_RELEVANT, _STILL_ALIKE = 0.7, 0.4


@dataclass(frozen=True, eq=False)
class PassageIndex:
    """Prepared readings, with the meaning of each of their paragraphs."""

    collection: Collection
    meaning: Embedding

    @cached_property
    def starts(self) -> np.ndarray:
        """The position of each paragraph's first sentence, and then the number of sentences."""
        layout = self.collection.layout
        return np.searchsorted(layout.paragraph, np.arange(len(layout.paragraphs) + 1))

    def likeness(self, texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """Paragraphs x texts: the cosine of their meanings, and that blended with the cosine of their words."""
        by_meaning = self.meaning.cosines(self.meaning.embed(texts))
        by_words = (self._words @ self.collection.terms.vectorise(texts).T).toarray()
        return by_meaning, self.meaning.blend(by_meaning, by_words)

    def shared_words(self, text: str) -> tuple[np.ndarray, np.ndarray]:
        """For each paragraph, how many of a text's words it has, and their share, in which rare ones count for more."""
        terms, layout = self.collection.terms, self.collection.layout
        subject = Subject.of(text, terms)
        mentions = np.zeros((len(layout.paragraphs), len(subject.roots)))
        np.add.at(mentions, layout.paragraph, terms.mentions(subject.roots))
        return (mentions > 0).sum(axis=1), (mentions > 0) @ subject.shares

    def relevance(self, query: Query) -> np.ndarray:
        """A score for each paragraph. It is 0 for those that do not teach the skill, which may be all."""
        scores, is_candidate = self.scores(query)
        return scores * (is_candidate & (scores >= _STILL_RELEVANT * scores[is_candidate].max(initial=0)))

    def scores(self, query: Query) -> tuple[np.ndarray, np.ndarray]:
        """For each paragraph, how near it comes to the skill, and whether it may be about it at all."""
        query = replace(query, name=self.respelled(query.name), description=self.respelled(query.description))
        cosines, likeness = self.likeness(query.texts)
        own = likeness @ query.weights
        sections, is_about = np.zeros(len(own)), np.zeros(len(own), bool)
        for column, text in enumerate(query.statements):
            subject = Subject.of(text, self.collection.terms)
            of_section, has_words = self._by_words(subject)
            sections = np.maximum(sections, of_section)
            is_dwelt_on = has_words & (of_section >= _IN_PASSING * subject.enough)
            needed = np.select(
                [is_dwelt_on, has_words], [_DWELT_ON * self.meaning.has_meaning, _WITH_WORDS], _WITHOUT_WORDS
            )
            if self.meaning.has_meaning and self._lacks_term(text):
                needed[:] = _WITHOUT_TERM
            is_about |= (cosines[:, column] >= needed) | (has_words & (of_section >= _HEADED))
        asked = (cosines if self.meaning.has_meaning else likeness)[
            :, len(query.statements) :
        ] >= _WITHOUT_WORDS
        if 2 * asked.any(axis=0).sum() > len(query.questions):
            is_about |= asked.any(axis=1)
        scores = (
            own.mean() + self._smoothing @ (own - own.mean()) + _OWN_WEIGHT * own + _SECTION_WEIGHT * sections
        )
        is_near = self._smoothing @ is_about > 0
        return scores, is_about | (is_near & (own >= _STILL_ALIKE * own.max()))

    def _by_words(self, subject: Subject) -> tuple[np.ndarray, np.ndarray]:
        """By paragraph: how nearly a heading over it is the subject and how much its section dwells on that, and
        whether one of its sentences, read with its headings, holds enough of the subject's words."""
        terms, layout, (titles, titled, title_weights) = (
            self.collection.terms,
            self.collection.layout,
            self._titles,
        )
        in_sentences, in_titles = terms.mentions(subject.roots), titles.mentions(subject.roots) > 0
        in_headings, in_sections = np.zeros((2, len(layout.headings), len(subject.roots)))
        np.add.at(in_headings, titled, in_titles)
        np.add.at(in_sections, layout.section, in_sentences)

        of_title = in_titles @ terms.idf_of(subject.roots) / np.maximum(title_weights, 1e-9)
        named = np.zeros(len(layout.headings))
        np.maximum.at(named, titled, (in_titles @ subject.shares) * np.sqrt(of_title))
        # Mentions count for less as they add up, and in a longer section, as in BM25.
        lengths = np.bincount(layout.section, self.collection.lengths, len(layout.headings))
        dwelt_on = in_sections / (in_sections + 1 + lengths[:, None] / 150) @ subject.shares

        scores = (_TITLE_SHARE * named**2 + (1 - _TITLE_SHARE) * dwelt_on)[layout.section]
        has_words = subject.is_in(in_sentences + in_headings[layout.section])
        by_paragraph = np.zeros(len(layout.paragraphs))
        by_paragraph[layout.paragraph] = scores
        return by_paragraph, np.bincount(layout.paragraph, has_words, len(layout.paragraphs)) > 0

    def _lacks_term(self, text: str) -> bool:
        """Whether its subject is a term of two words that no sentence or heading has near each other."""
        terms, collection = self.collection.terms, self.collection
        term = subject_words(text, terms.language)
        if len(term) != 2 or " ".join(term.values()) not in text.lower():
            return False
        with_both = np.flatnonzero((terms.mentions(tuple(term)) > 0).all(axis=1))
        titles = (" ".join(path) for path in collection.layout.headings)
        for used in chain((collection.layout.texts[position] for position in with_both), titles):
            roots = list(enumerate(content_roots(used, terms.language)))
            firsts, seconds = ([at for at, root in roots if root == wanted] for wanted in term)
            if any(second - first in _TERM_GAPS for first in firsts for second in seconds):
                return False
        return True

    def respelled(self, text: str) -> str:
        """With initials as the readings write them: "HR" as "H–R"."""
        return self.collection.passages.spellings.respelled(text)

    @cached_property
    def _words(self) -> csr_array:
        terms, layout = self.collection.terms, self.collection.layout
        counts = summed_by(layout.paragraph, terms.content)
        counts.resize((len(layout.paragraphs), counts.shape[1]))
        return tf_idf(counts, terms.idf, sublinear=True)

    @cached_property
    def _titles(self) -> tuple[TermIndex, np.ndarray, np.ndarray]:
        """Every heading over every section, the section of each, and the IDF of all of its roots together."""
        terms, paths = self.collection.terms, self.collection.layout.headings
        titles = TermIndex([title for path in paths for title in path], terms.language)
        titled = np.repeat(np.arange(len(paths)), [len(path) for path in paths])
        return titles, titled, (titles.content > 0) @ terms.idf_of(titles.columns)

    @cached_property
    def _smoothing(self) -> csr_array:
        """Paragraphs x paragraphs: a mean over neighbours in the same reading, drawn towards 0 where they are few.

        Neighbours that are alike count for more, so little spills over a change of subject.
        """
        sizes = [len(document.paragraphs) for document in self.collection.documents]
        reading, vectors = np.repeat(np.arange(len(sizes)), sizes), self.meaning.vectors
        size, reach = len(reading), min(3 * _NEIGHBOURS, len(reading) - 1)
        bell = np.exp(-0.5 * (np.arange(reach + 1) / _NEIGHBOURS) ** 2) / (_NEIGHBOURS * np.sqrt(2 * np.pi))
        near, alike = [], []
        for step in range(reach + 1):
            near.append(bell[step] * (reading[step:] == reading[: size - step]))
            cosines = np.einsum("ij,ij->i", vectors[step:], vectors[: size - step])
            alike.append(near[-1] * cosines.clip(_LEAST_ALIKE))
        plain, weights = (
            diags_array([*bands[:0:-1], *bands], offsets=range(-reach, reach + 1)).tocsr()
            for bands in (near, alike)
        )
        return diags_array(np.sqrt(plain.sum(axis=1)) / weights.sum(axis=1)) @ weights
