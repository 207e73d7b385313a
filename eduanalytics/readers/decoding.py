"""The one place where bytes become text."""

import io
import re
from dataclasses import dataclass
from itertools import islice

import chardet

from eduanalytics.doubts import Doubt, Replies
from eduanalytics.errors import InputError

ENCODING = "encoding"
"""The key of the doubt about a file's alphabet. Its reply is an encoding, as Python names it."""

ALPHABETS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
    "mac-roman": "Western, older Mac",
    "cp850": "Western, MS-DOS",
    "utf-8": "Unicode",
}
_COMMONEST = "cp1252"
_HEAD_START = 0.03  # chardet's confidence in a few names is noise below this.
_LEAD = 1.1  # What any other alphabet needs over the commonest, to be offered.
# No detector can tell these apart from a few names.
_LATIN = ("cp1252", "cp1250", "cp1254", "cp1257")
_SAME_AS = {"big5hkscs": "cp950", "shift_jis_2004": "cp932", "euc_kr": "cp949"}
_MISTAKEN_FOR_ASCII = ("utf-7", "hz")

_WORD_BEYOND_ASCII = re.compile(rb"(?<![@-~])[@-~]*+[\x80-\xff][@-~\x80-\xff]*")
_WORDS_JUDGED, _LONGEST_WORD = 2_000, 40


@dataclass(frozen=True)
class Decoded:
    r"""A file's text, with "\n" ending every line, and the doubt about its alphabet if it has one.

    `alphabet` is the encoding that was guessed or chosen, or "" if the file left no choice.
    """

    text: str
    doubts: tuple[Doubt, ...] = ()
    alphabet: str = ""


def decode(content: bytes, replies: Replies | None = None) -> Decoded:
    r"""Bytes as text. Unicode is certain, as is the charset that HTML or XML declares: no reply changes it.

    Raises:
        InputError: The reply names no encoding.

    >>> decode("Zoë\r\n".encode("utf-16"))
    Decoded(text='Zoë\n', doubts=(), alphabet='')
    >>> decode("Łukasz".encode("cp1250")).doubts[0].options["cp1252"]
    '£ukasz (Western European)'
    """
    found = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        prefer_superset=True,
        compat_names=False,
        exclude_encodings=_MISTAKEN_FOR_ASCII,
    )
    confidence = {_SAME_AS.get(name, name): one["confidence"] for one in found if (name := one["encoding"])}
    if len(confidence) == 1:
        return Decoded(_text(content, *confidence))
    if replies and (chosen := replies.get(ENCODING)):
        return Decoded(_text(content, chosen), (), chosen)
    readings = _readings(content, confidence)
    likeliest = next(iter(readings))
    return Decoded(_text(content, likeliest), (_doubt(readings),) if len(readings) > 1 else (), likeliest)


def _text(content: bytes, encoding: str) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding, errors="replace").read()
    except LookupError:
        raise InputError(f"There is no encoding called {encoding}.", "Give one such as cp1250.") from None


def _readings(content: bytes, confidence: dict[str, float]) -> dict[str, tuple[str, ...]]:
    """The file's words beyond ASCII in each alphabet that could apply and spells them otherwise, likeliest first."""
    found = islice(_WORD_BEYOND_ASCII.finditer(content), 100 * _WORDS_JUDGED)
    words = list(dict.fromkeys(word[0][:_LONGEST_WORD] for word in found))[:_WORDS_JUDGED]
    score = {name: confidence.get(name, 0) + _HEAD_START * (name == _COMMONEST) for name in ALPHABETS}
    names: dict[tuple[str, ...], str] = {}
    for name in sorted(score, key=score.__getitem__, reverse=True):
        if name in _LATIN or score[name] > _LEAD * confidence.get(_COMMONEST, 0):
            names.setdefault(tuple(word.decode(name, "replace") for word in words), name)
    return {name: reading for reading, name in names.items()}


def _doubt(readings: dict[str, tuple[str, ...]]) -> Doubt:
    """Each option shows the few words that best tell the alphabets apart."""
    spellings = list(zip(*readings.values(), strict=True))
    shown = [""] * len(readings)
    while len(set(shown)) < len(shown):
        longer = (
            [f"{start} {word}" for start, word in zip(shown, words, strict=True)] for words in spellings
        )
        shown = max(longer, key=lambda options: len(set(options)))
    options = {
        name: f"{words.strip()} ({ALPHABETS[name]})" for name, words in zip(readings, shown, strict=True)
    }
    question = (
        "The file does not say which alphabet it uses. Which is spelled right? "
        "If none is, save the file again as “UTF-8”."
    )
    return Doubt(ENCODING, question, options)
