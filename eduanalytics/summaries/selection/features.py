"""What the coverage method knows about each sentence and each term. Its weights are fitted on these."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from eduanalytics.summaries.documents import Document
from eduanalytics.summaries.layout import Layout, rank_within
from eduanalytics.text.terms import TermIndex
from eduanalytics.text.vectors import cosines_with_groups, cosines_with_partners, document_frequency

_CUE_WORDS = {
    "en": {
        "personal": "you your we us i let's",
        "example": "example instance imagine suppose",
        "story": "was were had",
        "hedged": "would might could if",
        "denying": "not no but however",
    },
    "de": {
        "personal": "du dein deine wir uns ich euch",
        "example": "beispiel beispielsweise angenommen",
        "story": "war waren hatte hatten wurde wurden",
        "hedged": "würde würden könnte könnten wäre falls",
        "denying": "nicht kein keine aber jedoch",
    },
}
_SHORT_READING = 350


def bold_terms(layout: Layout, terms: TermIndex) -> np.ndarray:
    """Whether each term is set in bold anywhere."""
    return terms.total([term for paragraph in layout.paragraphs for term in paragraph.bold_terms]) > 0


def sentence_features(
    documents: Sequence[Document], layout: Layout, terms: TermIndex, bold: np.ndarray
) -> pd.DataFrame:
    """Sentences x features, as they are without goals. Similarities and rates are in standard deviations."""
    paragraphs, lengths, vectors = layout.paragraphs, terms.lengths, terms.vectors
    headings = [" ".join(path[-1:]) for path in layout.headings]
    names = terms.vectorise([*headings, *(document.title for document in documents)])
    reading_words = np.bincount(layout.document, lengths)[layout.document]
    section_words = np.bincount(layout.section, lengths)[layout.section]
    held = terms.held
    holders = document_frequency(held)
    is_key = bold & terms.has_content
    rates = {
        "key_terms": is_key & ~terms.is_pair,
        "recurring": (holders > 1) & terms.is_pair & terms.has_content,
        "one_off": (holders == 1) & ~terms.is_pair,
    }
    measures = {
        "central": vectors @ np.bincount(vectors.indices, vectors.data, vectors.shape[1]),
        "typical": cosines_with_groups(vectors, layout.document),
        "heading": cosines_with_partners(vectors, names, layout.section),
        "title": cosines_with_partners(vectors, names, len(headings) + layout.document),
        **{name: held @ counted.astype(float) / lengths for name, counted in rates.items()},
        "dense": terms.content @ np.ones(vectors.shape[1]) / lengths,
    }
    columns = {
        **dict(zip(measures, standardised(np.array(list(measures.values()))), strict=True)),
        "bold": layout.has_bold(),
        "near_bold": np.array([bool(p.bold) for p in paragraphs])[layout.paragraph],
        "opens_paragraph": 1 / (1 + rank_within(layout.paragraph)),
        "opens_section": 1 / (1 + rank_within(layout.section, layout.paragraph)),
        "depth": np.array([min(len(path), 3) for path in layout.headings])[layout.section],
        "late": rank_within(layout.document) / np.bincount(layout.document)[layout.document],
        "long_reading": np.log(reading_words),
        "long_section": np.log(section_words),
        "short_reading": reading_words < _SHORT_READING,
        "aside": np.array([p.aside for p in paragraphs])[layout.paragraph],
        **{name: held @ terms.marked(cues.split()) > 0 for name, cues in _CUE_WORDS[terms.language].items()},
        **goal_features(terms, ()),
    }
    table = np.array(list(columns.values()), float).T
    # From one array, which takes a fraction of the time that a dict of columns does.
    return pd.DataFrame(table - table.mean(axis=0), columns=pd.Index(list(columns), object), copy=False)


def goal_features(terms: TermIndex, goals: Sequence[str]) -> dict[str, np.ndarray]:
    """Each sentence's similarity to the goals as a whole, and how nearly it is the best match for one."""
    if not goals:
        return dict.fromkeys(("goals", "goal_match"), np.zeros(terms.vectors.shape[0]))
    vectors = terms.vectorise(goals)
    by_goal = vectors @ terms.vectors.T
    relative = by_goal * (1 / np.maximum(by_goal.max(axis=1).toarray(), 1e-12))[:, None]
    return {
        "goals": standardised(by_goal.sum(axis=0)),
        "goal_match": standardised(relative.max(axis=0).toarray()),
    }


def term_features(layout: Layout, terms: TermIndex, bold: np.ndarray) -> dict[str, np.ndarray]:
    """Each feature of every term, as it is without goals."""
    occurrences = terms.occurrences
    headings = sorted({heading for path in layout.headings for heading in path})
    first, second = terms.halves
    headed = terms.total(headings) > 0
    columns = {
        "constant": np.ones(len(occurrences)),
        "occurrences": np.log(occurrences),
        "once": occurrences == 1,
        "twice": occurrences == 2,
        "function_words": ~terms.has_content,
        "bold": bold,
        "heading": headed,
        "rarer_half": terms.is_pair * np.log(np.minimum(occurrences[first], occurrences[second])),
        "bold_half": _with_half(terms, bold),
        "heading_half": _with_half(terms, headed),
    }
    return columns | goal_term_features(terms, ())


def goal_term_features(terms: TermIndex, goals: Sequence[str]) -> dict[str, np.ndarray]:
    """Whether the goals have each term, and whether they have either word of a pair."""
    named = terms.total(goals) > 0 if goals else np.zeros_like(terms.is_pair)
    return {"goal": named, "goal_half": _with_half(terms, named)}


def _with_half(terms: TermIndex, marked: np.ndarray) -> np.ndarray:
    """The pairs that have one of the marked content words."""
    (first, second), content = terms.halves, marked & terms.has_content
    return terms.is_pair & (content[first] | content[second])


def standardised(values: np.ndarray) -> np.ndarray:
    """Standard scores along the last axis, capped so that one odd sentence cannot take the whole summary."""
    mean, deviation = values.mean(axis=-1, keepdims=True), values.std(axis=-1, keepdims=True)
    return np.clip((values - mean) / np.maximum(deviation, 1e-9), -4, 4)
