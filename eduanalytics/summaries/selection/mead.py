"""MEAD (Radev et al., 2000) and COGENT (de la Chica et al., 2008): their scores and cut-offs."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from eduanalytics.summaries.layout import Layout, rank_within
from eduanalytics.text.terms import TermIndex

MEAD_FEATURES = ("centroid", "position")
COGENT_FEATURES = (*MEAD_FEATURES, "standards", "gazetteer", "hypertext")
FEWEST_WORDS = 9

_HEADING_LEVELS = 6
_CENTROID_FROM = 3
_CENTROID_WORDS_PER_DOCUMENT = 8


def features(layout: Layout, terms: TermIndex, goals: Sequence[str], gazetteer: np.ndarray) -> pd.DataFrame:
    """Sentences x the five scores. All but the gazetteer's, which has its own scale, are divided by their largest."""
    table = pd.DataFrame(
        {
            "centroid": terms.content @ _centroid(terms, documents=len(np.unique(layout.document))),
            "position": 1 / np.sqrt(1 + rank_within(layout.document)),
            "standards": terms.vectors @ terms.vectorise(["\n".join(goals)]).toarray()[0],
            "hypertext": _hypertext(layout),
        }
    )
    return (table / table.max().clip(lower=1e-12)).assign(gazetteer=gazetteer)


def is_dense(terms: TermIndex) -> np.ndarray:
    """COGENT's cut-off: whether each sentence has more content words than function words."""
    return 2 * terms.content.sum(axis=1) > terms.counts @ ~terms.is_pair


def _centroid(terms: TermIndex, documents: int) -> np.ndarray:
    weights = terms.content.sum(axis=0) / documents * terms.idf
    kept = weights > _CENTROID_FROM
    kept[np.argsort(-weights, kind="stable")[: _CENTROID_WORDS_PER_DOCUMENT * documents]] = True
    return weights * kept


def _hypertext(layout: Layout) -> np.ndarray:
    depth = np.array([max(len(path), 1) for path in layout.headings])[layout.section]
    paragraph = 1 + rank_within(layout.section, layout.paragraph)
    return np.maximum(_HEADING_LEVELS + 1 - depth, 1) / (paragraph * (1 + rank_within(layout.paragraph)))
