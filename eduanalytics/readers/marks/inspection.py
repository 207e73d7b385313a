"""A marks file read as far as it can be, with everything that an upload page shows about it."""

from dataclasses import dataclass, replace

from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.decoding import ENCODING
from eduanalytics.readers.files import Source
from eduanalytics.readers.marks.assembly import assemble
from eduanalytics.readers.marks.layouts import find_report, plain
from eduanalytics.readers.marks.report import Question
from eduanalytics.readers.marks.sheet_roles import SheetRoles
from eduanalytics.readers.tables.book import Book
from eduanalytics.skills.marks import Marks


@dataclass(frozen=True, eq=False)
class Inspection:
    """What came of reading a marks file. It has either `marks` or a `refusal`.

    Attributes:
        marks: Its notes list everything guessed, dropped or flagged, and its doubts what is still open.
        refusal: Why there are no marks.
        sheet: The cells, with what each row and column was taken for; None if the file holds no table.
        receipt: "Gradescope export: 297 students, 24 questions, 3 absent, totals match."
        questions: As the file gives them, under the labels that `Choices.labels` renames.
        unconfirmed: The questions whose maxima are only their top marks.
        versions: The versions of the paper, if there are several.
        repeaters: How many students have several finished attempts.
        totals_match: Whether the marks add up to the file's totals; None if it has none.
    """

    marks: Marks | None = None
    refusal: InputError | None = None
    sheet: SheetRoles | None = None
    receipt: str = ""
    questions: tuple[Question, ...] = ()
    unconfirmed: tuple[str, ...] = ()
    versions: tuple[str, ...] = ()
    repeaters: int = 0
    totals_match: bool | None = None

    @property
    def is_wrong_report(self) -> bool:
        """Whether a known system's export was refused, so that corrections are unlikely to help."""
        return self.refusal is not None and self.sheet is not None and not self.sheet.is_plain


def inspect_marks(source: Source | Book, choices: Choices | None = None) -> Inspection:
    """Read a marks file, and never raise InputError. Give a `Book` to read one file many times."""
    choices, sheet = choices or Choices(), None
    try:
        book = source if isinstance(source, Book) else Book(source)
        book = book.decoded_as(choices.encoding or choices.replies.get(ENCODING))
        sheet = SheetRoles.unread(next(book.grids(choices.sheet)), choices)
        report = find_report(book, choices)
        sheet = SheetRoles.of(book.grid(report.table.body.sheet), report, is_plain=report.kind == plain.KIND)
        read = assemble(report, choices)
    except InputError as error:
        return Inspection(refusal=error.with_traceback(None), sheet=sheet)
    facts = (read.receipt, read.found, read.unconfirmed, read.versions, read.repeaters, read.totals_match)
    return Inspection(replace(read.marks, doubts=book.doubts), None, sheet, *facts)
