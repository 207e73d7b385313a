"""Which format a file of problems is in. A system's format wins only on its signature."""

import re
from enum import Enum, auto

from eduanalytics.errors import InputError
from eduanalytics.readers.decoding import decode
from eduanalytics.readers.files import File
from eduanalytics.readers.kinds import Kind, require
from eduanalytics.readers.problems.formats import blackboard, gift, qti, records, xml
from eduanalytics.readers.problems.table import has_headings

ACCEPTED = (
    "Problems are read from a spreadsheet, Word, PDF, LaTeX, plain text, Moodle XML, GIFT, QTI "
    "or Blackboard's text format."
)

_SAMPLED_BYTES = 2**15
_DOCUMENTS = (Kind.WORD, Kind.PDF, Kind.SLIDES)
_LATEX = re.compile(
    r"^[ \t]*+\\(?:documentclass|question\b|item\b|section\b|begin\{[a-zA-Z]+\}\s*+(?:$|[\[{\\]))", re.M
)
_MATHS_ONLY = re.compile(r"\\begin\{(?:equation|align|array|cases|[pbv]?matrix|gather)")
_TWO_CELLS = re.compile(r"(?![\w ]{0,12}[.):]\s)[^\t]{12,}\t\S")
_CELLS = re.compile(r'^"|",|,(?![ \d])', re.MULTILINE)


class Format(Enum):
    TABLE = auto()
    JSON = auto()
    MOODLE_XML = auto()
    QTI = auto()
    GIFT = auto()
    BLACKBOARD = auto()
    DOCUMENT = auto()
    LATEX = auto()
    TYPED = auto()
    ARCHIVE = auto()


def format_of(file: File) -> Format:
    """Raises InputError if problems cannot be read from such a file.

    >>> format_of(File("bank.txt", b"Which floats? {=pumice ~basalt}"))
    <Format.GIFT: 5>
    """
    kind = require(file, (Kind.TEXT, Kind.WORKBOOK, Kind.ARCHIVE, *_DOCUMENTS), ACCEPTED)
    if kind is not Kind.TEXT:
        return {Kind.WORKBOOK: Format.TABLE, Kind.ARCHIVE: Format.ARCHIVE}.get(kind, Format.DOCUMENT)
    start = decode(file.content[:_SAMPLED_BYTES]).text.lstrip()
    root = xml.root_name(start)
    if root == "quiz":
        return Format.MOODLE_XML
    if root in qti.ROOTS:
        return Format.QTI
    if root.lower() == "html" or file.suffix in (".html", ".htm"):
        return Format.DOCUMENT
    if start.startswith("<?xml") or (root and file.suffix == ".xml"):
        raise InputError("This XML file is neither Moodle XML nor QTI with questions in it.", ACCEPTED)
    if file.suffix in (".yaml", ".yml"):
        raise InputError("This is a YAML file.", ACCEPTED)
    if blackboard.is_blackboard(start):
        return Format.BLACKBOARD
    if records.is_json(start):
        return Format.JSON
    if file.suffix in (".csv", ".tsv"):
        return Format.TABLE
    if file.suffix == ".gift" or gift.is_gift(start):
        return Format.GIFT
    if _LATEX.search(_MATHS_ONLY.sub("", start)) and (file.suffix == ".tex" or start.startswith(("\\", "%"))):
        return Format.LATEX
    is_unnamed_table = not file.name and len(_CELLS.findall(start)) > start.strip().count("\n")
    is_tabbed = all(_TWO_CELLS.match(line) for line in start.strip().split("\n")[:20])
    return Format.TABLE if has_headings(start) or is_unnamed_table or is_tabbed else Format.TYPED
