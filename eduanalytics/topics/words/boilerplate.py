"""Sentences that a bank repeats without teaching anything: reminders and the system's own messages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from eduanalytics.text.sentences import sentence_spans
from eduanalytics.text.vectors import tf_idf, unit_rows
from eduanalytics.topics.words.corpus import NO_ROW, Corpus
from eduanalytics.topics.words.maths import plain_text

SKILL, SCAFFOLD, GUIDANCE = KINDS = ("skill", "scaffold", "system guidance")

LEAST_REPEATS_WITH_CUE = 3
LEAST_REPEATS = 8
LEAST_WORDS = 3
UNRELATED = 1.5
"""Problems are unrelated if they are at most this many times as alike as two picked at random."""

_CUES = {
    GUIDANCE: re.compile(
        r"\b(?:attempts?(?:\(s\))? (?:left|remaining)|tries left|(?:that|this|answer) is (?:in)?correct$|^sorry"
        r"|try again|click (?:on|the|here|submit|next)|(?:press|hit) (?:submit|enter)|submit your|scroll down"
        r"|drop-?down|drag and drop|(?:next|previous) (?:page|button)|ask your teacher"
        r"|(?:select|choose|check) (?:all that apply|the (?:best|correct) (?:answer|response|option)$)"
        r"|the following \w* ?questions are"
        r"|versuche? übrig|klicken?|leider falsch|absenden)\b"
    ),
    SCAFFOLD: re.compile(
        r"^(?:please |be sure to |make sure to |if \w+,? )?(?:round (?:your|the|all|each|off|to|answers?)\b"
        r"|(?:type|enter|input|write|give|express|leave|state|report|put) (?:in )?(?:your|the|all)"
        r" (?:final |exact )?(?:answers?|response)|(?:enter|input|type) |answer (?:as|in|with|to)\b"
        r"|show (?:all )?(?:of )?your work|explain your|justify your|check your|include (?:the )?units"
        r"|(?:do not|don't) (?:use|include|round|forget|enter|type)|(?:you may )?use a calculator"
        r"|remember\b|hint\b|runden? |begründen? |hinweis\b|g(?:ib|eben sie) (?:das ergebnis|die antwort))"
    ),
}
_DIGITS = re.compile(r"\d+")
_LETTER_RUN = re.compile(r"(?<!\\)\b[^\W\d_]{2,}")


@dataclass(frozen=True)
class Boilerplate:
    """A repeated sentence, as first written, with the number of different problems that hold it."""

    sentence: str
    kind: str
    problems: int
    reason: str


@dataclass(frozen=True, eq=False)
class Sieved:
    """A bank's boilerplate, commonest first; each text without it; and, by kind, what each text lost."""

    sentences: tuple[Boilerplate, ...]
    kept: list[str]
    removed: dict[str, list[str]]


def sieve(texts: list[str], corpus: Corpus) -> Sieved:
    """Find the repeated sentences that match a cue, or that recur among otherwise unrelated problems.

    A problem made only of such sentences stays whole in `kept`, so that it still gets a topic.
    """
    language = corpus.vocabulary.language
    split = {text: list(_sentences(text, language)) for text in dict.fromkeys(texts)}
    key_of = {sentence: _key(sentence) for sentences in split.values() for sentence in sentences}
    holders: defaultdict[str, set[int]] = defaultdict(set)
    wording: dict[str, str] = {}
    for text, row in zip(texts, corpus.rows.tolist(), strict=True):
        for sentence in split[text] if row != NO_ROW else ():
            holders[key_of[sentence]].add(row)
            wording.setdefault(key_of[sentence], sentence)

    repeated = [key for key, rows in holders.items() if len(rows) >= LEAST_REPEATS_WITH_CUE]
    own_words = corpus.vocabulary.counts([wording[key] for key in repeated])
    vectors = tf_idf(corpus.counts, sublinear=True)
    at_random = _mean_similarity(vectors)
    found = {}
    for place, key in enumerate(repeated):
        rows = sorted(holders[key])
        if kind := _cued_kind(key):
            reason = "It tells students how to answer." if kind == SCAFFOLD else "It is about the system."
            found[key] = Boilerplate(wording[key], kind, len(rows), reason)
        elif len(rows) >= LEAST_REPEATS and len(_LETTER_RUN.findall(key)) >= LEAST_WORDS:
            rest = _without(vectors[rows], own_words[[place]].indices)
            if _mean_similarity(rest) <= UNRELATED * at_random:
                found[key] = Boilerplate(
                    wording[key], SCAFFOLD, len(rows), "It recurs in unrelated problems."
                )

    kind_of = {sentence: found[key].kind for sentence, key in key_of.items() if key in found}

    def only(kind: str | None) -> list[str]:
        return ["\n".join(s for s in split[text] if kind_of.get(s) == kind) for text in texts]

    return Sieved(
        tuple(sorted(found.values(), key=lambda boilerplate: -boilerplate.problems)),
        [rest or text for rest, text in zip(only(None), texts, strict=True)],
        {kind: only(kind) for kind in _CUES},
    )


def counts_apart(sieved: Sieved, corpus: Corpus) -> sparse.csr_array:
    """The corpus's counts, with each problem's boilerplate in rows of its own.

    Fitted whole, a reminder's topic swallows the few real problems that happen to carry it most.
    """
    kept = corpus.counts_in(sieved.kept)
    wordless = np.diff(kept.indptr) == 0
    parts = sparse.vstack(
        [kept, corpus.counts[wordless], *map(corpus.counts_in, sieved.removed.values())], "csr"
    )
    return parts[np.diff(parts.indptr) > 0]


def words_of_boilerplate(sentences: tuple[Boilerplate, ...], corpus: Corpus) -> tuple[str, ...]:
    """The words that owe most of their uses to these sentences."""
    counts = corpus.vocabulary.counts([boilerplate.sentence for boilerplate in sentences])
    uses = np.array([boilerplate.problems for boilerplate in sentences]) @ counts
    return tuple(
        corpus.vocabulary.words[word] for word in np.flatnonzero(uses > corpus.counts.sum(axis=0) / 2)
    )


def sentences_by_cue(text: str, language: str) -> dict[str, list[str]]:
    """One problem's sentences by kind, as far as their wording alone shows it.

    >>> sentences_by_cue("Halve 3. Click Submit.", "en")
    {'skill': ['Halve 3.'], 'scaffold': [], 'system guidance': ['Click Submit.']}
    """
    found: dict[str, list[str]] = {kind: [] for kind in KINDS}
    for sentence in _sentences(text, language):
        found[_cued_kind(_key(sentence)) or SKILL].append(sentence)
    return found


def _cued_kind(key: str) -> str | None:
    return next((kind for kind, cue in _CUES.items() if cue.search(key)), None)


def _sentences(text: str, language: str) -> Iterator[str]:
    for line in plain_text(text).splitlines():
        for start, end in sentence_spans(line, language):
            yield line[start:end]


def _key(sentence: str) -> str:
    return " ".join(_DIGITS.sub("0", sentence.lower()).replace("$", "").split()).strip(" .!?:()[]")


def _without(vectors: sparse.csr_array, words: np.ndarray) -> sparse.csr_array:
    """The vectors without some words, back at unit length. Those with nothing else are dropped."""
    rest = vectors.copy()
    rest.data[np.isin(rest.indices, words)] = 0
    return unit_rows(rest[rest.sum(axis=1) > 0])


def _mean_similarity(vectors: sparse.csr_array) -> float:
    """The mean cosine between different rows of unit length."""
    rows = vectors.shape[0]
    return (float(np.sum(vectors.sum(axis=0) ** 2)) - rows) / (rows * (rows - 1)) if rows > 1 else 1.0
