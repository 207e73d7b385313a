"""Word documents (.docx), as they read with tracked changes accepted."""

import re
from io import BytesIO
from typing import Any

import docx
from docx.exceptions import PythonDocxError
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml

from eduanalytics.readers.documents.content import Content
from eduanalytics.readers.documents.office import COMPATIBILITY, MATH, OFF, WORD, Element, equation, opening
from eduanalytics.readers.documents.word_styles import (
    NO_STYLE,
    Numbering,
    Style,
    read_styles,
    run_settings,
    value,
)
from eduanalytics.readers.files import File
from eduanalytics.summaries.documents import check_words
from eduanalytics.text import blocks
from eduanalytics.text.blocks import BASELINE, BOLD, LOWERED, RAISED, UNBOLD, Block, Role
from eduanalytics.text.symbol_fonts import in_unicode, is_symbol_font

# Word stores its built-in styles under these names in every language.
_HEADING_STYLE = re.compile(r"heading (\d)")
_STYLE_ROLES = {
    ("toc", "table of figures"): Role.FURNITURE,
    ("caption", "image caption", "table caption"): Role.CAPTION,
    ("bibliography", "endnote bibliography"): Role.NOTE,
    ("source code", "html preformatted", "code"): Role.CODE,
}
_LONGEST_HEADING = 30
_PARAGRAPH, _RUN, _TEXT, _RUN_PROPERTIES = (WORD + name for name in ("p", "r", "t", "rPr"))
_UNSEEN = frozenset(
    {f"{COMPATIBILITY}Fallback", *(WORD + name for name in ("del", "moveFrom", "pPr", "sdtPr"))}
)
_EQUATIONS = (f"{MATH}oMath", f"{MATH}oMathPara")
_CHARACTERS = {
    WORD + name: sign for name, sign in {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n"}.items()
}
_CHARACTERS[f"{WORD}noBreakHyphen"] = "-"
_DRAWINGS = (f"{WORD}drawing", f"{WORD}pict", f"{WORD}object", f"{COMPATIBILITY}AlternateContent")
_NOTE_PARTS = {"footnote": RELATIONSHIP_TYPE.FOOTNOTES, "endnote": RELATIONSHIP_TYPE.ENDNOTES}
_SCRIPTS = {"superscript": RAISED, "subscript": LOWERED}
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL (\d{2,3}) .*?\\f "([^"]+)"', re.I)


def read_word(file: File) -> Content:
    """The body with its tables and text boxes, and then its footnotes."""
    with opening(file, PythonDocxError):
        document = docx.Document(BytesIO(file.content))
        numbering = Numbering(_related(document, RELATIONSHIP_TYPE.NUMBERING))
        reader = _Reader(file.name, read_styles(document.styles.element), numbering)
        notes = {
            (kind, note.get(f"{WORD}id")): note
            for kind, relationship in _NOTE_PARTS.items()
            if (part := _related(document, relationship)) is not None
            for note in part
        }
    reader.add(document.element)
    for number, reference in enumerate(list(reader.references), start=1):
        first = len(reader.blocks)
        if reference in notes:
            reader.add(notes[reference])
        for position, block in enumerate(reader.blocks[first:]):
            block.role, block.label = Role.NOTE, block.label if position else f"[^{number}]"
    return Content(reader.blocks)


def _related(document: Any, relationship: str) -> Element | None:
    try:
        part = document.part.part_related_by(relationship)
    except KeyError:
        return None
    return part.element if hasattr(part, "element") else parse_xml(part.blob)


class _Reader:
    def __init__(self, name: str, styles: dict[str | None, Style], numbering: Numbering) -> None:
        self.blocks: list[Block] = []
        self.references: list[tuple[str, str | None]] = []
        self._name, self._styles, self._numbering = name, styles, numbering
        self._words = self._rows = 0
        self._floating: list[Element] = []
        self._carried = ""

    def add(self, container: Element, cell: tuple[int, int] | None = None) -> None:
        for child in container:
            tag = child.tag
            if tag == _PARAGRAPH:
                self._add_paragraph(child, cell)
            elif tag == f"{WORD}tr":
                self._add_row(child)
            elif tag in _EQUATIONS:
                self.blocks.append(Block(equation(child), cell=cell))
            elif tag == f"{WORD}altChunk":
                self.blocks.append(Block(blocks.OBJECT, cell=cell))
            elif tag not in _UNSEEN:
                self.add(child, cell)

    def _add_row(self, row: Element) -> None:
        if value(row, "trPr", "del") is None:
            self._rows = number = self._rows + 1
            cells = (child for child in row if child.tag in (f"{WORD}tc", f"{WORD}sdt"))
            for column, cell in enumerate(cells):
                self.add(cell, (number, column))

    def _add_paragraph(self, paragraph: Element, cell: tuple[int, int] | None) -> None:
        if not len(paragraph) and not self._carried:
            return
        properties = paragraph[0] if len(paragraph) and paragraph[0].tag == f"{WORD}pPr" else None
        style = self._styles.get(value(properties, "pStyle"), NO_STYLE)
        text, self._carried = self._carried + self._inline(paragraph), ""
        if (
            _runs_on(properties)
            and (following := paragraph.getnext()) is not None
            and following.tag == _PARAGRAPH
        ):
            self._carried = text
            return
        text = blocks.merged(text).replace("\xa0", " ").rstrip().lstrip("\n")
        floating, self._floating = self._floating, []
        filled = bool(blocks.unbolded(text).strip())
        if filled or value(properties, "rPr", "del") is None:
            label, depth = self._numbering.next_item(
                value(properties, "numPr", "numId") or style.list_id,
                value(properties, "numPr", "ilvl") or style.list_level,
            )
            if filled or label not in ("", "•"):
                role, level = _role(style, text)
                self.blocks.append(Block(text, role, level, label, depth, cell))
                self._words += text.count(" ") + 1
                check_words(self._words, self._name)
        for drawing in floating:
            if boxes := _text_boxes(drawing):
                for box in boxes:
                    self.add(box, cell)
            else:
                self.blocks.append(Block(_picture(drawing), cell=cell))

    def _inline(self, container: Element) -> str:
        pieces = []
        for child in container:
            tag = child.tag
            if tag == _RUN:
                pieces.append(self._run(child))
            elif tag in _EQUATIONS:
                pieces.append(blocks.inline_formula(equation(child)))
            elif tag not in _UNSEEN:
                pieces.append(self._inline(child) or _field(child.get(f"{WORD}instr", "")))
        return "".join(pieces)

    def _run(self, run: Element) -> str:
        text, settings = "", None
        for child in run:
            tag = child.tag
            if tag == _TEXT:
                font = settings and settings.get("rFonts")
                typed = child.text or ""
                text += in_unicode(typed, font) if font and is_symbol_font(font) else typed
            elif tag == _RUN_PROPERTIES:
                settings = run_settings(child)
                if "rStyle" in settings:
                    settings = self._styles.get(settings["rStyle"], NO_STYLE).run | settings
                if any(settings.get(name, "0") not in OFF for name in ("vanish", "strike", "dstrike")):
                    return ""
            else:
                text += _CHARACTERS.get(tag) or self._special(child)
        if not settings or not text:
            return text
        if (opening := _SCRIPTS.get(settings.get("vertAlign", ""))) and text.strip():
            text = opening + text + BASELINE
        return BOLD + text + UNBOLD if settings.get("b", "0") not in OFF else text

    def _special(self, element: Element) -> str:
        name = str(element.tag).removeprefix(WORD)
        if name == "sym":
            code, font = element.get(f"{WORD}char", ""), element.get(f"{WORD}font", "")
            if not re.fullmatch("(?![dD][89a-fA-F]..)[0-9a-fA-F]{2,4}", code):
                return blocks.SYMBOL
            return in_unicode(chr(int(code, 16)), font) if is_symbol_font(font) else chr(int(code, 16))
        if name == "instrText":
            return _field(element.text or "")
        if name.removesuffix("Reference") in _NOTE_PARTS:
            self.references.append((name.removesuffix("Reference"), element.get(f"{WORD}id")))
            return f"[^{len(self.references)}]"
        if name == "ruby":
            return "".join(map(self._inline, element.iterfind(f"{WORD}rubyBase")))
        if element.tag not in _DRAWINGS:
            return ""
        if element.find(".//{*}anchor") is not None or _text_boxes(element):
            self._floating.append(element)
            return ""
        return _picture(element)


def _runs_on(properties: Element | None) -> bool:
    """Whether a paragraph is a dropped capital, or its end has been deleted."""
    if properties is None:
        return False
    frame = properties.find(f"{WORD}framePr")
    is_capital = frame is not None and frame.get(f"{WORD}dropCap", "none") != "none"
    return is_capital or value(properties, "rPr", "del") is not None


def _role(style: Style, text: str) -> tuple[Role, int]:
    if not style.names:
        return Role.TEXT, 0
    if role := next((role for names, role in _STYLE_ROLES.items() if style.names.startswith(names)), None):
        return role, 0
    if style.names.startswith("title"):
        return Role.HEADING, 1
    named = _HEADING_STYLE.search(style.names)
    level = int(named[1]) if named else "012345678".find(style.outline_level or "9") + 1
    return (Role.HEADING, level + 1) if level and len(text.split()) <= _LONGEST_HEADING else (Role.TEXT, 0)


def _field(instruction: str) -> str:
    """The fields that draw something, and store no text for it."""
    if symbol := _SYMBOL_FIELD.match(instruction):
        return (
            in_unicode(chr(int(symbol[1])), symbol[2]) if is_symbol_font(symbol[2]) else chr(int(symbol[1]))
        )
    return blocks.FORMULA if instruction.upper().split()[:1] == ["EQ"] else ""


def _text_boxes(drawing: Element) -> list[Element]:
    """Without the copies that are kept for older programs, or the boxes inside a box."""
    shown = drawing[0] if drawing.tag == f"{COMPATIBILITY}AlternateContent" and len(drawing) else drawing
    outer = next(drawing.iterancestors(f"{WORD}txbxContent"), None)
    return [
        box for box in shown.iter(f"{WORD}txbxContent") if next(box.iterancestors(box.tag), None) is outer
    ]


def _picture(drawing: Element) -> str:
    if (embedded := drawing.find(".//{*}OLEObject")) is not None:
        return blocks.FORMULA if "equation" in embedded.get("ProgID", "").lower() else blocks.OBJECT
    properties = drawing.find(".//{*}docPr")
    if properties is None and drawing.find(".//{*}imagedata") is None:
        return ""  # a rule across the page
    return blocks.image("" if properties is None else properties.get("descr", ""))
