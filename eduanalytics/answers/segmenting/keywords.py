"""Segmentation by the class's keywords.

Bernius, Kovaleva and Bruegge, "Segmenting Student Answers to Textual Exercises Based on Topic Modeling",
SEUH 2020.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from eduanalytics.answers.segmenting.pieces import Segment, clause_pieces, cut_at
from eduanalytics.conventions import checked
from eduanalytics.text.language import choose_language
from eduanalytics.text.stop_words import NEGATIONS, STOP_WORDS
from eduanalytics.text.words import content_words, lemma, root, word_spans, words

KEYWORD_COUNT = 10


@checked
def find_keywords(texts: Sequence[str], language: str | None = None) -> list[str]:
    """The class's ten most frequent lemmas, without stop words, negations and numbers.

    >>> find_keywords(["The plates are moving.", "A plate moves and sinks."])
    ['move', 'plate', 'sink']
    """
    language = choose_language(texts, language)
    lemmas: Counter[str] = Counter()
    for word, count in Counter(word for text in texts for word in content_words(text, language)).items():
        if word[0].isalpha() and word not in NEGATIONS[language] and word != "one":
            lemmas[lemma(word, language)] += count
    ranked = sorted(lemmas.keys() - STOP_WORDS[language], key=lambda word: (-lemmas[word], word))
    return ranked[:KEYWORD_COUNT]


def keyword_spans(text: str, keywords: Iterable[str], language: str) -> list[Segment]:
    """Where a text uses any form of the keywords.

    >>> keyword_spans("It sank slowly.", ["sink"], "en")
    [Segment(start=3, end=7)]
    """
    wanted = _roots(keywords, language)
    return [
        Segment(word.start, word.end)
        for word in word_spans(text)
        if _keyword_root(word.text, language) in wanted
    ]


def segment_by_keywords(texts: Sequence[str], keywords: Iterable[str], language: str) -> list[list[Segment]]:
    """Merge each answer's clauses until one brings a keyword that the segment so far lacks.

    An opening without keywords, such as "I think so.", joins the first clause that has some.
    """
    wanted = _roots(keywords, language)
    segmented = []
    for text in texts:
        cuts = []
        current: set[str] = set()
        for start, end in clause_pieces(text, language):
            found = wanted.intersection(_keyword_root(word, language) for word in words(text[start:end]))
            if not found <= current:
                if current:
                    cuts.append(start)
                current = found
        segmented.append(cut_at(text, cuts))
    return segmented


def _roots(keywords: Iterable[str], language: str) -> set[str]:
    return {_keyword_root(word, language) for keyword in keywords for word in words(keyword)}


def _keyword_root(word: str, language: str) -> str:
    """The paper's keywords are lemmas, so "sank" counts for "sink"."""
    return root(lemma(word, language), language)
