"""Written answers from an LMS export, a plain table, text files or pasted text."""

import io
import math
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePosixPath

import pandas as pd

from eduanalytics.answers.questions import Answers, Question, anonymous_label
from eduanalytics.errors import InputError
from eduanalytics.readers.answers.plain_tables import Sheet, has_headings, read_plain
from eduanalytics.readers.decoding import decode
from eduanalytics.readers.files import File, Source, damaged, load
from eduanalytics.readers.marks.layouts import Responses, read_responses
from eduanalytics.readers.tables.book import Book
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.text.markup import html_to_text
from eduanalytics.text.phrasing import counted, listed

TEXT_SUFFIXES = (".txt", ".md")

# Moodle and the Forms export plain text, in which a tag is something that the student typed.
_HTML_EXPORTS = ("Blackboard", "Canvas", "D2L")
_EDITOR_HTML = re.compile(r"<(?:p|div|ul|ol|span)\b.*>", re.IGNORECASE | re.DOTALL)
_SEPARATORS = (
    re.compile(r"^[ \t]*[-=_*]{3,}[ \t]*$", re.MULTILINE),
    re.compile(r"\n[ \t]*\n"),
    re.compile(r"\n"),
)
_ID = re.compile(r"[A-Za-z]{0,3}\d{3,}")


def read_answers(source: Source, attempt: str = "last", sheet: str | None = None) -> Answers:
    r"""The written answers in one file. An editor's HTML becomes the text that the student saw.

    The file may be an export of Moodle, Canvas, Blackboard, D2L, Google Forms or Microsoft Forms; a table
    with a column for each question or a row for each answer; a zip of one text file for each student; or
    a text file as `read_pasted` takes it. `attempt` is "last", "first" or "highest".

    Raises:
        InputError: The file is empty, damaged or past a limit, or holds no written answers.

    >>> answers = read_answers(io.BytesIO(b"ID,Name,Q1: Why? (4 pts)\n007,Ann,It cools.\n008,Bo,\n"))
    >>> answers["Q1"].answers, answers["Q1"].text, answers["Q1"].possible
    ({'007': 'It cools.', '008': ''}, 'Why?', 4.0)
    """
    file = load(source)
    with _naming(file.name):
        if texts := _zipped_texts(file):
            return read_answer_files(texts)
        if is_prose(file):
            return _from_prose(decode(file.content).text, "Q1")
        if responses := read_responses(file, attempt, sheet):
            return _tidied(_from_export(responses), is_html=responses.kind.startswith(_HTML_EXPORTS))
        return _tidied(read_plain(Book(file), attempt, sheet), is_html=False)


def read_answer_files(sources: Iterable[Source], label: str = "Q1") -> Answers:
    """One question's answers from text files, each of which is named after its student's name or id."""
    # `load` refuses an empty file, which here is a blank answer.
    files = [source if isinstance(source, File) else load(source) for source in sources]
    names = [" ".join(PurePosixPath(file.name).stem.replace("_", " ").split()) for file in files]
    ids = [next((word for word in name.split() if _ID.fullmatch(word)), "") for name in names]
    labels = made_unique(student_id or name for student_id, name in zip(ids, names, strict=True))
    texts = [decode(file.content).text.strip() for file in files]
    for file, text in zip(files, texts, strict=True):
        if "\0" in text:
            raise InputError("This is not a text file.", "Save it as plain text.", file=file.name)
    students = pd.DataFrame({"name": names, "id": ids, "section": ""}, labels, dtype=str)
    return Answers((Question(label, dict(zip(labels, texts, strict=True))),), students)


def read_pasted(text: str, label: str = "Q1") -> Answers:
    r"""Answers from typed or pasted text: cells copied from a spreadsheet, or anonymous answers.

    Anonymous answers are parted by lines such as "---" or, failing those, by blank lines, or else by lines.

    >>> read_pasted("It cools.\nIt sinks.\n\nNo idea")["Q1"].answers
    {'Answer 1': 'It cools.\nIt sinks.', 'Answer 2': 'No idea'}
    >>> read_pasted("Ann\tIt cools.\nBo\tNo idea")["Q1"].answers
    {'Ann': 'It cools.', 'Bo': 'No idea'}
    """
    if not text.strip():
        raise InputError("There is no text.", "Paste the answers, with a blank line between them.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n")
    if has_headings(text):
        return read_answers(File("", text.encode()))
    if re.match(r"[^\t\n]{1,60}\t[^\t\n]*(?:\n|\Z)", text) and 2 * text.count("\t") > text.count("\n"):
        [question] = (answers := read_answers(File("", f"Student\tAnswer\n{text}".encode()))).questions
        return replace(answers, questions=(replace(question, label=label),))
    return _from_prose(text, label)


def is_prose(file: File) -> bool:
    """Whether a file is running text rather than a table."""
    return file.suffix in TEXT_SUFFIXES and not has_headings(decode(file.content).text)


def _from_prose(text: str, label: str) -> Answers:
    separator = next((one for one in _SEPARATORS if one.search(text.strip())), _SEPARATORS[-1])
    texts = filter(None, map(str.strip, separator.split(text)))
    answers = {anonymous_label(number): answer for number, answer in enumerate(texts, 1)}
    if not answers or "\0" in text:
        raise InputError(
            "There are no written answers.", "Give plain text, with a blank line between answers."
        )
    students = pd.DataFrame("", list(answers), ["name", "id", "section"], dtype=str)
    note = f"The text was read as {counted(len(answers), 'answer')} with no names."
    return Answers((Question(label, answers),), students, (note,))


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
    return Sheet(questions, responses.students, (f"Read as: {responses.kind}.", *responses.notes))


def _tidied(found: Sheet, *, is_html: bool) -> Answers:
    questions, students, notes = found
    questions = [_as_seen(question, is_html) for question in questions]
    if not any(question.answered for question in questions):
        raise InputError(
            "There are no written answers.", "Export the students' responses, not only their marks."
        )
    if unanswered := [question.label for question in questions if not question.answered]:
        notes += (f"Left out, as nobody answered: {listed(unanswered)}.",)
    return Answers(tuple(question for question in questions if question.answered), students, notes)


def _as_seen(question: Question, is_html: bool) -> Question:
    """In a plain table, HTML is an editor's only if most of the answers to the question are in it."""
    marked_up = sum(bool(_EDITOR_HTML.fullmatch(text)) for text in question.answers.values())
    if not is_html and 2 * marked_up <= question.answered:
        return question
    answers = {student: html_to_text(text) for student, text in question.answers.items()}
    return replace(question, answers=answers)


def _zipped_texts(file: File) -> list[File]:
    """The members of an archive that holds several text files and nothing else."""
    if not file.is_zip:
        return []
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        members = [
            name
            for name in archive.namelist()
            if not (name.endswith("/") or PurePosixPath(name).name.startswith("."))
        ]
        if len(members) < 2 or not all(name.lower().endswith(TEXT_SUFFIXES) for name in members):
            return []
        try:
            return [File(PurePosixPath(name).name, archive.read(name)) for name in members]
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
            raise damaged(file) from None


@contextmanager
def _naming(file: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.file = error.file or file
        raise
