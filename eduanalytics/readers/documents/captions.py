"""A lecture's captions, as SubRip (.srt) or WebVTT (.vtt)."""

import html
import re

from eduanalytics.readers.documents.content import Content
from eduanalytics.readers.documents.shapes import SENTENCE_END
from eduanalytics.text.blocks import Block

_TIME = r"(?:\d{1,2}:)?\d\d:\d\d[.,]\d{3}"
_TIMING = re.compile(rf"^{_TIME} +--> +{_TIME}.*$", re.M)
# Voices, styles and the times of single words, and sounds such as "[Music]".
_NOT_SAID = re.compile(r"</?(?:[biuc]|v|font|lang|ruby|rt)\b[^<>]*>|<[\d:.]+>|\{\\\w+\}|^\[[^\[\]]*\]$|^>> *")
_OPENING = 1_000
# In words. A paragraph ends with the first sentence past the one, or at the other if the captions have no full stops.
_PARAGRAPH, _LONGEST_PARAGRAPH = 80, 400


def is_captions(text: str) -> bool:
    return bool(_TIMING.search(text, 0, _OPENING))


def read_captions(text: str) -> Content:
    r"""What is said, in paragraphs, without the numbers and times of its cues.

    >>> read_captions("00:00.450 --> 00:03.380\nFaults slip\n\n00:03.380 --> 00:04.000\nin jerks.").text
    'Faults slip in jerks.'
    """
    paragraphs, last = [list[str]()], ""
    for cue in _TIMING.split(text)[1:]:
        for line in cue.partition("\n\n")[0].splitlines():
            said = html.unescape(_NOT_SAID.sub("", line.strip())).strip()
            # Automatic captions scroll, so each cue repeats the line before.
            if said and said != last:
                words, last = paragraphs[-1], said
                words += said.split()
                if len(words) >= (_PARAGRAPH if SENTENCE_END.search(said[-8:]) else _LONGEST_PARAGRAPH):
                    paragraphs.append([])
    return Content([Block(" ".join(words)) for words in paragraphs if words])
