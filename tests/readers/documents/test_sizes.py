import pytest

from eduanalytics import InputError, limits
from tests.readers.documents.making import add_slide, lines, pdf, read, run, slides_file, word_of

SENTENCES = ["Rock bends under load."] * 40
DOCUMENTS = {
    "a.docx": word_of(*map(run, SENTENCES)),
    "a.pptx": slides_file(lambda presentation: add_slide(presentation, "Rock", "\n".join(SENTENCES))),
    "a.html": "".join(f"<p>{sentence}</p>" for sentence in SENTENCES),
    "a.md": "\n\n".join(SENTENCES),
    "a.tex": r"\par ".join(SENTENCES),
    "a.pdf": pdf(lines(72, *SENTENCES)),
}


@pytest.mark.parametrize(
    ("name", "limit", "message"),
    [
        *((name, "READING_WORDS", "limit of 50 words") for name in DOCUMENTS),
        *((name, "DOCUMENT_MARKUP", "limit of 50 pieces") for name in DOCUMENTS if name != "a.pdf"),
        *((name, "DOCUMENT_BYTES", "MB once unzipped") for name in ("a.docx", "a.pptx", "a.pdf")),
    ],
)
def test_past_a_limit_the_refusal_names_it(monkeypatch, name, limit, message):
    assert read(name, DOCUMENTS[name]).words == 160
    monkeypatch.setattr(limits, limit, 50)
    with pytest.raises(InputError, match=message):
        read(name, DOCUMENTS[name])
