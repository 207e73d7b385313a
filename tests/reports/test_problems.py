import lxml.html
import pytest

from eduanalytics.reports.problems import problem_html


@pytest.mark.parametrize(
    "latex",
    [
        r"\href{page.html}{x}",
        r"\text{&lt;img src=x&gt;}",
        r"\style{position:fixed}{x}",
        r"\frac{",
        "{" * 900,
        r"\left(",
    ],
)
def test_a_formula_brings_no_link_style_or_tag(latex):
    root = lxml.html.fragment_fromstring(problem_html(f"Find $${latex}$$ now"), create_parent=True)
    assert root.text_content().startswith("Find ")
    assert root.text_content().endswith(" now")
    assert root.xpath("//img | //@href | //@style | //@src") == []
