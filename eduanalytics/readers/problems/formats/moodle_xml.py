"""Moodle XML: `<quiz>` around `<question>` elements, some of which only switch the category."""

import re

from eduanalytics.readers.problems.formats.cloze import without_cloze
from eduanalytics.readers.problems.formats.xml import Element, inner_markup, is_positive
from eduanalytics.readers.problems.items import (
    GAP,
    Item,
    Option,
    Parsed,
    category_skills,
    explained,
    from_html,
    joined,
    left_out_descriptions,
    literal,
    with_accepted,
    with_options,
    with_order,
    with_pairs,
)

_CHOSEN = ("multichoice", "multichoiceset", "oumultiresponse", "truefalse", "calculatedmulti")
_NO_PROBLEM = ("description", "random", "randomsamatch")
_REMARKS = ("generalfeedback", "graderinfo")
_NUMBERED_GAP = re.compile(r"\[\[(\d{1,3})\]\]")
_STACK_INPUT = re.compile(r"\[\[input:\w+\]\]")
_STACK_UNSEEN = re.compile(r"\[\[(?:validation|feedback):\w+\]\]")


def read(quiz: Element) -> Parsed:
    items, passed_over = [], 0
    category: tuple[str, ...] = ()
    for question in quiz.iterfind("question"):
        kind = question.get("type", "")
        if kind == "category":
            category = category_skills(question.findtext("category/text") or "")
        elif kind in _NO_PROBLEM:
            passed_over += 1
        else:
            item = explained(_item(question, kind), *(_text(question.find(name)) for name in _REMARKS))
            name = question.findtext("idnumber") or question.findtext("name/text") or ""
            tags = (tag.text or "" for tag in question.iterfind("tags/tag/text"))
            items.append(item._replace(id=name.strip(), skills=(*category, *tags)))
    return Parsed(items, ("Read as: Moodle XML.", *left_out_descriptions(passed_over)))


def _item(question: Element, kind: str) -> Item:
    stem = _text(question.find("questiontext"))
    answers = [_answer(answer, kind) for answer in question.iterfind("answer")]
    if kind in _CHOSEN:
        return with_options(stem, answers)
    if kind in ("cloze", "multianswer"):
        return without_cloze(stem)
    if kind == "ordering":
        return with_order(stem, [answer.text for answer in answers])
    if pairs := [(_text(pair), _text(pair.find("answer"))) for pair in question.iterfind("subquestion")]:
        return with_pairs(stem, pairs)
    if words := [_text(word) for word in question.iterchildren("selectoption", "dragbox")]:
        return _gaps(stem, words)
    if kind == "stack":
        key = (literal(answer.text or "") for answer in question.iterfind("input/tans"))
        return Item(_STACK_UNSEEN.sub("", _STACK_INPUT.sub(GAP, stem)).strip(), joined(*key))
    return explained(with_accepted(stem, answers), literal((question.findtext("answer") or "").strip()))


def _answer(answer: Element, kind: str) -> Option:
    text, tolerance = _text(answer), answer.findtext("tolerance")
    if is_positive(tolerance) and kind not in _CHOSEN:
        text += f" ± {tolerance}"
    return Option(text, is_positive(answer.get("fraction")), _text(answer.find("feedback")))


def _gaps(stem: str, words: list[str]) -> Item:
    """Each gap is written as the number of the word that belongs in it."""
    key = [words[int(number) - 1] for number in _NUMBERED_GAP.findall(stem) if 0 < int(number) <= len(words)]
    text = with_options(_NUMBERED_GAP.sub(GAP, stem), [Option(word) for word in sorted(words)]).text
    return Item(text, "; ".join(key))


def _text(holder: Element | None) -> str:
    text = None if holder is None else holder.find("text")
    if holder is None or text is None:
        return ""
    content = inner_markup(text) if len(text) else text.text or ""
    is_plain = holder.get("format") in ("plain_text", "markdown")
    return literal(content.strip()) if is_plain else from_html(content)
