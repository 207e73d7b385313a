"""What kind of file this is. Its content decides, since names are often wrong or missing."""

import re
from collections.abc import Collection
from enum import Enum

from eduanalytics.errors import InputError
from eduanalytics.readers.decoding import decode
from eduanalytics.readers.files import File, damaged, locked, opened_zip


class Kind(Enum):
    """Each value finishes the sentence "This is ..."."""

    TEXT = "a text file"  # CSV, HTML, XML, Markdown and LaTeX too.
    WORKBOOK = "a spreadsheet"
    WORD = "a Word document"
    SLIDES = "a PowerPoint presentation"
    PDF = "a PDF"
    ARCHIVE = "a zip archive"
    BINARY_WORKBOOK = "an Excel workbook of the binary kind (.xlsb)"
    OLD_WORD = "a Word document of the old kind (.doc)"
    OLD_SLIDES = "a PowerPoint presentation of the old kind (.ppt)"
    OPEN_TEXT = "an OpenDocument text (.odt)"
    OPEN_SLIDES = "an OpenDocument presentation (.odp)"
    RICH_TEXT = "a Rich Text document (.rtf)"
    APPLE = "a Numbers, Pages or Keynote file"
    EBOOK = "an e-book"
    IMAGE = "a picture"
    RECORDING = "a sound or video recording"
    OTHER_ARCHIVE = "a compressed file that is not a zip"
    DATABASE = "a saved course or another database"
    UNKNOWN = "a file of an unknown kind"


_SIGNATURES = {
    Kind.PDF: re.compile(rb"(?:.{0,1000}[\r\n])?(?:\xef\xbb\xbf)?%PDF-\d", re.DOTALL),
    Kind.RICH_TEXT: re.compile(rb"\{\\rtf"),
    Kind.IMAGE: re.compile(
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|\0.{3}ftyp(?:hei|avif|mif1)",
        re.DOTALL,
    ),
    Kind.RECORDING: re.compile(
        rb"\0.{3}ftyp|RIFF.{4}(?:WAVE|AVI )|ID3[\2-\4]|OggS\0|\x1aE\xdf\xa3", re.DOTALL
    ),
    Kind.OTHER_ARCHIVE: re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ"),
    Kind.DATABASE: re.compile(rb"SQLite format 3\0"),
}
_ZIP_MEMBERS = {
    "xl/workbook.xml": Kind.WORKBOOK,
    "xl/workbook.bin": Kind.BINARY_WORKBOOK,
    "word/document.xml": Kind.WORD,
    "word/document2.xml": Kind.WORD,
    "ppt/presentation.xml": Kind.SLIDES,
    "index/document.iwa": Kind.APPLE,
}
_MEDIA_TYPES = {
    b"opendocument.spreadsheet": Kind.WORKBOOK,
    b"opendocument.text": Kind.OPEN_TEXT,
    b"opendocument.presentation": Kind.OPEN_SLIDES,
    b"epub": Kind.EBOOK,
}
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # Office before 2007, and any later Office file with a password.
_STREAMS = {
    "WordDocument": Kind.OLD_WORD,
    "PowerPoint Document": Kind.OLD_SLIDES,
    "Workbook": Kind.WORKBOOK,
    "Book": Kind.WORKBOOK,
}
_BINARY_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".docx", ".doc", ".pptx", ".ppt", ".pdf", ".zip")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_CONTROL_BYTE = re.compile(_CONTROL.pattern.encode())
_SAMPLED_BYTES = 4096


def kind_of(file: File) -> Kind:
    """Raises InputError if the file is locked, or too damaged to tell.

    >>> kind_of(File("marks.csv", b"%PDF-1.7")).value
    'a PDF'
    """
    if file.is_zip:
        return _zip_kind(file)
    if file.content.startswith(_COMPOUND_FILE):
        return _compound_kind(file)
    for kind, signature in _SIGNATURES.items():
        if signature.match(file.content):
            return kind
    sample = file.content[:_SAMPLED_BYTES]
    if sample and not _CONTROL_BYTE.search(sample):
        return Kind.TEXT
    start = decode(sample).text.rstrip("\0")  # UTF-16 has such bytes too.
    if start and 25 * len(_CONTROL.findall(start)) <= len(start):
        return Kind.TEXT
    if file.suffix in _BINARY_SUFFIXES:
        raise damaged(file)
    return Kind.UNKNOWN


def require(file: File, kinds: Collection[Kind], accepted: str) -> Kind:
    """The file's kind, if it is one of these. If not, InputError says what it is, and then `accepted`.

    >>> require(File("quiz.pdf", b"%PDF-1.7"), [Kind.TEXT], "Marks are read from CSV files.")
    Traceback (most recent call last):
    eduanalytics.errors.InputError: quiz.pdf: This is a PDF. Marks are read from CSV files.
    """
    if (kind := kind_of(file)) not in kinds:
        raise InputError(f"This is {kind.value}.", accepted, file=file.name)
    return kind


def _zip_kind(file: File) -> Kind:
    with opened_zip(file) as archive:
        names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        if kind := next((kind for name, kind in _ZIP_MEMBERS.items() if name in names), None):
            return kind
        manifest = names.get("meta-inf/manifest.xml")
        if manifest and b"encryption-data" in archive.open(manifest).read(2**16):
            raise locked(file)
        media_type = archive.open(names["mimetype"]).read(100) if "mimetype" in names else b""
    return next((kind for part, kind in _MEDIA_TYPES.items() if part in media_type), Kind.ARCHIVE)


def _compound_kind(file: File) -> Kind:
    def has_stream(name: str) -> bool:
        # A directory entry: the name, padded to 64 bytes, and then its length.
        spelled = name.encode("utf-16-le") + b"\0\0"
        entry = re.escape(spelled) + b".{%d}" % (64 - len(spelled)) + re.escape(bytes([len(spelled), 0]))
        return bool(re.search(entry, file.content, re.DOTALL))

    if has_stream("EncryptedPackage"):
        raise locked(file)
    if kinds := [kind for name, kind in _STREAMS.items() if has_stream(name)]:
        # One may be embedded in another.
        return Kind.WORKBOOK if Kind.WORKBOOK in kinds and file.suffix == ".xls" else kinds[0]
    if has_stream("Root Entry"):
        return Kind.UNKNOWN
    raise damaged(file)
