"""A file's purpose by its content, then by its name, and last by the files that came with it."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from itertools import islice

from eduanalytics.errors import InputError
from eduanalytics.readers.answers.submissions.systems import SYSTEMS
from eduanalytics.readers.answers.submissions.uploads import Upload
from eduanalytics.readers.decoding import decode
from eduanalytics.readers.files import File, load, members, opened_zip
from eduanalytics.readers.kinds import Kind, kind_of, require
from eduanalytics.readers.purposes.guesses import Guess, Purpose, named_for
from eduanalytics.readers.purposes.tables import guess_table
from eduanalytics.readers.skills.burmeister import is_burmeister
from eduanalytics.readers.tables.book import Book

_READ = (Kind.TEXT, Kind.WORKBOOK, Kind.ARCHIVE, Kind.WORD, Kind.SLIDES, Kind.PDF)
_ACCEPTED = (
    "Spreadsheets, CSV, Word (.docx), PowerPoint (.pptx), PDF, web pages, text and zips of them are read."
)
_TABLE_SUFFIXES = (".csv", ".tsv", ".xls", ".xlsx", ".ods")
_OPENING_BYTES = 300_000
_MEMBERS_READ = 3
_QUESTIONS = (Purpose.PAPER, Purpose.PROBLEMS)

OpenBook = Callable[[File], Book]


def guess_purpose(file: File, open_book: OpenBook = Book) -> Guess:
    r"""A workbook has to be read whole, so give an `open_book` that keeps it for its own reader.

    Raises:
        InputError: No reader takes such a file, or it is empty, damaged or locked.

    >>> guess_purpose(File("a.csv", b"Name,Q1,Q2\nAnn,1,4\nBo,0,3")).sure
    <Purpose.MARKS: 'Marks'>
    >>> [one.name for one in guess_purpose(File("a.txt", b"1. Why do plates move?\n2. What is magma?")).purposes]
    ['PAPER', 'PROBLEMS']
    """
    if file.suffix == ".course" or kind_of(file) is Kind.DATABASE:
        return Guess((Purpose.COURSE,))
    is_handed_in = any(named_by([Upload(file.name, "")]) for named_by in SYSTEMS.values())
    # A student's file may be of any kind, but "lecture_3_2024_notes.pdf" has the pattern too.
    if is_handed_in and file.suffix not in _TABLE_SUFFIXES and Purpose.READINGS not in named_for(file.name):
        return Guess((Purpose.ANSWERS,), is_handed_in=True)
    guess = _by_content(load(file), open_book)
    if is_handed_in:
        return Guess(tuple(dict.fromkeys((Purpose.ANSWERS, *guess.purposes))), is_handed_in=True)
    named = [one for one in named_for(file.name) if one in guess.purposes]
    # A reading may be about "the neurological exam" or "motor responses".
    if Purpose.READINGS in guess.purposes:
        named = [one for one in named if one not in (Purpose.PAPER, Purpose.ANSWERS)]
    # "Exam" and "quiz" are in the names of all that goes with one, and goals may well be outcomes.
    named = [one for one in named if one is not Purpose.PAPER] or named
    return guess.narrowed(*named, *([Purpose.OUTCOMES] if Purpose.GOALS in named else []))


def among_others(guesses: Sequence[Guess], exam_sizes: Collection[int] = ()) -> list[Guess]:
    """Settle what the rest of a drop does. `exam_sizes` has the number of questions of the exam at hand."""
    sure = [guess.sure for guess in guesses]
    papers = sum(guess.purposes in (_QUESTIONS, (Purpose.PAPER,)) for guess in guesses)
    submitted = sum(guess.is_handed_in for guess in guesses)

    def settled(guess: Guess) -> Guess:
        if guess.purposes == _QUESTIONS:
            is_theirs = Purpose.MARKS in sure or guess.questions in exam_sizes
            return guess.narrowed(Purpose.PAPER) if is_theirs and papers == 1 else guess
        if guess.purposes == (Purpose.OUTCOMES, Purpose.GOALS):
            if (Purpose.MARKS in sure) != (Purpose.READINGS in sure):
                return guess.narrowed(Purpose.OUTCOMES if Purpose.MARKS in sure else Purpose.GOALS)
        elif guess.is_handed_in and submitted > 1:
            return guess.narrowed(Purpose.ANSWERS)
        elif 2 * sure.count(Purpose.READINGS) > len(sure) and Purpose.PAPER not in guess.purposes:
            return guess.narrowed(Purpose.READINGS)
        return guess

    return [settled(guess) for guess in guesses]


def _by_content(file: File, open_book: OpenBook) -> Guess:
    kind = require(file, _READ, _ACCEPTED)
    if kind is Kind.ARCHIVE:
        return _guess_archive(file)
    if kind is Kind.WORKBOOK:
        return guess_table(open_book(file))
    if kind is Kind.TEXT:
        if is_burmeister(decode(file.content[:_OPENING_BYTES]).text, file):
            return Guess((Purpose.SKILLS,))
        file = _opening(file)
        if file.suffix in _TABLE_SUFFIXES:
            return guess_table(Book(file))
    # The text libraries take a second to load, and marks need none.
    from eduanalytics.readers.purposes.documents import guess_document

    return guess_document(file, kind)


def _opening(file: File) -> File:
    """A long text's first lines, up to one that is not within quotation marks."""
    if len(file.content) <= _OPENING_BYTES:
        return file
    lines = decode(file.content[:_OPENING_BYTES]).text.splitlines(keepends=True)
    quotes, end = 0, len(lines)
    for number, line in enumerate(lines[:-1], 1):
        quotes += line.count('"')
        if quotes % 2 == 0:
            end = number
    return File(file.name, "".join(lines[:end]).encode(errors="replace"))


def _guess_archive(file: File) -> Guess:
    from eduanalytics.readers.purposes.documents import guess_by_paths

    with opened_zip(file) as archive:
        paths = [path for path in archive.namelist() if not path.endswith("/")]
    if guess := guess_by_paths(paths):
        return guess
    found = []
    for member in islice(members(file), _MEMBERS_READ):
        with suppress(InputError):
            if kind_of(member) is not Kind.ARCHIVE:
                found.append(guess_purpose(member))
    if found and (len(found) == 1 or all(one.sure is Purpose.MARKS for one in found)):
        return found[0]
    return Guess((Purpose.ANSWERS, Purpose.PROBLEMS, Purpose.READINGS))
