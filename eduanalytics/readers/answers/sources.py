"""Written answers from an LMS export, a plain table, students' files or pasted text."""

import math
import re
from dataclasses import replace
from itertools import islice

from eduanalytics.answers.questions import Answers, Question
from eduanalytics.doubts import Doubt, Replies, settled
from eduanalytics.errors import InputError, naming
from eduanalytics.readers.answers.headings import has_headings
from eduanalytics.readers.answers.markup import as_seen, is_editors_html
from eduanalytics.readers.answers.plain_tables import Sheet, read_plain
from eduanalytics.readers.answers.prose import read_prose
from eduanalytics.readers.answers.submissions.collecting import (
    ACCEPTED,
    check_count,
    read_submissions,
    recognised,
)
from eduanalytics.readers.answers.submissions.own_names import names_a_person
from eduanalytics.readers.answers.submissions.texts import DOCUMENTS, PAGES
from eduanalytics.readers.answers.submissions.uploads import Upload
from eduanalytics.readers.decoding import decode
from eduanalytics.readers.documents import read_content
from eduanalytics.readers.files import File, Sources, load, members, opened_zip, read_file
from eduanalytics.readers.kinds import Kind, require
from eduanalytics.readers.marks.layouts import Responses, read_responses
from eduanalytics.readers.tables.book import Book
from eduanalytics.text.blocks import has_gap
from eduanalytics.text.phrasing import counted, listed

_KINDS = (Kind.TEXT, Kind.WORKBOOK, Kind.ARCHIVE, *DOCUMENTS)
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_PROSE_SUFFIXES = (".txt", ".md")
_GRADESCOPE_TABLE = "submission_metadata.csv"
_TWO_CELLS = re.compile(r"[^\t\n]{1,60}\t[^\n]*(?:\n|\Z)")


def read_answers(
    source: Sources,
    attempt: str = "last",
    sheet: str | None = None,
    *,
    label: str = "Q1",
    replies: Replies | None = None,
) -> Answers:
    r"""The written answers in one file or a list of files. An editor's HTML becomes the text that the student saw.

    One file may be an export of Moodle, Canvas, Blackboard, D2L, Google Forms or Microsoft Forms; a table
    with a column for each question or a row for each answer; a zip of submissions; or a text file as
    `read_pasted` takes it. Several files are submissions. `attempt` is "last", "first" or "highest",
    `label` names a question that the file does not, and `replies` settle the result's doubts.

    Raises:
        InputError: A file is of another kind, empty, damaged or past a limit, or holds no written answers.

    >>> import io
    >>> answers = read_answers(io.BytesIO(b"ID,Name,Q1: Why? (4 pts)\n007,Ann,It cools.\n008,Bo,\n"))
    >>> answers["Q1"].answers, answers["Q1"].text, answers["Q1"].possible
    ({'007': 'It cools.', '008': ''}, 'Why?', 4.0)
    """
    sources = source if isinstance(source, list | tuple) else [source]
    if len(sources) == 1:
        file = load(sources[0])
        with naming(file.name):
            return _with_gaps_noted(_one_file(file, label, attempt, sheet, replies or {}))
    # Among others, an empty file is a blank answer and a damaged one is marked, so `load` must not refuse them.
    files = [each if isinstance(each, File) else read_file(each) for each in sources]
    for file in files:
        if comes_alone(file):
            raise InputError("A table or a zip must come on its own.", "Add one at a time.", file=file.name)
    return _with_gaps_noted(read_submissions(files, label, attempt, replies or {}))


def read_pasted(text: str, label: str = "Q1", replies: Replies | None = None) -> Answers:
    r"""Answers from typed or pasted text: cells copied from a spreadsheet, or one answer after another.

    Anonymous answers are parted by lines such as "---" or, failing those, by blank lines, or else by lines.

    >>> read_pasted("It cools.\nIt sinks.\n\nNo idea")["Q1"].answers
    {'Answer 1': 'It cools.\nIt sinks.', 'Answer 2': 'No idea'}
    >>> read_pasted("Ann\tIt cools.\nBo\tNo idea")["Q1"].answers
    {'Ann': 'It cools.', 'Bo': 'No idea'}
    """
    if not text.strip():
        raise InputError("There is no text.", "Paste the answers, with a blank line between them.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n")
    if not _is_table(text):
        return read_prose(text, label, replies or {}, [])
    if not has_headings(text) and text.partition("\n")[0].count("\t") == 1 and "?\n" not in text[:200]:
        text = f"Student\tAnswer\n{text}"
    return read_answers(File("", text.encode(errors="replace")), label=label, replies=replies)


def comes_alone(file: File) -> bool:
    """Whether it is a whole class's table or zip, and not one student's submission."""
    return file.suffix in (*_TABLE_SUFFIXES, ".zip") and not _is_named_by_a_system(file)


def _one_file(file: File, label: str, attempt: str, sheet: str | None, replies: Replies) -> Answers:
    kind = require(file, _KINDS, ACCEPTED)
    if kind is Kind.ARCHIVE:
        if (table := _table_in(file)) is None:
            return read_submissions(members(file), label, attempt, replies)
        return _one_file(table, label, attempt, sheet, replies)
    if file.suffix not in _TABLE_SUFFIXES and _is_named_by_a_system(file):
        return read_submissions([file], label, attempt, replies)
    if kind in DOCUMENTS or (file.suffix in PAGES and b"<table" not in file.content.lower()):
        content = read_content(file, replies)
        return _one_text(file, content.text, label, replies, list(content.doubts))
    if kind is Kind.TEXT and file.suffix in _PROSE_SUFFIXES:
        decoded = decode(file.content, replies)
        if not _is_table(decoded.text):
            return _one_text(file, decoded.text, label, replies, list(decoded.doubts))
    book = Book(file, replies, holding="Answers")
    if responses := read_responses(book, attempt, sheet, replies=replies):
        return _tidied(_from_export(responses), is_html=responses.is_html, replies=replies)
    return _tidied(read_plain(book, label, attempt, sheet, replies), replies=replies)


def _table_in(archive: File) -> File | None:
    """The table that is all of an archive, as Google Forms sends it, or that holds Gradescope's typed answers."""
    with opened_zip(archive) as opened:
        names = opened.namelist()
    check_count(sum(not name.endswith("/") for name in names))
    if any(name.rpartition("/")[2] == _GRADESCOPE_TABLE for name in names):
        return next((file for file in members(archive) if file.name.endswith(_GRADESCOPE_TABLE)), None)
    first = list(islice(members(archive), 2))
    if len(first) > 1 and all(
        one.suffix in _TABLE_SUFFIXES and not _is_named_by_a_system(one) for one in first
    ):
        raise InputError("The zip holds several tables.", "Unzip it, and add one at a time.")
    if len(first) != 1 or first[0].suffix == ".zip" or _is_named_by_a_system(first[0]):
        return None
    is_table = first[0].suffix in _TABLE_SUFFIXES or has_headings(decode(first[0].content[:20_000]).text)
    return load(first[0]) if is_table else None


def _is_named_by_a_system(file: File) -> bool:
    return bool(recognised([Upload(file.name, "")])[0])


def _is_table(text: str) -> bool:
    return has_headings(text) or (bool(_TWO_CELLS.match(text)) and 2 * text.count("\t") > text.count("\n"))


def _one_text(file: File, text: str, label: str, replies: Replies, doubts: list[Doubt]) -> Answers:
    """A lone text is many students' answers, and a document one student's, unless its name says otherwise."""
    is_plain, is_named = file.suffix in _PROSE_SUFFIXES, names_a_person(file.name)
    whose = "several" if is_plain else "one"
    if is_plain == is_named:
        options = {"one": "One student's answer, named after them", "several": "Several students' answers"}
        whose = settled(Doubt("whose", "What does this file hold?", options), replies, doubts)
    if whose == "one":
        return replace(read_submissions([file], label, "last", replies), doubts=tuple(doubts))
    return read_prose(text, label, replies, doubts)


def _from_export(responses: Responses) -> Sheet:
    questions = [
        Question(
            label,
            responses.cells[label].to_dict(),
            responses.texts.get(label, ""),
            possible=None if math.isnan(possible) else possible or None,
        )
        for label, possible in responses.possible.items()
    ]
    notes = [f"Read as: {responses.kind}.", *responses.notes]
    return Sheet(questions, responses.students, notes, list(responses.doubts))


def _tidied(found: Sheet, *, is_html: bool | None = None, replies: Replies) -> Answers:
    """An export says whether its cells are HTML. In a plain table, each question's answers decide."""
    questions, students, notes, doubts = found
    questions = [
        as_seen(one) if is_html or (is_html is None and is_editors_html(one, replies, doubts)) else one
        for one in questions
    ]
    if not any(question.answered for question in questions):
        raise InputError(
            "There are no written answers.", "Export the students' responses, not only their marks."
        )
    if unanswered := [question.label for question in questions if not question.answered]:
        notes.append(f"Left out, as nobody answered: {listed(unanswered)}.")
    return Answers(tuple(one for one in questions if one.answered), students, tuple(notes), tuple(doubts))


def _with_gaps_noted(answers: Answers) -> Answers:
    gaps = sum(has_gap(text) for question in answers.questions for text in question.answers.values())
    note = f"A picture or a file that could not be read is marked in {counted(gaps, 'answer')}: see the original."
    return replace(answers, notes=(*answers.notes, note)) if gaps else answers
