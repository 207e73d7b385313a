"""The words that a topic model counts: recoded, without stop words, in base form, with phrases joined."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy import sparse

from eduanalytics.conventions import brief_repr
from eduanalytics.text.language import detect_language
from eduanalytics.text.stop_words import STOP_WORDS
from eduanalytics.text.tokens import BREAK, Tokens
from eduanalytics.text.vectors import document_frequency
from eduanalytics.topics.words.recoding import recode, scan

MOST_WORDS = 30_000
PHRASE_LEAST_COUNT = 5
PHRASE_LEAST_NPMI = 0.6
_PHRASE_RUNS_READ = 100_000

# In place of `root`: topics show their words, and a saved model must go on reading problems by the rule that it
# was fitted with. An ending is replaced only if the bank also uses the result.
_ENDINGS = {
    "en": [
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ed", "e"),
        ("ed", ""),
        ("ied", "y"),
        ("ing", "e"),
        ("ing", ""),
    ],
    "de": [("en", ""), ("n", ""), ("e", ""), ("es", ""), ("s", ""), ("er", "")],
}
_SHORTEST_BASE = 3


@dataclass(frozen=True)
class Vocabulary:
    """How one bank's texts become words. `bases` maps each inflected word of the bank to its base form."""

    language: str
    words: tuple[str, ...]
    bases: dict[str, str]
    phrases: tuple[str, ...]

    __repr__ = brief_repr

    def tokens(self, texts: Sequence[str]) -> list[list[str]]:
        """For each text, those of its words that are in the vocabulary, in order."""
        tokens = self._read(texts)
        kept = tokens.numbers != BREAK
        words = tokens.look_up(self.words, "", object)[kept].tolist()
        bounds = np.searchsorted(tokens.rows[kept], range(len(texts) + 1))
        return [words[start:end] for start, end in pairwise(bounds)]

    def counts(self, texts: Sequence[str]) -> sparse.csr_array:
        """How often each text uses each word: texts x words."""
        return self._read(texts).counts(np.float32)

    def _read(self, texts: Sequence[str]) -> Tokens:
        known = {*self.words, *" ".join(self.phrases).split()}

        def base(word: str) -> str:
            return self.bases.get(word) or (word if word in known else _base(word, known, self.language))

        tokens = _join_phrases(_read(texts, self.language).renamed(base), self.phrases)
        return tokens.within({word: column for column, word in enumerate(self.words)})


def learn_vocabulary(texts: Sequence[str]) -> tuple[Vocabulary, sparse.csr_array]:
    """A bank's vocabulary, and how often each text uses each word.

    A word is kept if two texts use it, or if a text would otherwise have no words.

    >>> learn_vocabulary(["Add 2 fractions.", "Add the fraction.", "Größe"])[0].words
    ('add', 'fraction', 'größe')
    """
    language = detect_language(texts)
    tokens = _read(texts, language)
    known = set(tokens.words)
    bases = {word: base for word in tokens.words if (base := _base(word, known, language)) != word}
    tokens = tokens.renamed(lambda word: bases.get(word, word))
    phrases = _find_phrases(tokens)
    tokens = _join_phrases(tokens, phrases)

    counts = tokens.counts(np.float32)
    frequency = document_frequency(counts)
    wordless = counts @ (frequency > 1) == 0
    wanted = np.union1d(np.flatnonzero(frequency > 1), counts[wordless].indices)
    commonest = wanted[np.argsort(-frequency[wanted], kind="stable")[:MOST_WORDS]]
    kept = sorted(commonest.tolist(), key=tokens.words.__getitem__)
    vocabulary = Vocabulary(language, tuple(tokens.words[number] for number in kept), bases, phrases)
    return vocabulary, counts[:, kept].sorted_indices()


def _read(texts: Sequence[str], language: str) -> Tokens:
    recoded = Tokens.of(map(scan, texts)).renamed(recode)
    return recoded.renamed(lambda word: "" if word in STOP_WORDS[language] else word)


def _base(word: str, known: Container[str], language: str) -> str:
    for ending, replacement in _ENDINGS[language]:
        if word.endswith(ending):
            base = word.removesuffix(ending) + replacement
            if len(base) >= _SHORTEST_BASE and base in known:
                return base
    return word


def _find_phrases(tokens: Tokens) -> tuple[str, ...]:
    """Pairs of neighbouring words that go together, by normalised pointwise mutual information."""
    # gensim takes a second to import, and only fitting needs it.
    from gensim.models.phrases import Phrases

    is_prose = tokens.look_up([_can_join(word) for word in tokens.words], False, bool)
    starts, ends = np.flatnonzero(np.diff(is_prose, prepend=False)).reshape(-1, 2).T
    # gensim reads only the runs of two or more words, an even sample of them in a large bank.
    long = np.flatnonzero(ends - starts > 1)
    long = long[:: len(long) // _PHRASE_RUNS_READ + 1]
    words = tokens.look_up(tokens.words, "", object)
    runs = (
        words[start:end].tolist()
        for start, end in zip(starts[long].tolist(), ends[long].tolist(), strict=True)
    )
    finder = Phrases(runs, PHRASE_LEAST_COUNT, PHRASE_LEAST_NPMI, delimiter=" ", scoring="npmi")
    pairs = (
        pair.split() for pair, times in finder.vocab.items() if times >= PHRASE_LEAST_COUNT and " " in pair
    )
    found = (finder.score_candidate(first, second, [])[0] for first, second in pairs if first != second)
    return tuple(sorted(filter(None, found)))


def _can_join(word: str) -> bool:
    """Variables, signs and codes join no phrase, and nor does "per", which would make half of one."""
    return word.isalpha() and word != "per" and (len(word) > 1 or not word.isascii())


def _join_phrases(tokens: Tokens, phrases: Sequence[str]) -> Tokens:
    """Replace each phrase's two words by the phrase. Where phrases overlap, the first wins."""
    number_of = {word: number for number, word in enumerate(tokens.words)}
    size = len(tokens.words)
    present = {
        number_of[first] * size + number_of[second]: f"{first} {second}"
        for first, second in map(str.split, phrases)
        if first in number_of and second in number_of
    }
    keys = np.array(sorted(present), np.int64)
    places, pairs = tokens.ngrams(2)
    is_phrase = np.isin(pairs, keys)
    places, pairs = places[is_phrase], pairs[is_phrase]
    order = np.arange(len(places))
    first_of_run = np.maximum.accumulate(np.where(np.diff(places, prepend=-2) > 1, order, 0))
    wins = (order - first_of_run) % 2 == 0
    numbers = tokens.numbers.copy()
    numbers[places[wins]], numbers[places[wins] + 1] = size + np.searchsorted(keys, pairs[wins]), BREAK
    return replace(tokens, words=[*tokens.words, *(present[key] for key in keys.tolist())], numbers=numbers)
