"""A formula keeps its value on one line, whichever format it was set in."""

import math
import random

import pytest
from lxml import etree

from eduanalytics.readers.documents.office import equation
from eduanalytics.text.formulas import mathml_to_text
from eduanalytics.text.tex import tex_to_text
from tests.readers.documents.making import NAMESPACES

# For each operation: its value, and its LaTeX, MathML and Office Math.
OPERATIONS = [
    (lambda a, b: a + b, "{}+{}", "<mrow>{}<mo>+</mo>{}</mrow>", "{}<m:r><m:t>+</m:t></m:r>{}"),
    (
        lambda a, b: a / b,
        r"\frac{{{}}}{{{}}}",
        "<mfrac>{}{}</mfrac>",
        "<m:f><m:num>{}</m:num><m:den>{}</m:den></m:f>",
    ),
    (math.pow, "{{{}}}^{{{}}}", "<msup>{}{}</msup>", "<m:sSup><m:e>{}</m:e><m:sup>{}</m:sup></m:sSup>"),
    (
        lambda a, b: math.pow(a, 1 / b),
        r"\sqrt[{{{1}}}]{{{0}}}",
        "<mroot>{}{}</mroot>",
        "<m:rad><m:deg>{1}</m:deg><m:e>{0}</m:e></m:rad>",
    ),
]


def invent(rng, depth):
    if depth == 0 or rng.random() < 0.2:
        number = rng.choice([0.5, 1.25, 2])
        return number, f"{number}", f"<mn>{number}</mn>", f"<m:r><m:t>{number}</m:t></m:r>"
    compute, *patterns = rng.choice(OPERATIONS)
    (a, *left), (b, *right) = invent(rng, depth - 1), invent(rng, depth - 1)
    return compute(a, b), *map(str.format, patterns, left, right)


@pytest.mark.parametrize("seed", range(60))
def test_an_invented_formula_keeps_its_value(seed):
    value, tex, mathml, office = invent(random.Random(seed), 3)
    for text in (
        tex_to_text(tex),
        mathml_to_text(etree.fromstring(f"<math>{mathml}</math>")),
        equation(etree.fromstring(f"<m:oMath {NAMESPACES}>{office}</m:oMath>")),
    ):
        python = text.replace("^", "**").replace("√", "sqrt")
        assert eval(python, {"sqrt": math.sqrt}) == pytest.approx(value), text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\frac{1}{2}mv^2", "(1/2)mv^2"),
        (r"2\frac12", "2 1/2"),
        (r"\frac{PV}{nRT}", "PV/(nRT)"),
        (r"\sum_{i=1}^{n} \alpha_i \le \bar{x}", "∑_(i=1)^n α_i ≤ x̄"),
        (r"{a \over b+c}", "a/(b+c)"),
        (r"\begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}", "(1, 0; 0, 1)"),
        (r"\sin\theta \text{ for } 30^\circ", "sin θ for 30°"),
        (r"a \not= b", "a ≠ b"),
        (r"a \unheardof b", "[formula]"),
        ("{" * 2000, "[formula]"),
    ],
    ids=lambda text: text[:20],
)
def test_latex_on_one_line(source, text):
    assert tex_to_text(source) == text
