"""A block's text as a reading quotes it: on one line, with readable formulas and no citation marks."""

import re
import unicodedata
from dataclasses import replace

from eduanalytics.summaries.documents import Paragraph
from eduanalytics.text import blocks
from eduanalytics.text.blocks import BASELINE, BOLD, PAGE_TURN, RAISED, TEX, UNBOLD, UNTEX, unbolded

LETTER = re.compile(r"[^\W\d_]")

_LONGEST_TERM = 6
_MARK = re.compile(f"([{PAGE_TURN}{BOLD}{UNBOLD}])")
_INVISIBLE = re.compile(
    f"[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060-\u2064\ud800-\udfff\ufeff\ufffe\uffff{RAISED}-{UNTEX}]"
)
_NO_LETTER = re.compile("[ﬀ-ﬆ\ue000-\uf8ff\ufffd]")  # a ligature, or a sign that only its own font knows
_USUAL = re.compile(f"[ -~¡-¬®-\u167f‐-‧‰-⁞⁰-\u2fff{BOLD}{UNBOLD}]*+")
_BROKEN_WORD = re.compile(r"(?<=[^\W\d_]-)\n\s*(?!and |or |to |und |oder )(?=[a-zäöü])")
# LaTeX that a format marks, or that is typed for MathJax. A lone $ is money unless LaTeX or one term stands inside.
_FORMULA = re.compile(
    rf"{TEX}([^{TEX}{UNTEX}]*){UNTEX}|\$\$([^$]{{1,2000}})\$\$|\\\(((?:(?!\\\().){{1,2000}}?)\\\)"
    r"|\\\[((?:(?!\\\[).){1,2000}?)\\\]|\$(?=[^$]{0,200}[\\^=]|[^\s$]{0,14}[\w)}]\$)(?!\s)([^$]{1,500})(?<!\s)\$(?!\w)"
    r"|(\\begin\{(?:equation|eqnarray|align|gather)\*?\}.{1,2000}?\\end\{(?:equation|eqnarray|align|gather)\*?\})",
    re.DOTALL,
)
# A picture before or after a sentence is no part of it. Nor is a sign before it: that is a bullet.
_PICTURE = r"\[(?:image|object)(?:: [^\[\]]*)?\]"
_BESIDE_TEXT = re.compile(
    rf"(?:\A|(?<=[.!?:]))[\s{BOLD}{UNBOLD}]*(?:{_PICTURE}[\s{BOLD}{UNBOLD}]*)+(?=\Z|[A-ZÀ-Þ])"
)
_SYMBOL_BULLET = re.compile(r"\A\s*\[symbol\]\s+(?=[A-Z])")
_SUPERSCRIPTS = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")
_EXPONENT = re.compile(r"[-−–+]?\d+[-−+]?|[-−+]")
_ELEMENT = re.compile(r"[A-Z][a-z]?\)?\Z")
_NOTE_NUMBERS = re.compile(r"[\d,–\-\s*†‡]+")
_AFTER_PROSE = re.compile(r"(?:[^\W\d_]{4}|[A-Z]{3}|[.,;:!?”’\"]|[^\W\d_]{3}\))\Z")
_UNIT = re.compile(r"(?:met(?:er|re)|mile|inch|inche|foot|feet|yard|second|sekunde|hour|year)s?\Z", re.I)
_NUMBERS = r"\[[1-9]\d{0,2}(?: ?[,–-] ?\d{1,3}){0,9}\]"
_EDITORIAL = r"\[(?:edit|citation needed|clarification needed|note \d+|\^\w+|Bearbeiten[^\]]{0,30})\]"
# "x[1]" and "the interval [1, 2]" are no citations, so numbers in mid-sentence go only from a text that cites.
_SURE_CITATION = re.compile(rf"(?<=[^\W\d_][.,;:]|.[”\"]|[\d)]\.)(?:{_NUMBERS})+| ?{_EDITORIAL}")
_ANY_CITATION = re.compile(
    rf"(?:(?<![=\]∈])(?<!interval)(?<!range) |(?<=\w\w|.[.,;:)”\"{UNBOLD}]))(?:{_NUMBERS})+| ?{_EDITORIAL}"
)
_CITES = re.compile(rf"[a-z][.,]{_NUMBERS}|[a-z] {_NUMBERS}[.,]")


def one_line(marked: str) -> str:
    """With no marks but those of bold and page turns.

    >>> one_line(f"10{RAISED}-3{BASELINE} of\\nrock.{RAISED}4,5{BASELINE}")
    '10⁻³ of rock.'
    """
    text = marked
    if TEX in text or "$" in text or "\\" in text:
        text = blocks.merged(_FORMULA.sub(_linear, text))
    if BASELINE in text:
        text = blocks.linear_scripts(blocks.SCRIPT.sub(_script, text))
    if "\n" in text:
        text = _BROKEN_WORD.sub("", text)
    if blocks.has_gap(text):
        text = _SYMBOL_BULLET.sub("", text)
        text = _BESIDE_TEXT.sub(lambda found: "".join(_MARK.findall(found[0])) + " ", text)
        text = blocks.GAP.sub(r"[\1]", text)  # a description has sentences of its own
    text = unicodedata.normalize("NFC", text.replace("\n", " "))
    if "  " not in text and _USUAL.fullmatch(text):
        return text.strip()
    text = _SYMBOL_BULLET.sub("", _NO_LETTER.sub(_spelt_out, _INVISIBLE.sub("", text)))
    return PAGE_TURN.join(" ".join(page.split()) for page in text.split(PAGE_TURN))


def heading_text(marked: str) -> str:
    text = one_line(unbolded(marked).replace(PAGE_TURN, " "))
    if "[" in text:
        text = " ".join(re.sub(_PICTURE, "", _SURE_CITATION.sub("", text)).split())
    return text.rstrip(":¶ ")


def finished(paragraphs: list[Paragraph]) -> tuple[Paragraph, ...]:
    """The paragraphs without citation marks, and with offsets in place of their own marks."""
    cites = sum(len(_CITES.findall(p.text)) for p in paragraphs if "[" in p.text) >= 2
    return tuple(_finished(paragraph, _ANY_CITATION if cites else _SURE_CITATION) for paragraph in paragraphs)


def _spelt_out(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[0]) if "ﬀ" <= found[0] <= "ﬆ" else blocks.SYMBOL


def _linear(found: re.Match[str]) -> str:
    from eduanalytics.text.tex import tex_to_text

    source = "".join(found.groups(""))
    text = tex_to_text(unbolded(source))
    # A sentence often ends inside a formula, and its end must outlive it.
    return (
        text + "."
        if text == blocks.FORMULA and source.rstrip().endswith(".")
        else blocks.inline_formula(text)
    )


def _script(found: re.Match[str]) -> str:
    """A power stays raised, a note's number goes, and a chemical formula reads as it is typed."""
    text, before = (
        unbolded(found[2]).strip(),
        unbolded(found.string[max(found.start() - 10, 0) : found.start()]),
    )
    space = " " if found[2][-1:].isspace() else ""
    if found[1] != RAISED:
        is_count = (
            text.isdecimal() and _ELEMENT.search(before) and not found.string[found.end() :][:1].isdigit()
        )
        return text + space if is_count else found[0]
    # Nothing is raised to the power "5,6".
    is_list = re.fullmatch(r"\d+(?:,\d+)+", text) and before[-4:].isdigit() and len(before) > 3
    is_note = is_list or (
        _NOTE_NUMBERS.fullmatch(text) and _AFTER_PROSE.search(before) and not _UNIT.search(before)
    )
    if text.startswith("[") or (is_note and text[:1] not in "-–"):
        return space
    return text.translate(_SUPERSCRIPTS) + space if _EXPONENT.fullmatch(text) else found[0]


def _finished(paragraph: Paragraph, citation: re.Pattern[str]) -> Paragraph:
    """The paragraph without citation marks, and with offsets in place of its own marks."""
    marked = citation.sub("", paragraph.text) if "[" in paragraph.text else paragraph.text
    if BOLD not in marked and UNBOLD not in marked and PAGE_TURN not in marked:
        return paragraph if marked is paragraph.text else replace(paragraph, text=marked)
    text, bold, turns, opened = "", [], [], None
    for piece in _MARK.split(marked):
        if piece == BOLD:
            opened = len(text)
        elif piece == UNBOLD:
            bold += _term_span(text, opened) if opened is not None else []
            opened = None
        elif piece == PAGE_TURN:
            text += "" if text.endswith(" ") else " "
            turns.append(len(text))
        else:
            text += piece.lstrip() if not text or text.endswith(" ") else piece
    return Paragraph(
        text.rstrip(), paragraph.headings, tuple(bold), paragraph.aside, paragraph.page, tuple(turns)
    )


def _term_span(text: str, opened: int) -> list[tuple[int, int]]:
    """Where the bold that ends the text holds a term, if it is short enough to be one."""
    term = text[opened:].strip(".,:; ")
    start = text.index(term, opened)
    return [(start, start + len(term))] if LETTER.search(term) and term.count(" ") < _LONGEST_TERM else []
