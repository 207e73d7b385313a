"""What the coverage method knows about each sentence and each term. Its weights are fitted on these."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from eduanalytics.summaries.documents import Document
from eduanalytics.summaries.layout import Layout, rank_within
from eduanalytics.text.terms import TermIndex
from eduanalytics.text.vectors import document_frequency, summed_by, unit_rows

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
    documents: Sequence[Document], layout: Layout, terms: TermIndex, lengths: np.ndarray, bold: np.ndarray
) -> pd.DataFrame:
    """Sentences x features, as they are without goals. Similarities and rates are in standard deviations."""
    paragraphs = layout.paragraphs
    headings = [" ".join(path[-1:]) for path in layout.headings]
    names = terms.vectorise([*headings, *(document.title for document in documents)])
    reading_words = np.bincount(layout.document, lengths)[layout.document]
    section_words = np.bincount(layout.section, lengths)[layout.section]
    held = terms.held
    holders = document_frequency(held)
    is_key = bold & terms.has_content

    def rate(counted_terms: np.ndarray) -> np.ndarray:
        return standardised(held @ counted_terms.astype(float) / lengths)

    columns = {
        "central": standardised(terms.vectors @ terms.vectors.sum(axis=0)),
        "typical": _similarity(
            terms.vectors, layout.document, unit_rows(summed_by(layout.document, terms.vectors))
        ),
        "heading": _similarity(terms.vectors, layout.section, names),
        "title": _similarity(terms.vectors, len(headings) + layout.document, names),
        "bold": layout.has_bold(),
        "near_bold": np.array([bool(p.bold) for p in paragraphs])[layout.paragraph],
        "key_terms": rate(is_key & ~terms.is_pair),
        "recurring": rate((holders > 1) & terms.is_pair & terms.has_content),
        "one_off": rate((holders == 1) & ~terms.is_pair),
        "dense": standardised(terms.content.sum(axis=1) / lengths),
        "opens_paragraph": 1 / (1 + rank_within(layout.paragraph)),
        "opens_section": 1 / (1 + rank_within(layout.section, layout.paragraph)),
        "depth": np.array([min(len(path), 3) for path in layout.headings])[layout.section],
        "late": rank_within(layout.document) / np.bincount(layout.document)[layout.document],
        "long_reading": np.log(reading_words),
        "long_section": np.log(section_words),
        "short_reading": reading_words < _SHORT_READING,
        "aside": np.array([p.aside for p in paragraphs])[layout.paragraph],
    }
    for name, cues in _CUE_WORDS[terms.language].items():
        columns[name] = held @ terms.marked(cues.split()) > 0
    centred = {name: values - np.mean(values) for name, values in columns.items()}
    return _frame(centred | goal_features(terms, ()), float)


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


def term_features(layout: Layout, terms: TermIndex, bold: np.ndarray) -> pd.DataFrame:
    """Terms x features, as they are without goals."""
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
    return _frame(columns | goal_term_features(terms, ()), np.float32)


def goal_term_features(terms: TermIndex, goals: Sequence[str]) -> dict[str, np.ndarray]:
    """Whether the goals have each term, and whether they have either word of a pair."""
    named = terms.total(goals) > 0 if goals else np.zeros_like(terms.is_pair)
    return {"goal": named.astype(np.float32), "goal_half": _with_half(terms, named).astype(np.float32)}


def _frame(columns: dict[str, np.ndarray], dtype: type) -> pd.DataFrame:
    """From one array, which takes a fraction of the time that a dict of columns does."""
    table: np.ndarray = np.array(list(columns.values()), dtype).T
    return pd.DataFrame(table, columns=pd.Index(list(columns), object), copy=False)


def _with_half(terms: TermIndex, marked: np.ndarray) -> np.ndarray:
    """The pairs that have one of the marked content words."""
    (first, second), content = terms.halves, marked & terms.has_content
    return terms.is_pair & (content[first] | content[second])


def standardised(values: np.ndarray) -> np.ndarray:
    """Standard scores, capped so that one odd sentence cannot take the whole summary."""
    return np.clip((values - values.mean()) / max(values.std(), 1e-9), -4, 4)


def _similarity(vectors: csr_array, groups: np.ndarray, centres: csr_array) -> np.ndarray:
    """Each sentence's cosine with its group's row of `centres`, which have length 1."""
    centres.sum_duplicates()  # sorts each row, so that the look-ups below can bisect
    rows = np.repeat(np.arange(len(groups)), np.diff(vectors.indptr))
    products = vectors.data * centres[groups[rows], vectors.indices] if vectors.nnz else vectors.data
    return standardised(np.bincount(rows, products, len(groups)))
