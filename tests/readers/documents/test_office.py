import pytest
from docx.oxml import parse_xml
from lxml import etree

from tests.readers.documents.making import (
    NAMESPACES,
    add_slide,
    read,
    run,
    shown,
    slides_file,
    texts,
    word_file,
    word_of,
)

HALF = "<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>"
RAISED = '<w:vertAlign w:val="superscript"/>'
PICTURE = '<w:r><w:drawing><wp:inline><wp:docPr id="1" name="a"/></wp:inline></w:drawing></w:r>'
OLD_EQUATION = '<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>'


@pytest.mark.parametrize(
    ("paragraph", "text"),
    [
        (run("It falls by ") + HALF + run("."), "It falls by 1/2."),
        (run("5 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("m"), "5 μm"),
        (run("D", '<w:rFonts w:ascii="Symbol"/>') + run("T"), "ΔT"),
        (run("2") + run("n", RAISED) + run("+1", RAISED) + run(" leaves"), "2^(n+1) leaves"),
        (run("Not ") + run("four ", "<w:strike/>") + run("five", '<w:strike w:val="0"/>'), "Not five"),
        (f"<w:del>{run('Old')}</w:del><w:ins>{run('New')}</w:ins>", "New"),
        (run("if x:") + "<w:r><w:br/></w:r>" + run("    n += 1"), "if x:\n    n += 1"),
        (run("3") + HALF, "3 1/2"),
        (PICTURE, "[image]"),
        (OLD_EQUATION, "[formula]"),
    ],
    ids=lambda text: text[-12:],
)
def test_word_keeps_the_meaning(paragraph, text):
    assert shown("a.docx", word_of(paragraph)) == text


def test_a_dropped_capital_and_a_deleted_paragraph_end_run_on():
    capital = '<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>' + run("R")
    joined = "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>" + run("ock ")
    assert shown("a.docx", word_of(capital, joined, run("bends."))) == "Rock bends."


def test_what_cannot_be_kept_is_marked_and_noted():
    content = word_of(run("It grows by ") + OLD_EQUATION + run("."), run("Rock bends.") + PICTURE, PICTURE)
    document = read("a.docx", content)
    assert texts(document) == ["It grows by [formula].", "Rock bends."]
    assert document.notes[0].startswith("1 formula could not be put into text.")


def test_word_numbers_its_lists_as_it_shows_them():
    def level(number, numerals, pattern):
        inner = f'<w:start w:val="1"/><w:numFmt w:val="{numerals}"/><w:lvlText w:val="{pattern}"/>'
        return f'<w:lvl w:ilvl="{number}">{inner}</w:lvl>'

    def build(document):
        restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
        for tag, attribute, inner in (
            (
                "abstractNum",
                'abstractNumId="90"',
                level(0, "decimal", "Q%1.") + level(1, "lowerLetter", "%2)"),
            ),
            ("num", 'numId="90"', '<w:abstractNumId w:val="90"/>'),
            ("num", 'numId="91"', f'<w:abstractNumId w:val="90"/>{restart}'),
        ):
            document.part.numbering_part.element.append(
                parse_xml(f"<w:{tag} {NAMESPACES} w:{attribute}>{inner}</w:{tag}>")
            )
        for list_id, depth in ((90, 0), (90, 1), (90, 1), (90, 0), (90, 1), (91, 0), (91, 0)):
            numbering = document.add_paragraph("x")._p.get_or_add_pPr().get_or_add_numPr()
            numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = depth, list_id
        document.add_paragraph("By style", "List Number")
        for cell, text in zip(document.add_table(1, 2).rows[0].cells, "ab", strict=True):
            cell.text = text

    lines = ["Q1. x", "  a) x", "  b) x", "Q2. x", "  a) x", "Q7. x", "Q8. x", "1. By style", "a | b"]
    assert shown("a.docx", word_file(build)).split("\n") == lines


def test_slides_keep_their_equations_but_not_what_students_never_see():
    def build(presentation):
        slide = add_slide(presentation, "Decay", "The share left is ")
        slide.notes_slide.notes_text_frame.text = "Half is gone by then."
        shape = slide.placeholders[1].element
        shape.findall(".//{*}p")[0].append(etree.fromstring(f"<m {NAMESPACES}>{HALF}</m>"))
        # PowerPoint wraps a shape that holds an equation, with a picture of it for older versions.
        compatibility = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
        wrapper = etree.SubElement(shape.getparent(), f"{compatibility}AlternateContent")
        etree.SubElement(wrapper, f"{compatibility}Choice").append(shape)
        add_slide(presentation, "Answers", "B is right.").element.set("show", "0")

    document = read("a.pptx", slides_file(build))
    assert [(p.text, p.headings, p.page, p.aside) for p in document.paragraphs] == [
        ("The share left is 1/2", ("Decay",), 1, False),
    ]
    assert document.notes == ("Left out: 1 hidden slide.", "Left out: the speaker notes of 1 slide.")
