"""A problem as HTML that needs no script or font: its prose as text, and its formulas as MathML."""

import html
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from eduanalytics.topics import pieces

# Any other attribute could link, or paint over the page.
_ATTRIBUTES = {
    "accent",
    "columnalign",
    "fence",
    "form",
    "linethickness",
    "mathvariant",
    "notation",
    "stretchy",
}
_LONGEST_FORMULA = 2_000


def problem_html(text: str) -> Markup:
    r"""Safe to put in a page as it is.

    >>> print(problem_html(r"<p>Is a &lt; $$x^2$$?</p>"))
    Is a &lt; <math><mrow><msup><mi>x</mi><mn>2</mn></msup></mrow></math>?
    """
    return Markup().join(formula_html(piece.text) if piece.is_maths else piece.text for piece in pieces(text))


def formula_html(latex: str) -> Markup:
    """A formula that cannot be typeset is shown as written."""
    if len(latex) > _LONGEST_FORMULA:
        return escape(latex)
    try:
        root = convert_to_element(latex)
    except Exception:  # The converter's errors have no class in common.
        return escape(latex)
    for element in root.iter():
        element.attrib = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
        element.text = element.text and html.unescape(element.text)
    return Markup(ElementTree.tostring(root, "unicode", short_empty_elements=False))
