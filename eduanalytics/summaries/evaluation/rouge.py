"""ROUGE (Lin, 2004) and cosine similarity between a summary and a reference, on stemmed words."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import comb, hypot

import numpy as np

from eduanalytics.text.sentences import sentence_spans
from eduanalytics.text.words import content_roots, words

ROUGE_W_POWER = 1.2


@dataclass(frozen=True)
class Score:
    recall: float
    precision: float

    @property
    def f(self) -> float:
        """The harmonic mean of recall and precision."""
        return 2 * self.recall * self.precision / (self.recall + self.precision or 1)


def rouge_n(summary: str, reference: str, n: int, language: str = "en") -> Score:
    """The overlap of runs of `n` words.

    >>> rouge_n("plates move slowly", "the plate moves slowly apart", 2)
    Score(recall=0.5, precision=1.0)
    """
    ours, theirs = (
        Counter(zip(*(tokens[start:] for start in range(n)), strict=False))
        for tokens in (_tokens(summary, language), _tokens(reference, language))
    )
    return _score((ours & theirs).total(), theirs.total(), ours.total())


def rouge_s(summary: str, reference: str, language: str = "en") -> Score:
    """ROUGE-S*: the overlap of pairs of words in order, at any distance.

    >>> rouge_s("police kill the gunman", "police shot the gunman").recall
    0.5
    """
    ours, theirs = _tokens(summary, language), _tokens(reference, language)
    shared = {token: number for number, token in enumerate(set(ours) & set(theirs))}
    hits = np.minimum(_skip_pairs(ours, shared), _skip_pairs(theirs, shared)).sum()
    return _score(int(hits), comb(len(theirs), 2), comb(len(ours), 2))


def rouge_l(summary: str, reference: str, language: str = "en") -> Score:
    """ROUGE-L: each reference sentence's union of longest common subsequences with the summary's sentences.

    >>> rouge_l("police kill the gunman", "police shot the gunman").recall
    0.75
    """
    ours, theirs = _sentences(summary, language), _sentences(reference, language)
    return _score(sum(_matched_runs(ours, theirs, power=1)), sum(map(len, theirs)), sum(map(len, ours)))


def rouge_w(summary: str, reference: str, language: str = "en") -> Score:
    """ROUGE-W-1.2, which favours unbroken matches. As in the original program, recall stays well under 1."""
    ours, theirs = _sentences(summary, language), _sentences(reference, language)
    hits = sum(run**ROUGE_W_POWER for run in _matched_runs(ours, theirs, ROUGE_W_POWER))
    reference_size = sum(len(sentence) ** ROUGE_W_POWER for sentence in theirs)
    return _score(hits ** (1 / ROUGE_W_POWER), reference_size, sum(map(len, ours)))


def cosine(summary: str, reference: str, language: str = "en") -> float:
    """The cosine between the two texts' counts of content roots."""
    ours, theirs = Counter(content_roots(summary, language)), Counter(content_roots(reference, language))
    product = sum(count * theirs[name] for name, count in ours.items())
    return product / (hypot(*ours.values()) * hypot(*theirs.values()) or 1)


def _score(hits: float, reference_size: float, summary_size: float) -> Score:
    return Score(hits / (reference_size or 1), hits / (summary_size or 1))


def _tokens(text: str, language: str) -> list[str]:
    return list(map(_stemmer(language), words(text)))


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    """ROUGE is defined on plain stems. Roots join more forms, and would raise the scores."""
    # nltk takes over a second to import.
    from nltk.stem.snowball import SnowballStemmer

    return lru_cache(maxsize=2**16)(SnowballStemmer({"en": "english", "de": "german"}[language]).stem)


def _sentences(text: str, language: str) -> list[list[str]]:
    return [
        _tokens(line[start:end], language)
        for line in text.splitlines()
        for start, end in sentence_spans(line, language)
    ]


def _skip_pairs(tokens: list[str], shared: dict[str, int]) -> np.ndarray:
    """Second word x first word counts. Words that the other text lacks cannot match, and are left out."""
    pairs = np.zeros((len(shared), len(shared)), dtype=np.int64)
    seen = np.zeros(len(shared), dtype=np.int64)
    for number in (shared[token] for token in tokens if token in shared):
        pairs[number] += seen
        seen[number] += 1
    return pairs


def _matched_runs(ours: list[list[str]], theirs: list[list[str]], power: float) -> list[int]:
    """The lengths of the unbroken matches in the reference. Each word of the summary is credited once."""
    from eduanalytics.summaries.evaluation.subsequences import union_matches

    unused = Counter(token for sentence in ours for token in sentence)
    runs = []
    for sentence, matched in zip(theirs, union_matches(ours, theirs, power), strict=True):
        run = 0
        for token, hit, next_hit in zip(sentence, matched, [*matched[1:], False], strict=False):
            if hit and unused[token]:
                unused[token] -= 1
                run += 1
                if not next_hit:
                    runs.append(run)
                    run = 0
        if power == 1:
            runs.append(run)  # ROUGE-W alone forfeits a run whose last word was used up
    return runs
