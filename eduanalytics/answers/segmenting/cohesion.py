"""Segmentation by cohesion: a small fitted network scores each gap between two sentences."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

from eduanalytics.answers.segmenting.boundary_features import describe_gaps
from eduanalytics.answers.segmenting.pieces import LIST_MARKER, Segment, cut_at, sentence_pieces
from eduanalytics.text.stop_words import STOP_WORDS

# Written by scripts/fit_segment_weights.py: a column for each hidden unit, a row for each feature,
# then the rows "bias", "output" and "output bias".
WEIGHTS_FILE = Path(__file__).with_name("cohesion_weights.csv")

# F1 peaks where the threshold is about half of the F1 that can be reached.
_THRESHOLD = 0.33
_SHORT_ANSWER, _STOCK_WORDS, _STOCK_WRITERS = 6, 5, 3
_HEADED = re.compile(r"(?:[-•*] ?)?[^\W\d_]{4,20}(?: \w{1,20})? ?:")
_BLANK_LINE = re.compile(r"\n\s*\n|\r\r")


def segment_by_cohesion(
    texts: Sequence[str], language: str, weights: pd.DataFrame | None = None
) -> list[list[Segment]]:
    """Cut where a new point is likely, where the layout shows one, and around stock sentences."""
    pieces = [sentence_pieces(text, language) for text in texts]
    if all(len(own) < 2 for own in pieces):
        return pieces
    features = describe_gaps(texts, pieces, language)
    chances = boundary_chances(features, _shipped_weights() if weights is None else weights)
    likely = iter((chances > _THRESHOLD) | _beside_stock_sentence(texts, pieces, features))
    segmented = []
    for text, own in zip(texts, pieces, strict=True):
        apart = _laid_out_apart(text, own)
        cuts = [
            after.start
            for before, after in pairwise(own)
            if (next(likely) and not _is_wrapped(text, before, after, language))
            or after.start in apart
            or _BLANK_LINE.search(text, before.end, after.start)
        ]
        segmented.append(cut_at(text, cuts))
    return segmented


def boundary_chances(features: pd.DataFrame, weights: pd.DataFrame) -> np.ndarray:
    """For each gap, the probability that a new point starts there."""
    inputs = features.to_numpy() @ weights.loc[features.columns].to_numpy(np.float32)
    hidden = np.maximum(inputs + weights.loc["bias"].to_numpy(np.float32), 0)
    return expit(hidden @ weights.loc["output"].to_numpy() + weights.loc["output bias"].sum())


def _beside_stock_sentence(
    texts: Sequence[str], pieces: list[list[Segment]], features: pd.DataFrame
) -> np.ndarray:
    """The gaps of short answers beside a sentence that classmates write too, and that leans on no other.

    Such a sentence is a point in itself, and feedback on it can be reused only if it stands alone.
    """
    wordings = [
        [text[start:end].lower().rstrip(".") for start, end in own]
        for text, own in zip(texts, pieces, strict=True)
    ]
    writers = Counter(
        wording for own in wordings for wording in set(own) if wording.count(" ") >= _STOCK_WORDS - 1
    )
    beside = [
        len(own) <= _SHORT_ANSWER and max(writers[before], writers[after]) >= _STOCK_WRITERS
        for own in wordings
        for before, after in pairwise(own)
    ]
    leans = features[["pronoun after", "connective after"]].any(axis="columns") | (
        features["stop before"] == 0
    )
    return np.array(beside) & ~leans.to_numpy()


def _is_wrapped(text: str, before: Segment, after: Segment, language: str) -> bool:
    """Whether a line ends on a function word, and its sentence goes on in the next."""
    return text[after.start].islower() and text[before.start : before.end].split()[-1] in STOP_WORDS[language]


def _laid_out_apart(text: str, pieces: list[Segment]) -> set[int]:
    """Where the student's own layout starts a point.

    That is at each item, if every line after the first is one. In a short answer it is also at a line with
    a heading, and at a new line after a full stop if other sentences run on within their line.
    """
    lines = {
        after.start: text[before.end - 1]
        for before, after in pairwise(pieces)
        if "\n" in text[before.end : after.start] or text[after.start] == "•"
    }
    if all(LIST_MARKER.match(text, start) for start in lines):
        return set(lines)
    if len(pieces) > _SHORT_ANSWER:
        return set()
    has_paragraphs = len(lines) < len(pieces) - 1
    return {
        start
        for start, ending in lines.items()
        if (ending != ":" and _HEADED.match(text, start)) or (ending == "." and has_paragraphs)
    }


@cache
def _shipped_weights() -> pd.DataFrame:
    return pd.read_csv(WEIGHTS_FILE, index_col=0)
