"""QTI 2 and 3: one `assessmentItem` to a file, whose body is HTML with interactions in it."""

import html
import re
from copy import deepcopy

from lxml import etree

from eduanalytics.readers.problems.formats.xml import Element, inner_markup, is_positive, replace_with_text
from eduanalytics.readers.problems.items import (
    GAP,
    Item,
    Option,
    explained,
    from_html,
    joined,
    with_options,
    with_order,
    with_pairs,
)
from eduanalytics.text.blocks import IMAGE

_FEEDBACK = ("feedbackInline", "feedbackBlock", "modalFeedback")
_CHOICES = ("simpleChoice", "simpleAssociableChoice", "inlineChoice", "gapText", "hottext")


def item(root: Element) -> Item | None:
    """The problem, or None if nothing is asked. The tree is used up."""
    _use_names_of_version_2(root)
    body = root.find("itemBody")
    if body is None:
        return None
    feedback = _take_feedback(root)
    _as_html(body)
    interactions = [element for element in body.iter() if element.tag.endswith("Interaction")]
    if not interactions:
        return None
    declared = {response.get("identifier"): _right(response) for response in root.iter("responseDeclaration")}
    keys = [_take(asked, declared.get(asked.get("responseIdentifier"), [])) for asked in interactions]
    found = Item(_text(body), joined(*keys), root.get("title", "").strip())
    return explained(found, *feedback)


def _use_names_of_version_2(root: Element) -> None:
    """QTI 3 writes qti-item-body for itemBody."""

    def camel_case(name: str) -> str:
        return re.sub(r"-(\w)", lambda letter: letter[1].upper(), name.removeprefix("qti-"))

    for element in root.iter():
        if element.tag.startswith("qti-"):
            element.tag = camel_case(element.tag)
            for name, value in element.items():
                element.set(camel_case(str(name)), value)


def _take_feedback(root: Element) -> list[str]:
    """Remove and return what a student does not see before answering."""
    hidden = [*root.iter(*_FEEDBACK)]
    hidden += [block for block in root.iter("rubricBlock") if "candidate" not in block.get("view", "")]
    texts = []
    for element in reversed(hidden):
        if not any(inner.tag.endswith("Interaction") for inner in element.iter()):
            _as_html(element)
            texts.append(_text(element))
            replace_with_text(element, "")
    return texts[::-1]


def _as_html(holder: Element) -> None:
    for element in list(holder.iterdescendants()):
        if element.tag == "printedVariable":
            replace_with_text(element, f"{{{element.get('identifier')}}}")
        elif element.tag == "object":
            replace_with_text(element, IMAGE)
        elif element.tag == "gap":
            replace_with_text(element, GAP)
        elif element.tag == "prompt":
            element.tag = "div"


def _right(declaration: Element) -> list[str]:
    stated = [(value.text or "").strip() for value in declaration.iterfind("correctResponse/value")]
    mapped = declaration.iterfind("mapping/mapEntry")
    return stated or [entry.get("mapKey", "") for entry in mapped if is_positive(entry.get("mappedValue"))]


def _take(interaction: Element, right: list[str]) -> str:
    """Turn an interaction into the HTML that a paper would print, and return its key."""
    kind, elements = interaction.tag, list(interaction.iter(*_CHOICES))
    choices = {choice.get("identifier", ""): _text(choice) for choice in elements}
    named = [" ".join(filter(None, map(choices.get, value.split()))) or value for value in right]
    if kind in ("textEntryInteraction", "inlineChoiceInteraction"):
        replace_with_text(interaction, f"{GAP} ({' / '.join(choices.values())})" if choices else GAP)
        return " or ".join(named)
    if kind == "hottextInteraction":
        interaction.tag = "div"
        etree.strip_tags(interaction, "hottext")
        return "; ".join(named)
    options = [Option(text, identifier in right) for identifier, text in choices.items()]
    if kind == "orderInteraction" and right:
        shown = with_order("", named)
    elif kind == "matchInteraction" and right:
        pairs = [[choices.get(side, side) for side in value.split()] or [""] for value in right]
        spare = set(choices.values()) - {pair[0] for pair in pairs}
        shown = with_pairs("", [(pair[0], pair[-1]) for pair in pairs], spare)
    else:
        shown = with_options("", options)
    for choice in elements:
        replace_with_text(choice, "")
    interaction.tag = "div"
    etree.SubElement(interaction, "pre").text = html.unescape(shown.text)
    return shown.answer or "; ".join(named)


def _text(holder: Element) -> str:
    """What is left of QTI's own elements only holds text, and line breaks are only the XML's layout."""
    shown = deepcopy(holder)
    for element in shown.iter():
        if not element.tag.islower():
            element.tag = "div" if element.tag.endswith("Block") else "span"
    return from_html(f"<div>{inner_markup(shown)}</div>")
