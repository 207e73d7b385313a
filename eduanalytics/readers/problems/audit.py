"""General rules that any reading of a bank is held to. What fails one is asked about, or noted."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from eduanalytics.doubts import Doubt
from eduanalytics.readers.problems.items import Item
from eduanalytics.readers.problems.papers import signs
from eduanalytics.readers.problems.papers.numbered import Numbered
from eduanalytics.text.blocks import has_gap
from eduanalytics.text.phrasing import counted, listed, quoted

SPLIT = "split"

_JUDGED = 2_000
_LONG = 1_500
_LETTERED = re.compile(r"\W*[A-Ha-h]\W")
_ENDS = (".", "?", "!", ":", ")", "]", "$", "_", "。", "？")


def split_fault(found: Numbered, way: str, *, is_document: bool) -> str:
    """A sentence on the first sign that a text was parted in the wrong places, or ""."""
    texts = [item.text for item in found.items[:_JUDGED]]
    lines = (line.strip() for part in found.left_out for line in part.split("\n"))
    if questions := [line for line in lines if line.endswith("?")]:
        return f"{quoted(questions[0])} is in no problem."
    if found.unexplained:
        return f"The numbering goes back to {found.unexplained[0]} with no heading above it."
    for text in texts:
        if text.count("\nA. ") + text.count("\nA) ") > 1 and not any(map(signs.PART.match, text.split("\n"))):
            return f"The problem {quoted(text)} has several lists of options."
    if "number" in way:
        # A numbered list of instructions, with the whole paper under its last line.
        if len(texts) > 1 and len(texts[-1]) > max(_LONG, 10 * max(map(len, texts[:-1]))):
            return f"The last problem, {quoted(texts[-1])}, is far longer than the others."
        return ""
    for item in found.items[:_JUDGED]:
        if questions := [line for line in item.answer.split("\n")[1:] if line.endswith("?")]:
            return f"{quoted(questions[0])} was taken for part of an answer."
    for before, text in pairwise(texts):
        is_unfinished = len(before) > 40 and before[0].isupper() and not before.endswith(_ENDS)
        if is_unfinished and text[:1].islower() and text[:2].isalpha():
            return f"{quoted(text)} may be the end of the problem above it."
    asking = sum("?" in text or bool(signs.FIRST_OPTION.search(text)) for text in texts)
    stubs = [
        text for text in texts if len(text.split()) < 3 and text.replace(" ", "").isalpha() and len(text) < 20
    ]
    if asking and stubs and (4 * len(stubs) > len(texts) or way == "lines"):
        return f"{quoted(stubs[0])} may be an option or a title, and no problem."
    if way == "paragraphs":
        for text in texts:
            if sum(line.endswith("?") and not _LETTERED.match(line) for line in text.split("\n")) > 2:
                return f"The problem {quoted(text)} asks several questions."
    if is_document and len(texts) > 1 and 2 * asking <= len(texts):
        return "The document has no numbered problems."
    return ""


def split_doubt(fault: str, outcomes: Mapping[str, list[Item]], wording: Mapping[str, str]) -> list[Doubt]:
    """The choice between the ways that give different problems, if there are several. The first is assumed."""
    ways: dict[tuple[str, ...], str] = {}
    for way, items in outcomes.items():
        ways.setdefault(tuple(item.text for item in items), way)
    options = {
        way: f"{wording[way]} ({counted(len(texts), 'problem')})" for texts, way in ways.items() if texts
    }
    return [Doubt(SPLIT, f"{fault} Where does each problem start?", options)] if len(options) > 1 else []


def remarks(ids: Sequence[str], texts: Sequence[str], answers: Sequence[str]) -> list[str]:
    """Notes on problems that are kept though something is missing from them."""
    notes = []
    if answered := sum(map(bool, answers)):
        notes.append(f"{counted(answered, 'problem')} had an answer, which is kept apart from the text.")
    if empty := [name for name, text in zip(ids, texts, strict=True) if not text]:
        notes.append(f"Kept with no text: {listed(empty)}.")
    if gapped := [name for name, text in zip(ids, texts, strict=True) if "[" in text and has_gap(text)]:
        notes.append(f"A picture or formula that could not be kept is marked in: {listed(gapped)}.")
    if len(set(ids)) < len(ids) and (
        repeated := [name for name, n in Counter(ids).items() if name and n > 1]
    ):
        notes.append(f"Kept with an id that is used more than once: {listed(repeated)}.")
    return notes
