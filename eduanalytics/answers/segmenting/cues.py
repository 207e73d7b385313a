"""What the form of a sentence says about whether it opens a new point."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from eduanalytics.answers.segmenting.pieces import LIST_MARKER

_OPENERS = {
    "pronoun": "this that these those it its they their them he she such here there's which "
    "dies diese dieser dieses das es sie er dabei dadurch damit dafür dazu hier dort",
    "connective": "so therefore thus hence then because since and but or however also otherwise as "
    "consequently meaning e i daher deshalb somit dann danach anschließend weil da und aber oder "
    "jedoch sonst ansonsten außerdem zudem auch",
    "ordinal": "another second secondly third thirdly fourth finally lastly next last "
    "zweitens drittens schließlich zuletzt",
    "preposition": "in for with when to at on during bei beim im für wenn",
    "article": "the a an der die ein eine",
}
_OPENER_WORDS = {cue: frozenset(listed.split()) for cue, listed in _OPENERS.items()}
_HEADING = re.compile(r"[^:.]{2,45}:")
_TITLE_WORDS = 5
_CUES = (
    *_OPENERS,
    *(
        "early pronoun",
        "bullet",
        "number",
        "heading",
        "title",
        "lower case",
        "colon",
        "stop",
        "length",
        "symbols",
    ),
)


def describe_sentences(
    sentences: Sequence[str], words: Sequence[list[str]], answer: np.ndarray
) -> pd.DataFrame:
    """One row of cues for each sentence, given its words and the position of its answer."""
    cues = pd.DataFrame(np.array(list(map(_cues, sentences, words)), np.float32), columns=_CUES)
    cues["parallel"], cues["opens as first"] = np.array(list(_parallels(words, answer)), np.float32).T
    return cues


def _cues(sentence: str, words: list[str]) -> tuple[float, ...]:
    marker = LIST_MARKER.match(sentence)
    body = sentence[marker.end() :].lstrip() if marker else sentence
    numbered = bool(marker and marker[0][-1] in ".):")
    opening = words[numbered : numbered + 5] or [""]
    stopped = sentence[-1] in ".!?"
    return (
        *(opening[0] in openers for openers in _OPENER_WORDS.values()),
        not _OPENER_WORDS["pronoun"].isdisjoint(opening[1:]),
        bool(marker) and not numbered,
        numbered,
        bool(_HEADING.match(body)),
        len(words) <= _TITLE_WORDS and not stopped,
        sentence[0].islower(),
        sentence[-1] == ":",
        stopped,
        np.log1p(len(words)),
        1 - len("".join(filter(str.isalpha, words))) / len(sentence),
    )


def _parallels(words: Sequence[list[str]], answer: np.ndarray) -> Iterator[tuple[bool, bool]]:
    """Whether each sentence's first two words open another sentence of its answer, and open the answer."""
    openings = [(owner, *own[:2]) for owner, own in zip(answer.tolist(), words, strict=True)]
    counts = Counter(openings)
    first = {opening[0]: opening for opening in reversed(openings)}
    return ((counts[opening] > 1, opening == first[opening[0]]) for opening in openings)
