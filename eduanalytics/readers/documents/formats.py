"""Which reader a file goes to. Its content decides, since names are often wrong or missing."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from eduanalytics.errors import InputError
from eduanalytics.readers.decoding import decode
from eduanalytics.readers.documents.outline import Outline
from eduanalytics.readers.documents.plain import add_text
from eduanalytics.readers.documents.web import add_html, add_markdown
from eduanalytics.readers.files import File, Source, load
from eduanalytics.summaries.documents import Document, check_words

_HTML = re.compile(r"\s*<(?:!doctype|!--|\?xml|html|head|body|meta|title|main|article|div|h1|p)", re.I)
_MARKDOWN = re.compile(r"^#{1,6} \S|(?<!\S)\*\*\w[^*\n]{0,80}\*\*", re.M)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_FORMATS = "Save it as PDF, Word (.docx), a web page, Markdown or plain text."


def read_document(source: Source) -> Document:
    """A reading's paragraphs with their headings and bold terms, without menus, captions or references.

    Nothing in the file is run or fetched. Raises InputError if it is damaged, locked, scanned, empty,
    of another kind or past the limit.

    >>> from io import BytesIO
    >>> page = b"<html><nav>Home</nav><h1>Faults</h1><p>A <b>fault</b> is a break in rock.[1]</p></html>"
    >>> document = read_document(BytesIO(page))
    >>> document.title, document.paragraphs[0].text, document.paragraphs[0].bold_terms
    ('Faults', 'A fault is a break in rock.', ['fault'])
    """
    return _outline_of(load(source)).document()


def read_documents(sources: Iterable[Source]) -> tuple[list[Document], list[InputError]]:
    """The readings that could be read within the limit, and an error for each of the others."""
    documents, errors, words = [], [], 0
    for source in sources:
        try:
            document = read_document(source)
            check_words(words + document.words, document.name)
        except InputError as error:
            errors.append(error)
        else:
            documents.append(document)
            words += document.words
    return documents, errors


def read_pasted(text: str, name: str = "Pasted text") -> Document:
    """A reading from plain text or Markdown. Raises InputError if it has no words.

    >>> read_pasted("Waves\\n\\nP waves arrive first.").title
    'Waves'
    """
    outline = Outline(name, untitled=name)
    _add_typed(outline, text, suffix="")
    return outline.document()


def _outline_of(file: File) -> Outline:
    outline = Outline(file.name, untitled=PurePath(file.name).stem.replace("_", " ") or "Reading")
    if b"%PDF-" in file.content[:1024] or file.suffix == ".pdf":
        from eduanalytics.readers.documents.pdf import add_pdf

        add_pdf(outline, file.content)
    elif file.content.startswith(_OLD_OFFICE):
        raise InputError(
            "This is an old Office file, or one locked with a password.",
            "Save it as Word (.docx) or PDF, without a password.",
            file=file.name,
        )
    elif file.is_zip or file.suffix == ".docx":
        from eduanalytics.readers.documents.word import add_word

        add_word(outline, file.content)
    else:
        text = decode(file.content).text
        if text.startswith("{\\rtf") or len(_CONTROL.findall(text, 0, 4096)) > 3:
            raise InputError("This kind of file cannot be read as a reading.", _FORMATS, file=file.name)
        _add_typed(outline, text, file.suffix)
    return outline


def _add_typed(outline: Outline, text: str, suffix: str) -> None:
    text = text.replace("\xa0", " ")  # word processors put these after "#" too
    if suffix in (".md", ".markdown"):
        add_markdown(outline, text)
    elif suffix in (".html", ".htm", ".xhtml") or _HTML.match(text):
        add_html(outline, text)
    elif _MARKDOWN.search(text):
        add_markdown(outline, text)
    else:
        add_text(outline, text)
