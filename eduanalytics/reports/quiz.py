"""A quiz as Moodle XML and as a QTI 1.2 package for Canvas. Each question is worth one point.

A problem with options and a key is multiple choice, and one whose answer is a number is numerical.
Any other is marked by hand, with its answer beside it.
"""

import hashlib
import html
import re

from lxml import etree
from lxml.builder import E, ElementMaker

from eduanalytics.reports.tables import zip_file
from eduanalytics.study.quiz import Quiz, QuizQuestion
from eduanalytics.topics import pieces

_QTI = ElementMaker(namespace=(_NAME := "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"), nsmap={None: _NAME})
_PACKAGE = ElementMaker(namespace=(_NAME := "http://www.imsglobal.org/xsd/imscp_v1p1"), nsmap={None: _NAME})
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_RESPONSE = "response1"


def quiz_moodle(quiz: Quiz) -> bytes:
    """For the question bank. Questions are named in order, and tagged with their skills."""
    questions = [_moodle_question(name, question) for name, question in _named(quiz)]
    return _xml(E.quiz(*questions))


def quiz_qti(quiz: Quiz) -> bytes:
    """A zip for Canvas's Import Course Content, which makes it a quiz."""
    # Canvas overwrites an earlier import that has the same identifiers.
    ident = "quiz" + hashlib.sha256(ascii(quiz).encode()).hexdigest()[:16]
    items = [_qti_item(f"{ident}_{n}", *named) for n, named in enumerate(_named(quiz), 1)]
    section = _QTI.section(*items, ident="root_section")
    assessment = _QTI.questestinterop(_QTI.assessment(section, ident=ident, title=xml_safe(quiz.title)))
    file = f"{ident}.xml"
    resource = _PACKAGE.resource(_PACKAGE.file(href=file), identifier=ident, type="imsqti_xmlv1p2", href=file)
    manifest = _PACKAGE.manifest(
        _PACKAGE.organizations(), _PACKAGE.resources(resource), identifier=f"{ident}_package"
    )
    return zip_file([("imsmanifest", "xml", _xml(manifest)), (ident, "xml", _xml(assessment))])


def xml_safe(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def _named(quiz: Quiz) -> list[tuple[str, QuizQuestion]]:
    return [(f"{xml_safe(quiz.title)} {n:02}", question) for n, question in enumerate(quiz.questions, 1)]


def _moodle_question(name: str, question: QuizQuestion) -> etree._Element:
    def rich(tag: str, text: str, **attributes: str) -> etree._Element:
        return E(tag, E.text(_html(text)), format="html", **attributes)

    stem, answer = question.text, question.answer.strip()
    if choices := question.choices:
        kind, stem, share = "multichoice", choices.stem, 100 / len(choices.right)
        is_single = len(choices.right) == 1
        # Where several are right, ticking them all must not earn the point.
        shares = [
            share if n in choices.right else 0 if is_single else -share for n in range(len(choices.options))
        ]
        parts = [
            rich("generalfeedback", choices.remarks),
            E.single(str(is_single).lower()),
            E.shuffleanswers("false"),
            E.answernumbering("ABCD"),
            *(
                rich("answer", text, fraction=f"{own:.7g}")
                for text, own in zip(choices.options, shares, strict=True)
            ),
        ]
    elif number := question.number:
        key = E.answer(E.text(f"{number.value:f}"), E.tolerance(f"{number.tolerance:f}"), fraction="100")
        kind, parts = "numerical", [key]
    else:
        kind, parts = (
            "essay",
            [E.responseformat("editor"), E.responsefieldlines("10"), rich("graderinfo", answer)],
        )
    tags = E.tags(*(E.tag(E.text(xml_safe(skill))) for skill in question.skills))
    return E.question(
        E.name(E.text(name)), rich("questiontext", stem), E.defaultgrade("1"), *parts, tags, type=kind
    )


def _qti_item(ident: str, name: str, question: QuizQuestion) -> etree._Element:
    def material(text: str) -> etree._Element:
        return _QTI.material(_QTI.mattext(_html(text), texttype="text/html"))

    def equals(value: str) -> etree._Element:
        return _QTI.varequal(value, respident=_RESPONSE)

    stem, remarks, key = question.text, question.answer.strip(), None
    if choices := question.choices:
        stem, remarks, is_single = choices.stem, choices.remarks, len(choices.right) == 1
        kind = "multiple_choice_question" if is_single else "multiple_answers_question"
        ids = [str(1001 + n) for n in range(len(choices.options))]
        labels = (
            _QTI.response_label(material(text), ident=own)
            for own, text in zip(ids, choices.options, strict=True)
        )
        response = _QTI.response_lid(
            _QTI.render_choice(*labels), ident=_RESPONSE, rcardinality="Single" if is_single else "Multiple"
        )
        tests = (equals(own) if n in choices.right else _QTI("not", equals(own)) for n, own in enumerate(ids))
        key = equals(ids[choices.right[0]]) if is_single else _QTI("and", *tests)
    else:
        kind, blank = "essay_question", _QTI.render_fib(_QTI.response_label(ident="answer1"))
        if number := question.number:
            kind, key, remarks = "numerical_question", equals(f"{number.value:f}"), ""
            if number.tolerance:
                least = _QTI.vargte(f"{number.value - number.tolerance:f}", respident=_RESPONSE)
                most = _QTI.varlte(f"{number.value + number.tolerance:f}", respident=_RESPONSE)
                key = _QTI("or", key, _QTI("and", least, most))
            blank.set("fibtype", "Decimal")
        response = _QTI.response_str(blank, ident=_RESPONSE, rcardinality="Single")

    conditions = []
    if remarks or key is None:
        shown = [_QTI.displayfeedback(feedbacktype="Response", linkrefid="general_fb")] if remarks else []
        conditions.append(_QTI.respcondition(_QTI.conditionvar(_QTI.other()), *shown, {"continue": "Yes"}))
    if key is not None:
        score = _QTI.setvar("100", action="Set", varname="SCORE")
        conditions.append(_QTI.respcondition(_QTI.conditionvar(key), score, {"continue": "No"}))
    fields = [("question_type", kind), ("points_possible", "1"), ("qmd_topic", "; ".join(question.skills))]
    entries = (
        _QTI.qtimetadatafield(_QTI.fieldlabel(label), _QTI.fieldentry(xml_safe(text)))
        for label, text in fields
    )
    outcomes = _QTI.outcomes(_QTI.decvar(maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal"))
    return _QTI.item(
        _QTI.itemmetadata(_QTI.qtimetadata(*entries)),
        _QTI.presentation(material(stem), response),
        _QTI.resprocessing(outcomes, *conditions),
        *([_QTI.itemfeedback(_QTI.flow_mat(material(remarks)), ident="general_fb")] if remarks else []),
        ident=ident,
        title=name,
    )


def _html(text: str) -> str:
    """A problem's prose as text, and its formulas between the signs that both systems typeset."""
    shown = "".join(rf"\({piece.text}\)" if piece.is_maths else piece.text for piece in pieces(text))
    lines = html.escape(xml_safe(shown.strip()), quote=False).replace("\n", "<br>")
    return f"<p>{lines}</p>" if lines else ""


def _xml(root: etree._Element) -> bytes:
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)
