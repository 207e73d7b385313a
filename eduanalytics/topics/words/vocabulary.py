"""The words that a topic model counts: recoded, without stop words, in base form, with phrases joined."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from eduanalytics.text import vectors
from eduanalytics.text.language import detect_language
from eduanalytics.text.stop_words import STOP_WORDS
from eduanalytics.topics.words.stream import BREAK, Stream, scan_all

MOST_WORDS = 30_000
PHRASE_LEAST_COUNT = 5
PHRASE_LEAST_NPMI = 0.6
_PHRASE_RUNS_READ = 100_000

# An ending is dropped only when the bank also uses what remains. Unlike a stem, the result is a word.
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

    def tokens(self, texts: Sequence[str]) -> list[list[str]]:
        """For each text, those of its words that are in the vocabulary, in order."""
        columns, rows = self._locate(self._read(texts))
        words = np.array(self.words, dtype=object)[columns].tolist()
        return [words[start:end] for start, end in pairwise(np.searchsorted(rows, range(len(texts) + 1)))]

    def counts(self, texts: Sequence[str]) -> sparse.csr_array:
        """How often each text uses each word: texts x words."""
        columns, rows = self._locate(self._read(texts))
        return vectors.tally(rows, columns, (len(texts), len(self.words)), np.float32)

    def _read(self, texts: Sequence[str]) -> Stream:
        stream = _read(texts, self.language)
        known = {*self.words, *" ".join(self.phrases).split()}
        names = [
            self.bases.get(word) or (word if word in known else _base(word, known, self.language))
            for word in stream.words
        ]
        return _join_phrases(stream.renamed(names), self.phrases)

    def _locate(self, stream: Stream) -> tuple[np.ndarray, np.ndarray]:
        place = {word: column for column, word in enumerate(self.words)}
        columns = np.array([place.get(word, -1) for word in stream.words], np.int32)[stream.numbers]
        return columns[columns >= 0], stream.texts[columns >= 0]


def learn_vocabulary(texts: Sequence[str]) -> tuple[Vocabulary, sparse.csr_array]:
    """A bank's vocabulary, and how often each text uses each word.

    A word is kept if two texts use it, or if a text would otherwise have no words.

    >>> learn_vocabulary(["Add 2 fractions.", "Add the fraction.", "Größe"])[0].words
    ('add', 'fraction', 'größe')
    """
    language = detect_language(texts)
    stream = _read(texts, language)
    known = set(stream.words)
    names = [_base(word, known, language) for word in stream.words]
    bases = {word: name for word, name in zip(stream.words, names, strict=True) if word != name}
    stream = stream.renamed(names)
    phrases = _find_phrases(stream)
    stream = _join_phrases(stream, phrases)

    used = stream.numbers != BREAK
    counts = vectors.tally(
        stream.texts[used], stream.numbers[used], (len(texts), len(stream.words)), np.float32
    )
    spread = vectors.spread(counts)
    wordless = counts @ (spread > 1) == 0
    wanted = np.union1d(np.flatnonzero(spread > 1), counts[wordless].indices)
    commonest = wanted[np.argsort(-spread[wanted], kind="stable")[:MOST_WORDS]]
    kept = sorted(commonest.tolist(), key=stream.words.__getitem__)
    vocabulary = Vocabulary(language, tuple(stream.words[number] for number in kept), bases, phrases)
    return vocabulary, counts[:, kept].sorted_indices()


def _read(texts: Sequence[str], language: str) -> Stream:
    stream, stop_words = scan_all(texts).recoded(), STOP_WORDS[language]
    return stream.renamed(["" if word in stop_words else word for word in stream.words])


def _base(word: str, known: Container[str], language: str) -> str:
    for ending, replacement in _ENDINGS[language]:
        if word.endswith(ending):
            base = word.removesuffix(ending) + replacement
            if len(base) >= _SHORTEST_BASE and base in known:
                return base
    return word


def _find_phrases(stream: Stream) -> tuple[str, ...]:
    """Pairs of neighbouring words that go together, by normalised pointwise mutual information."""
    # gensim takes a second to import, and only fitting needs it.
    from gensim.models.phrases import Phrases

    is_prose = np.array([_can_join(word) for word in stream.words])
    starts, ends = np.flatnonzero(np.diff(is_prose[stream.numbers], prepend=False)).reshape(-1, 2).T
    # gensim reads only the runs of two or more words, an even sample of them in a large bank.
    long = np.flatnonzero(ends - starts > 1)
    long = long[:: len(long) // _PHRASE_RUNS_READ + 1]
    words = np.array(stream.words, dtype=object)[stream.numbers]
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


def _join_phrases(stream: Stream, phrases: Sequence[str]) -> Stream:
    """Replace each phrase's two words by the phrase. Where phrases overlap, the first wins."""
    number_of = {word: number for number, word in enumerate(stream.words)}
    size = len(stream.words)
    present = {
        number_of[first] * size + number_of[second]: f"{first} {second}"
        for first, second in map(str.split, phrases)
        if first in number_of and second in number_of
    }
    keys = np.array(sorted(present), np.int64)
    pairs = stream.numbers[:-1].astype(np.int64) * size + stream.numbers[1:]
    places = np.flatnonzero(np.isin(pairs, keys))
    order = np.arange(len(places))
    first_of_run = np.maximum.accumulate(np.where(np.diff(places, prepend=-2) > 1, order, 0))
    places = places[(order - first_of_run) % 2 == 0]
    numbers = stream.numbers.copy()
    numbers[places], numbers[places + 1] = size + np.searchsorted(keys, pairs[places]), BREAK
    return Stream([*stream.words, *(present[key] for key in keys.tolist())], numbers, stream.texts)
