"""Refusing a document that holds too much, before it is parsed: its tree takes many times its size."""

import re
import zlib
from collections.abc import Iterable, Iterator
from zipfile import ZipFile

from eduanalytics import limits
from eduanalytics.errors import InputError
from eduanalytics.readers.files import File, opened_zip
from eduanalytics.summaries.documents import check_words

_CHUNK = 2**20
_TAG = re.compile("<[^<>]*>")
# Comments, scripts and deleted text count here too. The readers keep the exact count.
_SURELY_SHOWN = 0.8
_REMEDY = "Keep only the chapters you need."
_PDF_STREAM = re.compile(rb">>\s*stream\r?\n")
_PDF_NOT_TEXT = re.compile(rb"/Image\b|/Length1\b|/EmbeddedFile\b")
_PDF_STRING = re.compile(rb"\([^()]*\)|<[0-9A-Fa-f]+>")
_LARGE_STREAM = 4 * 2**20


def check_package(file: File) -> None:
    """For a Word or PowerPoint file."""
    with opened_zip(file) as archive:
        _check_bytes(sum(member.file_size for member in archive.infolist()), file.name)
        _check_tagged(_xml_chunks(archive), file.name)


def check_html(page: str, name: str) -> None:
    if len(page) > min(limits.DOCUMENT_MARKUP, limits.READING_WORDS):  # a shorter one can pass neither
        _check_tagged(_chunks(page), name)


def check_pdf(file: File) -> None:
    """PDFium keeps about a hundred bytes for each character of a page."""
    size = 0
    for stream in _PDF_STREAM.finditer(file.content):
        dictionary = file.content[max(stream.start() - 500, 0) : stream.start()].rpartition(b" obj")[2]
        if _PDF_NOT_TEXT.search(dictionary):
            continue
        stored = file.content[stream.end() : file.content.find(b"endstream", stream.end())]
        try:
            drawn = zlib.decompressobj().decompress(stored, limits.DOCUMENT_BYTES + 1 - size)
        except zlib.error:
            drawn = stored
        size += len(drawn)
        _check_bytes(size, file.name)
        if len(drawn) > _LARGE_STREAM and b"BT" in drawn:
            characters = 0
            for string in _PDF_STRING.finditer(drawn):
                characters += string.end() - string.start()
                check_markup(characters, file.name)


def check_text(text: str, name: str) -> None:
    """For text with no markup to speak of."""
    check_markup(text.count("\n"), name)
    words = 0
    for chunk in _chunks(text) if len(text) > limits.READING_WORDS else ():
        words += len(chunk.split())
        check_words(int(words * _SURELY_SHOWN), name)


def check_markup(count: int, name: str) -> None:
    if count > limits.DOCUMENT_MARKUP:
        problem = (
            f"The document is over the limit of {limits.DOCUMENT_MARKUP:,} pieces of text and formatting."
        )
        raise InputError(problem, _REMEDY, file=name)


def _check_tagged(chunks: Iterable[str], name: str) -> None:
    size = markup = words = 0
    for chunk in chunks:
        size += len(chunk)
        markup += chunk.count("<") + chunk.count('="') + chunk.count("='")
        check_markup(markup, name)
        if size > 2 * limits.READING_WORDS:  # which spares an ordinary file the counting
            words += len(_TAG.sub("", chunk).split())
            check_words(int(words * _SURELY_SHOWN), name)


def _chunks(text: str) -> Iterator[str]:
    return (text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK))


def _xml_chunks(archive: ZipFile) -> Iterator[str]:
    for member in archive.infolist():
        if member.filename.lower().endswith((".xml", ".rels")):
            with archive.open(member) as part:
                while chunk := part.read(_CHUNK):
                    yield chunk.decode("latin-1")  # only to count its ASCII signs


def _check_bytes(size: int, name: str) -> None:
    if size > limits.DOCUMENT_BYTES:
        problem = f"The document is over the limit of {limits.DOCUMENT_BYTES >> 20} MB once unzipped."
        raise InputError(problem, _REMEDY, file=name)
