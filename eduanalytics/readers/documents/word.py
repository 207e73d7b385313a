"""Word documents (.docx)."""

import re
import zlib
from io import BytesIO
from itertools import groupby
from typing import Any
from zipfile import BadZipFile

import docx
from docx.opc.exceptions import OpcError
from docx.oxml.ns import qn
from lxml.etree import XMLSyntaxError

from eduanalytics.errors import InputError
from eduanalytics.readers.documents.outline import BOLD, UNBOLD, Outline, is_bold_heading, raised

# Word stores its built-in styles under these names in every language.
_HEADING_STYLE = re.compile(r"heading (\d)")
_SKIPPED_STYLE = re.compile(r"toc|caption|bibliography|source code|table of figures")
_BOLD_LINE_LEVEL = 11
_PARAGRAPH, _RUN = qn("w:p"), qn("w:r")
_OLD_COPY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"


def add_word(outline: Outline, content: bytes) -> None:
    """Add the body, with its tables and text boxes, as it reads with tracked changes accepted."""
    try:
        document = docx.Document(BytesIO(content))
        styles = {style.style_id: _lineage(style) for style in document.styles}
    except (BadZipFile, KeyError, ValueError, OpcError, XMLSyntaxError, zlib.error, EOFError) as error:
        raise InputError(
            "This file is damaged, or is not a Word document.",
            "Open it and save it again as Word (.docx) or PDF.",
            file=outline.name,
        ) from error
    for paragraph in document.element.iter(_PARAGRAPH):
        style = styles.get(paragraph.style, "")
        if _SKIPPED_STYLE.match(style) or next(paragraph.iterancestors(_OLD_COPY), None) is not None:
            continue
        text = _marked_text(paragraph, styles)
        if style.startswith("title"):
            outline.heading(text, 1)
        elif (heading := _HEADING_STYLE.search(style)) and len(text.split()) <= 30:
            outline.heading(text, int(heading[1]) + 1)
        elif is_bold_heading(text):
            outline.heading(text, _BOLD_LINE_LEVEL)
        else:
            outline.paragraph(text)


def _lineage(style: Any) -> str:
    """A style's name and that of the style it is based on."""
    base = getattr(style, "base_style", None)
    return f"{style.name} < {base.name if base is not None else ''}".lower()


def _marked_text(paragraph: Any, styles: dict[str, str]) -> str:
    runs = [run for run in paragraph.iter(_RUN) if _is_shown(run, paragraph)]
    text = ""
    for is_bold, alike in groupby(runs, lambda run: _is_bold(run, styles)):
        text += BOLD * is_bold
        for run in alike:
            text += raised(run.text, text) if run.rPr is not None and run.rPr.superscript else run.text
        text += UNBOLD * is_bold
    return text


def _is_shown(run: Any, paragraph: Any) -> bool:
    hidden = run.rPr is not None and run.rPr.vanish is not None and run.rPr.vanish.val
    return not hidden and next(run.iterancestors(_PARAGRAPH, qn("w:del"), qn("w:moveFrom"))) is paragraph


def _is_bold(run: Any, styles: dict[str, str]) -> bool:
    if run.rPr is None:
        return False
    return run.rPr.b.val if run.rPr.b is not None else "strong" in styles.get(run.style, "")
