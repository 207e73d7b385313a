"""The way through a marks file: find its layout, audit what was read, and assemble the marks."""

from dataclasses import replace

from eduanalytics.doubts import Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.decoding import ENCODING
from eduanalytics.readers.files import Source
from eduanalytics.readers.marks.assembly import Inspection, assemble, counted_attempts
from eduanalytics.readers.marks.audit import audit
from eduanalytics.readers.marks.sheet_roles import SheetRoles
from eduanalytics.readers.marks.sheets import find_report
from eduanalytics.readers.tables.book import Book
from eduanalytics.skills.marks import Marks

__all__ = ["Inspection", "inspect_marks", "read_marks"]


def read_marks(
    source: Source,
    attempt: str = "highest",
    *,
    choices: Choices | None = None,
    replies: Replies | None = None,
) -> Marks:
    r"""Read students x questions from a CSV, TSV, xlsx, xls or ods file, as its system exported it.

    Args:
        source: A path or an open binary file.
        attempt: Which whole, finished attempt counts: "highest", "first" or "last".
        choices: Corrections to any guess. If given, its own `attempt` counts.
        replies: The chosen option of any of the `doubts` of an earlier result, by its key.

    Raises:
        InputError: The file holds no marks by question, repeats a question's label, or is past a limit.

    >>> import io
    >>> marks = read_marks(io.BytesIO(b"Name;Q1;Q2\nOut of;5;2\nAnn;4,5;abs\nBo;3;2\n"))
    >>> marks.earned
          Q1   Q2
    Ann  4.5  NaN
    Bo   3.0  2.0
    >>> marks.possible.tolist(), marks.doubts
    ([5.0, 2.0], ())
    """
    found = inspect_marks(source, (choices or Choices(attempt)).with_replies(replies or {}))
    if found.marks is None:
        raise found.refusal  # type: ignore[misc]
    return found.marks


def inspect_marks(source: Source | Book, choices: Choices | None = None) -> Inspection:
    """Read a marks file, and never raise InputError. Give a `Book` to read one file many times.

    A reply to a doubt stands for a correction, under which the file is read again.
    """
    choices, sheet = choices or Choices(), None
    try:
        book = source if isinstance(source, Book) else Book(source, holding="Marks")
        book = book.decoded_as(choices.encoding or choices.replies.get(ENCODING))
        sheet = SheetRoles.unread(next(book.grids(choices.sheet)), choices)
        applied: set[str] = set()
        while True:
            whole, findings = find_report(book, choices)
            sheet = SheetRoles.of(book.grid(whole.table.body.sheet), whole)
            report, attempts = counted_attempts(whole, choices)
            findings += audit(whole, sheet, report, attempts, choices)
            before = choices
            for finding in findings:
                if finding.key not in applied and finding.is_settled(choices.replies):
                    choices = finding.settle(choices)
                    applied.add(finding.key)
            if choices == before:
                break
        found = assemble(whole, report, attempts, choices)
    except InputError as error:
        return Inspection(refusal=error.with_traceback(None), sheet=sheet)
    doubts = (*book.doubts, *(finding.doubt for finding in findings if finding.key not in applied))
    return replace(found, marks=found.marks and replace(found.marks, doubts=doubts), sheet=sheet)
