"""Whether a file that came with an exam is its paper or the course's outcomes."""

import re
from contextlib import suppress
from typing import Literal

from eduanalytics.errors import InputError
from eduanalytics.readers.documents.lists import OUTCOME_WORD
from eduanalytics.readers.files import File, members
from eduanalytics.readers.outcomes import read_outcomes
from eduanalytics.readers.problems.banks import read_problems, table_columns
from eduanalytics.readers.problems.papers import signs
from eduanalytics.readers.problems.recognise import Format, format_of

Role = Literal["paper", "outcomes", "either"]

_NAMED_OUTCOMES = re.compile(rf"{OUTCOME_WORD}|syllabus", re.IGNORECASE)
_NAMED_PAPER = re.compile(r"paper|questions|exam|quiz|test|midterm|final|klausur", re.IGNORECASE)
_STUDENTS = re.compile(r"student|user|player|(?:first|last|sur) ?name|e-?mail", re.IGNORECASE)
_QUESTIONS = re.compile(
    r"(?:question|item|problem|frage|aufgabe)s?(?: ?(?:text|no\.?|number))?|q", re.IGNORECASE
)
_PROSE = (Format.TYPED, Format.DOCUMENT, Format.LATEX)
_FEWEST_WORDS = 4


def role_of(file: File, *, may_be_marks: bool = True) -> Role | None:
    """None for anything else, such as marks or a skills table, whose own readers can say what is amiss.

    Unless it `may_be_marks`, a document with few words, or a zip that holds problems, is not turned away.

    >>> role_of(File("a.txt", b"1. Why do plates move?\\n2. What is magma?"))
    'paper'
    >>> role_of(File("a.txt", b"Explain why plates move\\nDescribe how magma forms"))
    'either'
    """
    with suppress(InputError):
        form = format_of(file)
        if form is Format.TABLE:
            return _role_of_table(file)
        if form is Format.TYPED and file.content.partition(b"\n")[0].count(b"\t") > 2:
            return None
        if form in _PROSE:
            role = _role_of_prose(file)
            return role if role or may_be_marks or form is Format.TYPED else "either"
        if form is not Format.ARCHIVE or not may_be_marks or _is_qti(file):
            read_problems(file)
            return "paper"
    return None


def _role_of_prose(file: File) -> Role | None:
    texts = read_problems(file).texts
    asking = sum("?" in text or bool(signs.FIRST_OPTION.search(text)) for text in texts)
    if _NAMED_OUTCOMES.search(file.name):
        return "outcomes"
    is_paper, are_tasks = 4 * asking >= len(texts), False
    with suppress(InputError):
        outcomes = read_outcomes(file)
        if outcomes.is_headed and "?" not in "".join(outcomes.statements.values()) and asking < 3:
            return "either" if _NAMED_PAPER.search(file.name) else "outcomes"
        are_tasks = outcomes.are_tasks
    if is_paper or (_NAMED_PAPER.search(file.name) and _are_sentences(texts)):
        return "paper"
    return "either" if are_tasks or _are_sentences(texts) else None


def _role_of_table(file: File) -> Role | None:
    """Wording beside skills, or beside ticks, makes a skills table."""
    bank, columns = read_problems(file), table_columns(file)
    if not _are_sentences(bank.texts) or columns is None or any(map(_STUDENTS.search, columns.names)):
        return None
    has_questions = any(map(_QUESTIONS.fullmatch, columns.names))
    with suppress(InputError):
        outcomes = read_outcomes(file)
        if not has_questions and (outcomes.is_headed or _NAMED_OUTCOMES.search(file.name)):
            return "outcomes"
    is_tagged = columns.skill or any(map(_NAMED_OUTCOMES.search, columns.names))
    return "paper" if has_questions and bank.other_columns.empty and not is_tagged else None


def _is_qti(file: File) -> bool:
    return any(member.name.endswith("imsmanifest.xml") for member in members(file))


def _are_sentences(texts: tuple[str, ...]) -> bool:
    return 2 * sum(sum(map(str.isalpha, text.split())) >= _FEWEST_WORDS for text in texts) > len(texts)
