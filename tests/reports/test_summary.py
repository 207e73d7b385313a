from io import BytesIO

import docx
import lxml.html
import mammoth
import pytest
from lxml import etree
from markdown_it import MarkdownIt

from eduanalytics.reports.cxl import map_cxl
from eduanalytics.reports.summary import summary_html, summary_markdown, summary_word
from eduanalytics.summaries import Document, Paragraph, knowledge_map, prepare, select

AWKWARD = "A trench, such as the Java Trench, is not <script>x</script>, *a*, `b`, &amp; or ![c](d)."
EXPECTED = ["Geo <1>", "Plates & <i>", "Source: a_b_.pdf", "# Trenches", f"{AWKWARD} (p. 4)"]


@pytest.fixture(scope="module")
def collection():
    paragraph = Paragraph(AWKWARD, ("Plates & <i>", "# Trenches"), bold=((2, 8),), page=4)
    return prepare([Document("a_b_.pdf", "Plates & <i>", (paragraph,))])


@pytest.mark.parametrize(
    ("write", "to_html"),
    [(summary_html, str), (summary_markdown, MarkdownIt().render)],
    ids=["html", "markdown"],
)
def test_text_stays_text_and_keeps_its_source(collection, write, to_html):
    page = lxml.html.document_fromstring(to_html(write("Geo <1>", select(collection), collection).decode()))
    assert [element.text_content() for element in page.body.iter("h1", "h2", "h3", "p", "li")] == EXPECTED
    assert [element.text for element in page.iter("b", "strong", "script", "img", "em", "i", "code")] == [
        "trench"
    ]


def test_word(collection):
    paragraphs = docx.Document(BytesIO(summary_word("Geo <1>", select(collection), collection))).paragraphs
    assert [paragraph.text for paragraph in paragraphs] == EXPECTED
    assert [run.text for run in paragraphs[-1].runs if run.bold] == ["trench"]


def test_word_through_another_parser(collection):
    result = mammoth.convert_to_html(BytesIO(summary_word("Geo <1>", select(collection), collection)))
    page = lxml.html.fragment_fromstring(result.value, create_parent=True)
    assert [element.text_content() for element in page] == EXPECTED
    assert [element.text for element in page.iter("strong")] == ["trench"]


def test_cxl_joins_concepts_through_a_linking_phrase(collection):
    root = etree.fromstring(map_cxl("Geo\x01", knowledge_map(collection), collection))
    assert root.tag == "{http://cmap.ihmc.us/xml/cmap/}cmap"
    items = {item.get("id"): item for item in root.iter("{*}concept", "{*}linking-phrase")}
    joins = [
        [items[join.get(end)].get("label") for end in ("from-id", "to-id")]
        for join in root.iter("{*}connection")
    ]
    assert joins == [["Java Trench", "example of"], ["example of", "Trench"]]
    assert all(item.get("short-comment").startswith(AWKWARD) for item in items.values())
    assert {place.get("id") for place in root.iter() if place.get("x")} == set(items)
