"""XML as a tree, with no entity expanded and nothing fetched."""

import html
import re

from lxml import etree

from eduanalytics.errors import InputError

Element = etree._Element

_PROLOGUE = re.compile(r"(?:\s|<\?[^>]*+>|<!--.*?-->|<!DOCTYPE[^>\[]*+(?:\[.*?\]\s*)?>)*+", re.DOTALL)
_ROOT = re.compile(r"<(?:[\w.-]+:)?([\w.-]+)[\s/>]")


def root_name(text: str) -> str:
    """The name of a text's outermost element, or "".

    >>> root_name('<?xml version="1.0"?><!-- week 1 --><quiz>'), root_name("Is x <y?")
    ('quiz', '')
    """
    prologue = _PROLOGUE.match(text, 0, 100_000)
    root = _ROOT.match(text, prologue.end() if prologue else 0)
    return root[1] if root else ""


def parse(text: str) -> Element:
    """The tree, with its elements named without their namespaces.

    Raises:
        InputError: It is not well formed, or is past the limit.
    """
    # Moodle writes a whole image into one element, which takes `huge_tree`.
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        place = f"line {error.lineno}"
        raise InputError("The XML is damaged or cut short.", "Export it again.", place=place) from None
    for entity in list(root.iter(etree.Entity)):
        replace_with_text(entity, html.unescape(entity.text or ""))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    etree.cleanup_namespaces(root)
    return root


def inner_markup(element: Element) -> str:
    """What an element holds, as HTML."""
    children = (etree.tostring(child, encoding="unicode", method="html") for child in element)
    return html.escape(element.text or "", quote=False) + "".join(children)


def replace_with_text(element: Element, text: str) -> None:
    parent, before = element.getparent(), element.getprevious()
    if parent is None:
        return
    text += element.tail or ""
    if before is None:
        parent.text = (parent.text or "") + text
    else:
        before.tail = (before.tail or "") + text
    parent.remove(element)


def is_positive(number: str | None) -> bool:
    """Whether a weight or a score earns anything."""
    return bool(re.fullmatch(r"\s*\+?0*[.,]?0*[1-9][\d.,]*\s*", number or ""))
