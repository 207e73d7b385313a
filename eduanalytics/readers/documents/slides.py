"""PowerPoint presentations (.pptx). A slide is a page, and its title a heading."""

import re
from collections.abc import Iterator
from io import BytesIO
from itertools import count
from typing import Any

import pptx
from pptx.exc import PythonPptxError
from pptx.oxml import parse_xml

from eduanalytics.readers.documents.content import Content
from eduanalytics.readers.documents.office import COMPATIBILITY, MATH, OFF, Element, equation, opening
from eduanalytics.readers.files import File
from eduanalytics.summaries.documents import check_words
from eduanalytics.text import blocks
from eduanalytics.text.blocks import BASELINE, BOLD, LOWERED, RAISED, UNBOLD, Block, Role
from eduanalytics.text.phrasing import counted
from eduanalytics.text.symbol_fonts import in_unicode, is_symbol_font

_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_SLIDE = "{http://schemas.openxmlformats.org/presentationml/2006/main}"
_DIAGRAM_DATA = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}dm"
_TITLE_LEVELS = {"ctrTitle": 1, "title": 2}
_FURNITURE = ("ftr", "hdr", "dt", "sldNum")
_NUMERALS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_PUNCTUATION = {"ParenBoth": "({})", "ParenR": "{})", "Plain": "{}"}
_PRIVATE_USE = re.compile("[\uf020-\uf0ff]")


def read_slides(file: File) -> Content:
    """Each slide's title, then its other text: only what students see, since handouts quote it."""
    found: list[Block] = []
    hidden = spoken = words = 0
    rows = count(1)
    with opening(file, PythonPptxError):
        for number, slide in enumerate(pptx.Presentation(BytesIO(file.content)).slides, start=1):
            if slide.element.get("show") in OFF:
                hidden += 1
                continue
            shown = sorted(
                _shapes(slide.shapes.element, slide, rows), key=lambda b: b.role is not Role.HEADING
            )
            spoken += _has_speaker_notes(slide)
            for block in shown:
                block.page = number
                words += block.marked.count(" ") + 1
            check_words(words, file.name)
            found += shown
    remarks = (
        hidden and f"Left out: {counted(hidden, 'hidden slide')}.",
        spoken and f"Left out: the speaker notes of {counted(spoken, 'slide')}.",
    )
    return Content(found, notes=tuple(remark for remark in remarks if remark))


def _has_speaker_notes(slide: Any) -> bool:
    placeholder = slide.notes_slide.notes_placeholder if slide.has_notes_slide else None
    return placeholder is not None and any(_paragraphs(placeholder.element))


def _shapes(group: Element, slide: Any, rows: Iterator[int]) -> Iterator[Block]:
    # python-pptx passes over a shape that holds an equation, so the tree is walked here.
    for shape in group:
        name = str(shape.tag).removeprefix(_SLIDE)
        if name == "grpSp":
            yield from _shapes(shape, slide, rows)
        elif name == f"{COMPATIBILITY}AlternateContent" and len(shape):
            yield from _shapes(shape[0], slide, rows)
        elif name == "sp":
            yield from _text_shape(shape)
        elif name in ("pic", "graphicFrame"):
            yield from _frame(shape, slide, rows)


def _text_shape(shape: Element) -> Iterator[Block]:
    placeholder = shape.find(f"{_SLIDE}nvSpPr/{_SLIDE}nvPr/{_SLIDE}ph")
    kind = "" if placeholder is None else placeholder.get("type", "body")
    paragraphs = list(_paragraphs(shape, bulleted=kind in ("body", "obj")))
    if kind in _TITLE_LEVELS and paragraphs:
        yield Block(" ".join(block.marked for block in paragraphs), Role.HEADING, _TITLE_LEVELS[kind])
        return
    for block in paragraphs:
        block.role = Role.FURNITURE if kind in _FURNITURE else Role.TEXT
        yield block


def _frame(shape: Element, slide: Any, rows: Iterator[int]) -> Iterator[Block]:
    if (table := shape.find(f".//{_DRAWING}tbl")) is not None:
        for row, number in zip(table.iterfind(f"{_DRAWING}tr"), rows, strict=False):
            for column, cell in enumerate(row.iterfind(f"{_DRAWING}tc")):
                for block in _paragraphs(cell):
                    block.cell = number, column
                    yield block
    elif (diagram := shape.find(".//{*}relIds")) is not None:
        yield from _paragraphs(parse_xml(slide.part.related_part(diagram.get(_DIAGRAM_DATA)).blob))
    elif (embedded := shape.find(f".//{_SLIDE}oleObj")) is not None:
        yield Block(blocks.FORMULA if "equation" in embedded.get("progId", "").lower() else blocks.OBJECT)
    else:
        properties = shape.find(f".//{_SLIDE}cNvPr")
        yield Block(blocks.image("" if properties is None else properties.get("descr", "")))


def _paragraphs(shape: Element, bulleted: bool = False) -> Iterator[Block]:
    counts: dict[int, int] = {}
    for paragraph in shape.iter(f"{_DRAWING}p"):
        text = blocks.merged("".join(map(_run, paragraph))).replace("\xa0", " ").rstrip().lstrip("\n")
        if not blocks.unbolded(text).strip():
            continue
        properties = paragraph.find(f"{_DRAWING}pPr")
        settings = (
            {} if properties is None else {str(one.tag).removeprefix(_DRAWING): one for one in properties}
        )
        depth = "012345678".find("0" if properties is None else properties.get("lvl", "0")) + 1
        numbered = settings.get("buAutoNum")
        counts = {at: n for at, n in counts.items() if at < depth or (at == depth and numbered is not None)}
        if numbered is not None:
            counts[depth] = counts.get(depth, int(numbered.get("startAt", "1")) - 1) + 1
            label = _label(counts[depth], numbered.get("type", ""))
        else:
            label = "•" if "buChar" in settings or (bulleted and "buNone" not in settings) else ""
        yield Block(text, label=label, depth=depth if label else 0)


def _label(number: int, scheme: str) -> str:
    pattern = next((pattern for name, pattern in _PUNCTUATION.items() if scheme.endswith(name)), "{}.")
    return pattern.format(blocks.numeral(number, _NUMERALS.get(scheme[:7], "1")))


def _run(run: Element) -> str:
    if run.tag == f"{_DRAWING}br":
        return "\n"
    if run.tag not in (f"{_DRAWING}r", f"{_DRAWING}fld"):
        return blocks.inline_formula("; ".join(map(equation, run.iter(f"{MATH}oMath"))))
    text, properties = run.findtext(f"{_DRAWING}t") or "", run.find(f"{_DRAWING}rPr")
    if properties is None or not text:
        return text
    if properties.get("strike", "noStrike") != "noStrike":
        return ""
    fonts = {str(one.tag).removeprefix(_DRAWING): one.get("typeface", "") for one in properties}
    if is_symbol_font(fonts.get("latin", "")):
        text = in_unicode(text, fonts["latin"])
    elif "sym" in fonts:
        text = _PRIVATE_USE.sub(lambda found: in_unicode(found[0], fonts["sym"]), text)
    if (baseline := properties.get("baseline", "").rstrip("0%")) and text.strip():
        text = (LOWERED if baseline.startswith("-") else RAISED) + text + BASELINE
    return text if properties.get("b", "0") in OFF else BOLD + text + UNBOLD
