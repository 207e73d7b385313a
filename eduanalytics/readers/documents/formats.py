"""Which reader a file goes to. Its content decides, since names are often wrong or missing."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from eduanalytics.doubts import Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.decoding import decode
from eduanalytics.readers.documents.captions import is_captions, read_captions
from eduanalytics.readers.documents.content import Content
from eduanalytics.readers.documents.outline import outline
from eduanalytics.readers.documents.plain import read_plain
from eduanalytics.readers.documents.sizes import check_text
from eduanalytics.readers.documents.web import read_html
from eduanalytics.readers.files import File, Source, load
from eduanalytics.readers.kinds import Kind, require
from eduanalytics.summaries.documents import Document, check_words

DOCUMENT_KINDS = (Kind.PDF, Kind.WORD, Kind.SLIDES, Kind.TEXT)

_ACCEPTED = (
    "Text is read from PDF, Word (.docx), PowerPoint (.pptx), web pages, Markdown, LaTeX or plain text."
)
_HTML = re.compile(r"\s*<(?:!doctype|!--|\?xml|html|head|body|meta|title|main|article|div|h1|p)", re.I)
_LATEX = re.compile(
    r"^[ \t]*\\(?:documentclass|begin\{(?:document|frame|questions)\}|(?:chapter|section)\*?\{)", re.M
)
_MARKDOWN = re.compile(r"^#{1,6} \S|(?<!\S)\*\*\w[^*\n]{0,80}\*\*|\A---\n\w+:", re.M)
# A directive, a link's target, a role or a link.
_RESTRUCTURED = re.compile(r"^[ \t]*\.\. (?:[\w:-]{1,40}::|_[^:\n]{1,80}:)|:[a-z]{2,12}:`[^`\s]|>`_", re.M)
# What a text file is taken for if it has one of these names. A failed download has those of the last line.
_NO_READING = {
    **dict.fromkeys((".csv", ".tsv"), Kind.WORKBOOK.value),
    ".ipynb": "a Jupyter notebook",
    ".json": "a data file",
    ".svg": Kind.IMAGE.value,
    **dict.fromkeys((".mht", ".mhtml"), "a web archive"),
    ".docx": "not a Word document",
    ".pptx": "not a PowerPoint presentation",
    ".pdf": "not a PDF",
}


def read_content(source: Source, replies: Replies | None = None) -> Content:
    """All that a Word, PowerPoint, PDF, HTML, Markdown, LaTeX or text file shows, as blocks in order.

    Nothing in the file is run or fetched. Raises InputError if it is damaged, locked, of another kind or
    past a limit.

    >>> read_content(File("a.html", b"<ol><li>Heat it<li>Cool it to 10<sup>-3</sup> K</ol>")).text
    '1. Heat it\\n2. Cool it to 10^(-3) K'
    """
    return _content(load(source), replies, as_reading=False)


def read_document(source: Source, replies: Replies | None = None) -> Document:
    """A reading's paragraphs with their headings and bold terms, without menus, captions or references.

    `replies` settle its `doubts`. Raises InputError as `read_content` does, and if the file is scanned or
    has no text.

    >>> from io import BytesIO
    >>> page = b"<html><nav>Home</nav><h1>Faults</h1><p>A <b>fault</b> is a break in rock.[1]</p></html>"
    >>> document = read_document(BytesIO(page))
    >>> document.title, document.paragraphs[0].text, document.paragraphs[0].bold_terms
    ('Faults', 'A fault is a break in rock.', ['fault'])
    """
    file = load(source)
    if file.suffix in _NO_READING and require(file, DOCUMENT_KINDS, _ACCEPTED) is Kind.TEXT:
        raise InputError(f"This is {_NO_READING[file.suffix]}.", _ACCEPTED, file=file.name)
    untitled = PurePath(file.name).stem.replace("_", " ") or "Reading"
    return outline(_content(file, replies, as_reading=True), file.name, untitled)


def read_documents(
    sources: Iterable[Source], replies: Replies | None = None
) -> tuple[list[Document], list[InputError]]:
    """The readings that could be read within the limit, and an error for each of the others.

    A doubt's key begins with its file's name, so that each file has its own reply.
    """
    documents, errors, words = [], [], 0
    for source in sources:
        try:
            document = _read_one_of_many(load(source), replies or {})
            check_words(words + document.words, document.name)
        except InputError as error:
            errors.append(error)
        else:
            documents.append(document)
            words += document.words
    return documents, errors


def read_pasted(text: str, name: str = "Pasted text") -> Document:
    """A reading from plain text, Markdown or LaTeX. Raises InputError if it has no words.

    >>> read_pasted("Waves\\n\\nP waves arrive first.").title
    'Waves'
    """
    return outline(_typed(text, name, suffix="", as_reading=True), name, untitled=name)


def _read_one_of_many(file: File, replies: Replies) -> Document:
    prefix = f"{file.name}: "
    document = read_document(file, {key.removeprefix(prefix): reply for key, reply in replies.items()})
    doubts = (replace(one, key=prefix + one.key, question=prefix + one.question) for one in document.doubts)
    return replace(document, doubts=tuple(doubts))


def _content(file: File, replies: Replies | None, as_reading: bool) -> Content:
    # Each format's library is loaded only when a file needs it.
    match require(file, DOCUMENT_KINDS, _ACCEPTED):
        case Kind.PDF:
            from eduanalytics.readers.documents.pdf import read_pdf

            return read_pdf(file, as_reading)
        case Kind.WORD:
            from eduanalytics.readers.documents.word import read_word

            return read_word(file)
        case Kind.SLIDES:
            from eduanalytics.readers.documents.slides import read_slides

            return read_slides(file)
    decoded = decode(file.content, replies)
    return replace(_typed(decoded.text, file.name, file.suffix, as_reading), doubts=decoded.doubts)


def _typed(text: str, name: str, suffix: str, as_reading: bool) -> Content:
    text = text.replace("\0", "")
    is_markdown = suffix in (".md", ".markdown", ".rmd", ".qmd")
    if not is_markdown and (suffix in (".html", ".htm", ".xhtml") or _HTML.match(text)):
        return read_html(text, name, as_reading)
    text = text.replace("\xa0", " ").replace("\r\n", "\n")  # word processors put the first after "#" too
    if as_reading and not is_markdown and is_captions(text):
        check_text(text, name)
        return read_captions(text)
    if suffix in (".tex", ".ltx") or (not is_markdown and "```" not in text and _LATEX.search(text)):
        from eduanalytics.readers.documents.latex import read_latex

        return read_latex(text, name)
    if as_reading and not is_markdown and (_RESTRUCTURED.search(text) or (suffix == ".rst" and "``" in text)):
        remedy = "Open its published page and save that as a web page or PDF, or paste the page's text."
        raise InputError(
            "This is reStructuredText, whose markup would be quoted as words.", remedy, file=name
        )
    # Code has "# " too, and a submission must keep it.
    if is_markdown or (as_reading and _MARKDOWN.search(text)):
        from eduanalytics.readers.documents.markdown import read_markdown

        return read_markdown(text, name, as_reading)
    check_text(text, name)
    return read_plain(text)
