"""What every format's reader fills in, and the cleaning that they share."""

import re
import unicodedata
from dataclasses import replace

from eduanalytics.errors import InputError
from eduanalytics.summaries.documents import Document, Paragraph, check_words

# Marks that readers put in a paragraph's text. The last two are noncharacters, which no real text holds.
PAGE_TURN, BOLD, UNBOLD = "\f", "\ufdd0", "\ufdd1"
SENTENCE_END = re.compile(r"[.!?][\"'”’“»«)\]]{0,3}\s*\Z")
BULLET = re.compile(r"\s*(?:[•◦▪■●○‣·\uf0a7\uf0b7]\s*|(?:[-*+–]|\(?\d{1,2}[.)]|\(?[a-z]\))\s+)")
LONGEST_HEADING = 16

_LONGEST_TERM = 6
_MARK = re.compile(f"([{PAGE_TURN}{BOLD}{UNBOLD}])")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060-\u2064\ud800-\udfff\ufeff\ufffe\uffff]")
_LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆ"
_SPELT_OUT = {ord(ligature): unicodedata.normalize("NFKC", ligature) for ligature in _LIGATURES}
_LETTER = re.compile(r"[^\W\d_]")
_SUPERSCRIPTS = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")
_EXPONENT = re.compile(r"[-−–+]?\d+[-−+]?")
_NOTE_NUMBERS = re.compile(r"[\d,–\-\s*†‡]+")
_AFTER_PROSE = re.compile(r"(?:[^\W\d_]{4}|[A-Z]{3}|[.,;:!?”’\"]|[^\W\d_]{3}\))\Z")
_NUMBERS = r"\[[1-9]\d{0,2}(?: ?[,–-] ?\d{1,3}){0,9}\]"
_EDITORIAL = r"\[(?:edit|citation needed|clarification needed|note \d+|\^\w+|Bearbeiten[^\]]{0,30})\]"
# "x[1]" and "the interval [1, 2]" are no citations, so numbers in mid-sentence go only from a text that cites.
_SURE_CITATION = re.compile(rf"(?<=[^\W\d_][.,;:]|.[”\"]|[\d)]\.)(?:{_NUMBERS})+| ?{_EDITORIAL}")
_ANY_CITATION = re.compile(rf"(?:(?<![=\]]) |(?<=\w\w|.[.,;:)”\"{UNBOLD}]))(?:{_NUMBERS})+| ?{_EDITORIAL}")
_CITES = re.compile(rf"[a-z][.,]{_NUMBERS}|[a-z] {_NUMBERS}[.,]")
_END_MATTER = re.compile(
    r"[\d. ]*(?:references?(?: cited| list)?|notes and references|bibliography|works cited|literature cited"
    r"|footnotes|external links|see also|further reading|acknowledge?ments?|(?:table of )?contents"
    r"|(?:media|image) attributions?|competing interests|grant information"
    r"|open peer review|reader comments?.{0,60}|discuss this article|leave a (?:reply|comment)"
    r"|literatur(?:verzeichnis)?|quellenverzeichnis|einzelnachweise|weblinks|siehe auch|inhaltsverzeichnis)",
    re.I,
)


class Outline:
    """Takes a reading's headings and paragraphs in order, and passes over sections such as References."""

    def __init__(self, name: str, untitled: str) -> None:
        self.name, self.untitled = name, untitled
        self._title = ""
        self.notes: list[str] = []
        self._paragraphs: list[Paragraph] = []
        self._open: list[tuple[int, str]] = []
        self._outside: list[list[tuple[int, str]]] = []
        self._words = 0

    def heading(self, text: str, level: int) -> None:
        """Open a section. Level 1 is the highest."""
        text = _clean_heading(text)
        if not _LETTER.search(text):
            return
        self._open = [*(heading for heading in self._open if heading[0] < level), (level, text)]
        if level == 1 or not self._paragraphs:
            self.entitle(text)

    def entitle(self, text: str) -> None:
        """Give the reading its title, unless it has one."""
        if not self._title and not _END_MATTER.fullmatch(text):
            self._title = _clean_heading(text)

    def open_aside(self) -> None:
        """Begin a box beside the main text. Its headings end with it."""
        self._outside.append(self._open)

    def close_aside(self) -> None:
        self._open = self._outside.pop()

    def paragraph(self, text: str, page: int | None = None) -> None:
        """Add a paragraph, which may hold BOLD and UNBOLD and, in a PDF, PAGE_TURN where a page begins."""
        headings = tuple(heading for _, heading in self._open)
        if not _LETTER.search(text) or any(map(_END_MATTER.fullmatch, headings)):
            return
        text = _clean(text if page else text.replace(PAGE_TURN, " "))
        self._words += text.count(" ") + 1
        check_words(self._words, self.name)
        self._paragraphs.append(Paragraph(text, headings, aside=bool(self._outside), page=page))

    def document(self) -> Document:
        """The finished reading. Raises InputError if it has no text."""
        if not self._paragraphs:
            raise InputError(
                "There is no text to read here.",
                "If you can see text when you open it, copy that and paste it in.",
                file=self.name,
            )
        cites = sum(len(_CITES.findall(p.text)) for p in self._paragraphs if "[" in p.text) >= 2
        marks = _ANY_CITATION if cites else _SURE_CITATION
        paragraphs = tuple(_finished(paragraph, marks) for paragraph in self._paragraphs)
        return Document(self.name, self._title or self.untitled, paragraphs, tuple(self.notes))


def raised(text: str, before: str) -> str:
    """Superscript text as it should read: a power stays raised, and a note's number goes.

    >>> "10" + raised("-3", "10"), "km" + raised("2", "km"), "rock." + raised("4,5", "rock.")
    ('10⁻³', 'km²', 'rock.')
    """
    if text.startswith("[") or (_NOTE_NUMBERS.fullmatch(text) and _AFTER_PROSE.search(unmarked(before[-8:]))):
        return ""
    return text.translate(_SUPERSCRIPTS) if _EXPONENT.fullmatch(text) else text


def unmarked(text: str) -> str:
    return text.replace(BOLD, "").replace(UNBOLD, "")


def is_bold_heading(text: str) -> bool:
    """Whether a paragraph is a short line all in bold, which is how many people make a heading."""
    text = text.strip()
    all_bold = text.startswith(BOLD) and text.find(UNBOLD) == len(text) - 1
    return all_bold and looks_like_heading(unmarked(text))


def looks_like_heading(text: str) -> bool:
    """Whether a line is short and does not end as a sentence or a clause does."""
    short = 0 < len(text.split(maxsplit=LONGEST_HEADING)) <= LONGEST_HEADING
    return short and not text.lstrip()[0].islower() and not text.rstrip("\"'”’) ").endswith(tuple(".,;!"))


def _clean(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    if any(ligature in text for ligature in _LIGATURES):
        text = text.translate(_SPELT_OUT)
    if text.isprintable() and "  " not in text:
        return text.strip()
    return PAGE_TURN.join(" ".join(page.split()) for page in _INVISIBLE.sub("", text).split(PAGE_TURN))


def _clean_heading(text: str) -> str:
    return _SURE_CITATION.sub("", _clean(unmarked(text).replace(PAGE_TURN, " "))).rstrip(":¶ ")


def _finished(paragraph: Paragraph, citation: re.Pattern[str]) -> Paragraph:
    """The paragraph without citation marks, and with offsets in place of its own marks."""
    marked = citation.sub("", paragraph.text) if "[" in paragraph.text else paragraph.text
    if marked.isprintable():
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
    return replace(paragraph, text=text.rstrip(), bold=tuple(bold), page_turns=tuple(turns))


def _term_span(text: str, opened: int) -> list[tuple[int, int]]:
    """Where the bold that ends the text holds a term, if it is short enough to be one."""
    term = text[opened:].strip(".,:; ")
    start = text.index(term, opened)
    return [(start, start + len(term))] if _LETTER.search(term) and term.count(" ") < _LONGEST_TERM else []
