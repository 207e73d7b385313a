"""A quiz as a Word document, with Word's own equations and the key on a sheet of its own."""

from io import BytesIO
from string import ascii_uppercase

import docx
from docx.enum.section import WD_SECTION
from docx.shared import Cm, Pt
from docx.text.paragraph import Paragraph
from lxml import etree
from lxml.builder import ElementMaker

from eduanalytics.reports.problems import formula_html
from eduanalytics.reports.quiz import xml_safe
from eduanalytics.study.quiz import Quiz
from eduanalytics.topics import pieces

_NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/math"
_MATHS = ElementMaker(namespace=_NAMESPACE, nsmap={"m": _NAMESPACE})
_VALUE = f"{{{_NAMESPACE}}}val"
# For each MathML element: Word's, and what it calls each of the parts.
_STRUCTURES = {
    "mfrac": ("f", "num", "den"),
    "msup": ("sSup", "e", "sup"),
    "msub": ("sSub", "e", "sub"),
    "msubsup": ("sSubSup", "e", "sub", "sup"),
    "munderover": ("sSubSup", "e", "sub", "sup"),
    "munder": ("limLow", "e", "lim"),
    "mover": ("limUpp", "e", "lim"),
}
_ROOM_TO_WRITE = Pt(60)


def quiz_word(quiz: Quiz) -> bytes:
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    document.add_heading(xml_safe(quiz.title), 0)
    document.add_paragraph("Name: " + "_" * 40)
    keys = []
    for number, question in enumerate(quiz.questions, 1):
        choices = question.choices
        options = [
            f"{ascii_uppercase[n]}. {text}" for n, text in enumerate(choices.options if choices else ())
        ]
        paragraph = _write(document.add_paragraph(f"{number}. "), choices.stem if choices else question.text)
        paragraph.paragraph_format.keep_together = True
        paragraph.paragraph_format.space_after = Pt(4) if choices else _ROOM_TO_WRITE
        for option in options:
            paragraph.paragraph_format.keep_with_next = True
            paragraph = _write(document.add_paragraph(), option)
            paragraph.paragraph_format.left_indent = Cm(0.75)
            paragraph.paragraph_format.space_after = Pt(14 if option is options[-1] else 2)
        right = [*(options[n] for n in choices.right), choices.remarks] if choices else [question.answer]
        keys.append("\n".join(right).strip())
    if any(keys):
        # Printed on both sides, the next page could be the back of the last questions.
        document.add_section(WD_SECTION.ODD_PAGE)
        document.add_heading("Answer key", 1)
        for number, key in enumerate(keys, 1):
            _write(document.add_paragraph(f"{number}. "), key)
    content = BytesIO()
    document.save(content)
    return content.getvalue()


def _write(paragraph: Paragraph, text: str) -> Paragraph:
    for piece in pieces(text.strip()):
        written = xml_safe(piece.text)
        mathml = xml_safe(formula_html(written)) if piece.is_maths else ""
        if mathml.startswith("<math"):
            # python-docx has no call for an equation, but gives a run's element, which one can follow.
            paragraph.add_run().element.addnext(_MATHS.oMath(*_equation(etree.fromstring(mathml))))
        else:
            paragraph.add_run(written)
    return paragraph


def _equation(node: etree._Element) -> list[etree._Element]:
    """MathML as Office Math. What has no counterpart, such as a change of style, gives just its parts."""
    parts = [_equation(child) for child in node]
    inner = [element for part in parts for element in part]
    if (names := _STRUCTURES.get(node.tag)) and len(parts) == len(names) - 1:
        no_bar = [_MATHS.fPr(_MATHS.type({_VALUE: "noBar"}))] if node.get("linethickness") == "0" else []
        return [
            _MATHS(
                names[0], *no_bar, *(_MATHS(name, *part) for name, part in zip(names[1:], parts, strict=True))
            )
        ]
    if node.tag == "mroot" and len(parts) == 2:
        return [_MATHS.rad(_MATHS.deg(*parts[1]), _MATHS.e(*parts[0]))]
    if node.tag == "msqrt":
        return [_MATHS.rad(_MATHS.radPr(_MATHS.degHide({_VALUE: "1"})), _MATHS.deg(), _MATHS.e(*inner))]
    if holder := {"mtable": "m", "mtr": "mr", "mtd": "e"}.get(node.tag):
        return [_MATHS(holder, *inner)]
    if not node.text:
        return inner
    upright = [_MATHS.rPr(_MATHS.sty({_VALUE: "p"}))] if node.tag == "mtext" or len(node.text) > 1 else []
    return [_MATHS.r(*upright, _MATHS.t(node.text))]
