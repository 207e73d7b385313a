from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize

from eduanalytics.text.terms import TermIndex
from eduanalytics.text.vectors import cosines_with_groups, cosines_with_partners, unit_rows
from eduanalytics.text.words import root, words

PIECES = [*"aB1 -.,'_é’—É\n\x1c\xa0\u2003\u0308\ud800", "The ", "plates", "  "]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=5))
@example(["", " ", "Work is force times distance. "])
def test_terms_are_counted_as_a_plain_loop_would(texts):
    terms = TermIndex(texts, "en")
    stems = [[root(word, "en") for word in words(text)] for text in texts]
    assert terms.lengths.tolist() == [len(text.split()) for text in texts]
    assert set(terms.columns) == {stem for own in stems for stem in own}
    for text, own, counts in zip(texts, stems, terms.counts.toarray(), strict=True):
        expected = Counter([*zip(own), *pairwise(own)])
        assert {term: counts[terms.column(*term)] for term in expected} == expected
        assert counts.sum() == expected.total()
        assert (counts == terms.total([text])).all()
    assert (terms.content.toarray() == terms.counts.toarray()[:, ~terms.is_pair] * terms.is_content).all()


def test_a_term_that_no_text_has_is_never_used():
    terms = TermIndex(["Plates sink.", "Plates move plates."], "en")
    asked = [("plate",), ("rock",), ("plate", "sink"), ("sink", "plate"), ("move", "move"), ("plate", "rock")]
    assert [terms.uses(*term) for term in asked] == [3, 0, 1, 0, 0, 0]


@pytest.mark.parametrize("density", [0, 0.1, 0.5])
@pytest.mark.parametrize("seed", range(3))
def test_cosines_agree_with_scikit_learn(seed, density):
    rng = np.random.default_rng(seed)
    rows, others = (rng.random(shape) * (rng.random(shape) < density) for shape in ((30, 9), (5, 9)))
    groups, vectors = rng.integers(5, size=30), unit_rows(csr_array(rows))
    assert vectors.toarray() == pytest.approx(normalize(rows))
    sums = np.array([normalize(rows)[groups == group].sum(axis=0) for group in range(5)])
    assert cosines_with_groups(vectors, groups) == pytest.approx(
        cosine_similarity(rows, sums[groups]).diagonal()
    )
    assert cosines_with_partners(vectors, unit_rows(csr_array(others)), groups) == pytest.approx(
        cosine_similarity(rows, others[groups]).diagonal()
    )
