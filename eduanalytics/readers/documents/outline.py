"""From a document's blocks to a reading: its paragraphs under their headings, without end matter."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from eduanalytics.errors import InputError
from eduanalytics.readers.documents.content import Content
from eduanalytics.readers.documents.shapes import BULLET, SENTENCE_END, looks_like_heading
from eduanalytics.readers.documents.wording import LETTER, finished, heading_text, one_line
from eduanalytics.summaries.documents import Document, Paragraph, check_texts
from eduanalytics.text.blocks import GAP, PAGE_TURN, Block, Role, unbolded
from eduanalytics.text.phrasing import counted, listed

_READ = (Role.TEXT, Role.HEADING, Role.SOLUTION)
_BOLD_LINE_LEVEL = 20
_LABEL = re.compile(
    r"(?:your )?(?:answer|response|antwort)s? ?\d*:?|(?:solution|lösung|hint|note|hinweis):", re.I
)
_LABEL_REPEATS = 3
_END_MATTER = re.compile(
    r"[\d. ]*(?:references? (?:cited|list)|notes and references|bibliography|works cited|literature cited"
    r"|external links|see also|further reading|table of contents"
    r"|(?:media|image) attributions?|competing interests|grant information"
    r"|open peer review|reader comments?.{0,60}|discuss this article|leave a (?:reply|comment)"
    r"|literaturverzeichnis|quellenverzeichnis|einzelnachweise|weblinks|siehe auch|inhaltsverzeichnis"
    # These are subjects too: references in C++, acknowledgements in a network.
    r"|(?P<ambiguous>references?|footnotes|contents|acknowledge?ments?|literatur))",
    re.I,
)
_CITING = re.compile(
    r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?:|www\.|doi\b|\b10\.\d{4,}/|\bet al\b|\bpp?\. ?\d|\bISBN|\b[A-Z][a-z]+, [A-Z]\."
    r"|\b(?i:thanks?|grateful|indebted|funded|funding|supported by|adapted from|verlag|press|edition)\b"
)
_WORDS_PER_CITATION = 60


def outline(content: Content, name: str, untitled: str) -> Document:
    """Raises InputError if there is no text to read, or more than the limit."""
    title = heading_text(content.title)
    title = "" if _END_MATTER.fullmatch(title) else title
    paragraphs: list[Paragraph] = []
    for item in _headings_and_paragraphs(content):
        if isinstance(item, Paragraph):
            paragraphs.append(item)
        elif not title and (item[0] == 1 or not paragraphs) and not _END_MATTER.fullmatch(item[1]):
            title = item[1]
    check_texts([paragraph.text for paragraph in paragraphs], name)
    paragraphs, left_out = _without_end_matter(paragraphs)
    if not any(LETTER.search(GAP.sub("", paragraph.text)) for paragraph in paragraphs):
        remedy = " ".join(content.notes) or "If you can see text when you open it, copy that and paste it in."
        raise InputError("There is no text to read here.", remedy, file=name)
    notes = (*content.notes, *_notes(paragraphs, left_out))
    return Document(name, title or content.tab_title or untitled, finished(paragraphs), notes, content.doubts)


def _headings_and_paragraphs(content: Content) -> Iterator[Paragraph | tuple[int, str]]:
    blocks = [block for block in content.blocks if block.role in _READ]
    levels = _heading_levels(blocks)
    opened: tuple[tuple[int, str], ...] = ()
    names: tuple[str, ...] = ()
    for aside, run in groupby(zip(blocks, levels, strict=True), lambda pair: pair[0].aside):
        outside = opened, names
        for block, level in run:
            if not level:
                text = _paragraph_text(block, content.typed_lists)
                if LETTER.search(text):
                    yield Paragraph(text, names, aside=bool(aside), page=block.page)
            elif LETTER.search(heading := heading_text(block.marked)):
                opened = (*(one for one in opened if one[0] < level), (level, heading))
                names = tuple(name for _, name in opened)
                yield level, heading
        opened, names = outside if aside else (opened, names)  # a box's headings end with it


def _heading_levels(blocks: list[Block]) -> list[int]:
    """0 for a paragraph. Many people make a heading by putting a line in bold, but labels such as "Answer:" too."""
    texts = {
        position: block.text.strip()
        for position, block in enumerate(blocks)
        if block.role is Role.HEADING or (block.is_bold and _may_head(block))
    }
    repeats = Counter(texts.values())
    levels = [0] * len(blocks)
    for position, text in texts.items():
        is_styled = blocks[position].role is Role.HEADING
        recurs = repeats[text] >= _LABEL_REPEATS and (text.endswith(":") or not is_styled)
        if not (recurs or _LABEL.fullmatch(text)):
            levels[position] = blocks[position].level if is_styled else _BOLD_LINE_LEVEL
    return levels


def _may_head(block: Block) -> bool:
    return block.page is None and looks_like_heading(block.text)


def _paragraph_text(block: Block, typed_lists: bool) -> str:
    text = block.marked if block.page else block.marked.replace(PAGE_TURN, " ")
    if typed_lists and (bullet := BULLET.match(text)):
        text = text[bullet.end() :]
    is_label = block.is_bold and (block.text.rstrip().endswith(":") or _LABEL.fullmatch(block.text.strip()))
    return one_line(unbolded(text) if is_label else text)


def _without_end_matter(paragraphs: list[Paragraph]) -> tuple[list[Paragraph], list[str]]:
    """The other paragraphs, and the headings that were left out."""
    kept: list[Paragraph] = []
    left_out = []
    found = {
        headings: next(filter(None, map(_END_MATTER.fullmatch, headings)), None)
        for headings in {paragraph.headings for paragraph in paragraphs}
    }
    for heading, run in groupby(paragraphs, lambda p: (match := found[p.headings]) and match[0]):
        section = list(run)
        match = found[section[0].headings]
        if match and not (match["ambiguous"] and _teaches(section)):
            left_out.append(f"“{heading}”")
        else:
            kept += section
    return kept, list(dict.fromkeys(left_out))


def _teaches(section: list[Paragraph]) -> bool:
    """Whether a section is prose that seldom cites or thanks anyone."""
    texts = [unbolded(paragraph.text) for paragraph in section]
    words = sum(len(text.split()) for text in texts)
    prose = sum(len(text.split()) for text in texts if SENTENCE_END.search(text) or len(text.split()) > 7)
    return 2 * prose > words > _WORDS_PER_CITATION * sum(len(_CITING.findall(text)) for text in texts)


def _notes(paragraphs: list[Paragraph], left_out: list[str]) -> Iterator[str]:
    gaps = Counter(kind for p in paragraphs if "[" in p.text for kind in GAP.findall(p.text))
    if gaps:
        lost = listed(counted(number, kind) for kind, number in gaps.most_common())
        yield f"{lost} could not be put into text. Each place is marked, and its sentence is never quoted."
    if left_out:
        yield f"Left out as end matter: {listed(left_out)}."
