import random

import pytest

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.readers.documents import read_document, read_documents, read_goals, read_pasted, read_places
from eduanalytics.readers.files import File
from eduanalytics.summaries import prepare
from tests.readers.documents.making import (
    add_slide,
    lines,
    outline,
    pdf,
    read,
    slides_file,
    styled,
    texts,
    word_file,
)


def lesson_in_word(document):
    document.add_heading("Faults", 0)
    document.add_heading("Kinds", 1)
    paragraph = document.add_paragraph("A ")
    paragraph.add_run("normal ").bold = paragraph.add_run("fault ").bold = True
    paragraph.add_run("drops one block.")
    paragraph.add_run("3").font.superscript = True
    paragraph.add_run(" The answer is B.").font.hidden = True
    document.add_paragraph("Figure 1. A fault", "Caption")
    document.add_heading("References", 1)
    document.add_paragraph("Reid, H. (1910). The mechanics of the earthquake.")


def lesson_in_slides(presentation):
    add_slide(presentation, "Faults", "", layout=0)
    paragraph = add_slide(presentation, "Kinds", "A ").placeholders[1].text_frame.paragraphs[0]
    for text, bold in (("normal ", True), ("fault ", True), ("drops one block.", False)):
        run = paragraph.add_run()
        run.text, run.font.bold = text, bold


LESSONS = {
    "a.pptx": slides_file(lesson_in_slides),
    "a.tex": "\\documentclass{book}\n\\begin{document}\\chapter{Faults}\\section*{Kinds}\\label{k} % draft\n"
    "A \\textbf{normal fault} drops\none block~\\cite{reid}.\\footnote{Or two.}\\end{document}",
    "a.html": """<body class="has-sidebar"><header><a href="/">Home</a></header><div class="content has-sidebar">
        <h1>Faults</h1><ul><li><a href="#a">Next page</a></li></ul>
        <h2>Kinds<span class="mw-editsection">edit</span></h2>
        <p>A <b>normal fault </b>drops <script>alert(1)</script>one block.<sup><a href="#r">3</a></sup></p>
        <p hidden>Sign in.</p><div class="cookie-bar">We use cookies.</div><pre>ls -F</pre>
        <figure><img src="x.png"><figcaption>A fault.</figcaption></figure>
        <h2>References</h2><p>Reid, H. (1910).</p></div><footer>All rights reserved.</footer>""",
    "a.md": "---\nauthor: x\n---\n# Faults\n##\xa0Kinds\nA **normal fault** drops\n[one](u) block.[^1]\n```\nls\n```\n",
    "a.docx": word_file(lesson_in_word),
    "a.pdf": pdf(
        [
            (72, 720, styled("Faults", size=20)),
            (72, 690, styled("Kinds", size=14)),
            (72, 670, f"A {styled('normal fault')} drops one block.{styled('3', 'F', 6, 4)}"),
            (300, 40, "1"),
        ]
    ),
}


@pytest.mark.parametrize("name", LESSONS)
def test_every_format_gives_the_same_lesson(name):
    document = read(name, LESSONS[name])
    assert document.title == "Faults"
    assert outline(document) == [(("Faults", "Kinds"), "A normal fault drops one block.", ["normal fault"])]
    assert outline(read("misnamed", LESSONS[name])) == outline(document)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_text_as_people_save_it(encoding, ending):
    text = "Größe\n\nDie Stärke eines Bebens hängt von der Größe der Bruchfläche\nab. Sie wächst mit ihr.\n"
    document = read("a.txt", text.replace("\n", ending).encode(encoding))
    assert outline(document) == [(("Größe",), " ".join(text.split()[1:]), [])]


def test_plain_text_with_a_paragraph_on_each_line():
    long = "Waves carry energy away from the focus of an earthquake in every direction. " * 2
    document = read_pasted(f"Waves\n{long}\nTwo kinds\n- Body waves\n- Surface waves\n{long}")
    assert texts(document) == [long.strip(), "Body waves", "Surface waves", long.strip()]
    assert document.paragraphs[1].headings == ("Waves", "Two kinds")


def test_bold_stays_on_the_occurrence_that_was_bold():
    sentences = prepare([read_pasted("Plates have a crust. The **crust** is thin.")]).sentences
    assert [sentence.bold_terms for sentence in sentences] == [[], ["crust"]]


def test_a_box_is_marked_and_its_heading_ends_with_it():
    document = read("a.html", "<h1>A</h1><aside><h2>Box</h2><p>Inside.</p></aside><p>Outside.</p>")
    assert [(p.headings, p.aside) for p in document.paragraphs] == [(("A", "Box"), True), (("A",), False)]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("It is 10<sup>-3</sup> km<sup>2</sup> of CO<sub>2</sub>.", "It is 10⁻³ km² of CO2."),
        ("Reid [2] saw it.[3] Rock bends [4, 5].", "Reid saw it. Rock bends."),
        ("Take items[1] from the interval [1, 2].", "Take items[1] from the interval [1, 2]."),
        (r"At $0$, $C_x$ is \(\frac12\) of $5-$10.", "At 0, C_x is 1/2 of $5-$10."),
        ("A ﬁne sub&shy;duction&nbsp;zone.", "A fine subduction zone."),
        (
            "So <math><mfrac><mi>d</mi><msup><mi>t</mi><mn>2</mn></msup></mfrac></math> falls.",
            "So d/(t^2) falls.",
        ),
    ],
)
def test_cleaning_keeps_the_meaning(written, expected):
    assert texts(read("a.html", f"<p>{written}</p>")) == [expected]


def test_a_page_cannot_pull_in_a_file(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    page = (
        f'<!DOCTYPE html [<!ENTITY x SYSTEM "{(tmp_path / "private.txt").as_uri()}">]><p>Look &x; here.</p>'
    )
    assert texts(read("a.html", page))[-1] == "Look &x; here."


def test_a_pdf_paragraph_runs_over_pages_without_their_heads_or_hyphens():
    first = lines(
        72,
        "Every earthquake is given a single magni-",
        "tude, which comes from high-",
        "speed records of the",
    )
    second = lines(72, "ground. Its intensity varies from place to place.")
    pages = [[(72, 760, f"Geology, page {n}"), *page] for n, page in enumerate((first, second), start=1)]
    sentences = prepare([read("a.pdf", pdf(*pages))]).sentences
    assert [(sentence.text, sentence.page) for sentence in sentences] == [
        (
            "Every earthquake is given a single magnitude, which comes from high-speed records of the ground.",
            1,
        ),
        ("Its intensity varies from place to place.", 2),
    ]


def test_pdf_columns_are_read_left_to_right_whichever_was_set_first():
    left, right = (
        [f"{side} column has a long line of words, number {n}" for n in "abcde"] for side in ("left", "right")
    )
    document = read("a.pdf", pdf([*lines(320, *right[:-1], "the end."), *lines(72, *left)]))
    assert texts(document) == [" ".join([*left, *right[:-1], "the end."])]


def test_pages_without_text_are_noted():
    assert read("a.pdf", pdf(lines(72, "Rock bends."), [])).notes == (
        "No text was found on 1 page (2), which may be scanned.",
    )


LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >> /ID [<00> <00>]"
BAD_FILES = {
    "scan.pdf": (pdf([], []), "no text, so it is probably a scan"),
    "poster.pdf": (pdf(lines(72, "Plates", "Waves")), "too little text"),
    "locked.pdf": (pdf(lines(72, "Rock bends."), trailer=LOCK), "locked with a password"),
    "cut.pdf": (b"%PDF-1.4\n1 0 obj", "damaged"),
    "cut.docx": (LESSONS["a.docx"][:900], "damaged"),
    "text.docx": (b"Not a zip.", "not a Word document"),
    "old.doc": (
        b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le").ljust(64, b"\0") + b"\x1a\0",
        "old kind",
    ),
    "app.html": (b"<html><script>draw()</script><nav>Home</nav></html>", "no text to read"),
    "photo.png": (b"\x89PNG\r\n\x1a\n" + bytes(99), "This is a picture"),
    "marks.csv": (b"Name,Q1\nAda,3", "This is a spreadsheet"),
    "nested.html": (b"<div>" * 3000 + b"Rock bends.", "damaged"),
    "main.tex": (rb"\begin{document}\input{one}\end{document}", "other files: one"),
    "empty.txt": (b"", "empty"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_a_message_and_the_others_load(name):
    content, message = BAD_FILES[name]
    documents, [error] = read_documents([File(name, content), File("good.txt", b"Rock bends.")])
    assert str(error).startswith(f"{name}: ")
    assert message in str(error)
    assert [document.name for document in documents] == ["good.txt"]


def test_the_file_that_passes_the_limit_is_left_out(monkeypatch):
    monkeypatch.setattr(limits, "READING_WORDS", 10)
    documents, errors = read_documents(File(f"{n}.txt", b"Word. " * n) for n in (6, 5, 11, 4))
    assert [document.name for document in documents] == ["6.txt", "4.txt"]
    assert [(error.file, "limit of 10 words" in error.problem) for error in errors] == [
        ("5.txt", True),
        ("11.txt", True),
    ]


@pytest.mark.parametrize("name", LESSONS)
def test_damage_anywhere_gives_a_reading_or_a_message(name):
    rng, original = random.Random(0), LESSONS[name]
    files = []
    for _ in range(40):
        content = bytearray(original.encode() if isinstance(original, str) else original)
        for _ in range(3):
            content[rng.randrange(len(content))] = rng.randrange(256)
        files.append(File(name, bytes(content)))
    documents, errors = read_documents(files)
    assert len(documents) + len(errors) == 40
    assert all(document.words for document in documents)


def goals_in_word(document):
    document.add_heading("Week 3", 1)
    document.add_paragraph("Read a seismogram", "List Bullet")
    document.add_paragraph("Locate an epicentre, roughly", "List Bullet")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "g.txt",
            "Learning objectives\n\n1. Read a seismogram\r\n2) Locate an epicentre,\n   roughly\n".encode(
                "utf-16"
            ),
        ),
        ("g.md", b"# Week 3\n* **Read** a seismogram\n* Locate an epicentre, roughly\n* Read a seismogram"),
        ("g.csv", b'Code;Goal\nESS1;Read a seismogram\nESS2;"Locate an epicentre, roughly"'),
        ("g.docx", word_file(goals_in_word)),
    ],
    ids=["txt", "md", "csv", "docx"],
)
def test_goals_in_any_form(name, content):
    assert read_goals(File(name, content)) == ["Read a seismogram", "Locate an epicentre, roughly"]


def test_places_from_a_list_or_geonames():
    rows = "".join(f"{n}\t{name}" + "\t" * 17 + "\n" for n, name in enumerate(["Alba", "Alba", "Hekla"]))
    assert read_places(File("IS.txt", rows.encode())) == ["Alba", "Alba", "Hekla"]
    assert read_places(File("mine.txt", b"Places\nHekla\nKatla")) == ["Hekla", "Katla"]


def test_a_guessed_alphabet_is_a_doubt_of_its_own_file():
    files = [File(name, "Łukasz mierzy skały.".encode("cp1250")) for name in ("a.txt", "b.txt")]
    files[1] = File("b.txt", files[1].content + b" Tak.")
    first, second = read_documents(files)[0]
    assert [doubt.key for doubt in (*first.doubts, *second.doubts)] == ["a.txt: encoding", "b.txt: encoding"]
    first, second = read_documents(files, {"a.txt: encoding": "cp1250"})[0]
    assert (texts(first), first.doubts, len(second.doubts)) == (["Łukasz mierzy skały."], (), 1)


@pytest.mark.parametrize("reader", [read_goals, read_places])
@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_list_asks_for_its_alphabet_too(reader, name):
    file = File(name, "Łeba\nZakopane\n".encode("cp1250"))
    assert [doubt.key for doubt in reader(file).doubts] == ["encoding"]
    settled = reader(file, {"encoding": "cp1250"})
    assert (settled, settled.doubts) == (["Łeba", "Zakopane"], ())


def test_a_page_keeps_its_declared_alphabet():
    document = read("a.html", '<meta charset="windows-1250"><p>Płyta zanurza się.</p>'.encode("cp1250"))
    assert (texts(document), document.doubts) == (["Płyta zanurza się."], ())


@pytest.mark.parametrize(
    ("heading", "text", "is_kept"),
    [
        ("References", "A reference gives an object a second name. It must be bound at once.", True),
        ("Acknowledgements", "The receiver confirms every segment that arrives.", True),
        ("References", "Reid, H. (1910). The mechanics of the earthquake.", False),
        ("Acknowledgements", "We thank the field crew.", False),
        ("Contents", "- Pointers\n- Arrays", False),
    ],
)
def test_end_matter_is_told_from_a_lesson_of_the_same_name(heading, text, is_kept):
    document = read("a.md", f"# Notes\n\nA pointer holds an address.\n\n## {heading}\n\n{text}")
    assert texts(document)[1:] == [text] * is_kept
    assert document.notes == (() if is_kept else (f"Left out as end matter: “{heading}”.",))


def test_labels_do_not_displace_headings():
    question = "<p>Rock bends.</p><p><b>Answer:</b></p><p><b>Your reasons</b></p>"
    document = read("a.html", f"<h1>Quiz</h1>{question * 3}<p><b>Faults</b></p><p>Rock breaks.</p>")
    assert [p.headings for p in document.paragraphs] == [("Quiz",)] * 9 + [("Quiz", "Faults")]


def test_a_real_handout_keeps_its_headings(shared_data):
    document = read_document(shared_data / "documents/eddie-module9-handout.docx")
    headings = {paragraph.headings[-1] for paragraph in document.paragraphs}
    assert {"Water temperature", "Dissolved oxygen", "Turbidity"} <= headings
    assert not any(heading.startswith("Answer") for heading in headings)


@pytest.mark.parametrize(
    "markup", [".. note:: Mind the gap.", "Use :func:`len`.", "See `this <https://a.example>`_."]
)
def test_restructured_text_is_refused_rather_than_quoted_with_its_markup(markup):
    with pytest.raises(InputError, match="reStructuredText"):
        read_pasted(f"Faults\n======\n\nA fault is a crack.\n\n{markup}")
    assert read_pasted("Faults\n======\n\nA fault is a crack... or so: `ls` it.").title == "Faults"
