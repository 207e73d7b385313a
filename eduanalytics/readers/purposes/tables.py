"""What a table is for, by what its rows are about and whether its cells are marks, ticks or sentences."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np

from eduanalytics.errors import InputError
from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.dates import looks_like_date
from eduanalytics.readers.marks.inspection import Inspection, inspect_marks
from eduanalytics.readers.marks.layouts import read_responses
from eduanalytics.readers.marks.roles import heading_role, is_email, is_long_number, mostly
from eduanalytics.readers.purposes.guesses import Guess, Purpose
from eduanalytics.readers.skills.tables import find_skills
from eduanalytics.readers.tables.book import Book
from eduanalytics.readers.tables.grid import Grid, find_header, without_frame

LONGEST_PAPER = 200
"""More questions than this are a bank."""

_ROWS_JUDGED = 300
_LABEL_WORDS = 4
_SENTENCE = re.compile(r"(?:\S+\s+){3}\S|\s[^\W\d_]{2,}[.!]$|\w ?\?")
_STUDENT = re.compile(r"student|user|player|candidate|learner|pupil|participant|e-?mail", re.I)
_STATISTIC = re.compile(r"\b(?:count|ratio|number of)\b|%", re.I)
_ANY_THING = vocabulary.words("id, name, no, nr, number, code, key")
_OUTCOME = re.compile(r"outcome|objective|goal|competenc|lernziel|lernergebnis", re.I)
_SKILL = re.compile(rf"skill|\bkcs?\b|knowledge|\btags?\b|topic|standard|kompetenz|{_OUTCOME.pattern}", re.I)
_ASKS = re.compile(
    r"question|problem|\bitem|prompt|\bstem|exercise|task|frage|aufgabe|^q(?: no\.?)?$|^text$", re.I
)
_ANSWERS = re.compile(r"answer|response|essay|submission|antwort|réponse|respuesta|resposta", re.I)
_GRADED = re.compile(r"score|grade|points|marks?\b|feedback|label|^correct$", re.I)


class _Columns:
    """The headings of a sheet, and the filled cells of its first rows."""

    def __init__(self, grid: Grid) -> None:
        grid = without_frame(grid.take(slice(_ROWS_JUDGED)))
        header = find_header(grid)
        self.headings: list[str] = [text.replace("_", " ") for text in grid.text(header)]
        self.body = grid.take(slice(header + 1, None))
        self.cells = [[cell for cell in column if cell] for column in self.body.text().T.tolist()]

    @cached_property
    def worded(self) -> list[int]:
        """The columns of sentences, other than those such as a section's long name."""
        free = (at for at, heading in enumerate(self.headings) if heading_role(heading) is not Role.SECTION)
        return [at for at in free if _are_written(self.cells[at])]

    @cached_property
    def has_students(self) -> bool:
        """An "id" or a "name" may be anything's, so its cells decide."""
        for heading, cells in zip(self.headings[:12], self.cells, strict=False):
            is_vague = vocabulary.fold(heading) in _ANY_THING or not heading
            if not is_vague and heading_role(heading) in (*NAMES, *IDENTIFIERS):
                return True
            is_label = len(heading.split()) < _LABEL_WORDS and not _STATISTIC.search(heading)
            if is_label and _STUDENT.search(heading):
                return True
            if is_vague and cells and mostly(_is_person, cells):
                return True
        return False

    def headed(self, pattern: re.Pattern[str]) -> list[int]:
        labels = enumerate(self.headings)
        return [at for at, text in labels if len(text.split()) <= _LABEL_WORDS and pattern.search(text)]


def guess_table(book: Book) -> Guess:
    """Raises InputError if the file holds no table."""
    columns, found = _Columns(next(book.grids())), inspect_marks(book)
    if found.sheet and not found.sheet.is_plain:
        return _guess_export(book, found)
    is_marked = found.marks is not None and found.marks.earned.shape[1] > len(columns.worded)
    if columns.worded and not (is_marked and _has_question_labels(found)):
        guess = _guess_worded(book, columns, is_marked)
        # A report may open with a sheet about its questions.
        has_class = not columns.has_students and any(_Columns(grid).has_students for grid in book.grids())
        has_marks = is_marked and set(columns.worded).isdisjoint(columns.headed(_ASKS))
        is_rival = (has_class or has_marks) and not (guess.sure or Purpose.MARKS in guess.purposes)
        return replace(guess, purposes=(*guess.purposes, Purpose.MARKS)) if is_rival else guess
    if (
        not columns.has_students
        and len(columns.headings) == len({*columns.headed(_ASKS), *columns.headed(_ANSWERS)}) == 2
    ):
        return Guess((Purpose.PROBLEMS, Purpose.PAPER))
    if columns.has_students and not found.marks and any(map(_is_asked, columns.headings)):
        return Guess((Purpose.ANSWERS, Purpose.MARKS))
    if columns.has_students and found.marks:
        return Guess((Purpose.MARKS,), has_answers=bool(set(columns.worded) & set(columns.headed(_ANSWERS))))
    return _guess_grid(book, columns, found)


def _guess_export(book: Book, found: Inspection) -> Guess:
    """A report with neither marks nor answers goes to the marks' reader, which names the right one."""
    responses = None
    with suppress(InputError):
        responses = read_responses(book)
    if responses is None:
        return Guess((Purpose.MARKS,))
    if found.marks is None or found.marks.earned.isna().all(axis=None):
        return Guess((Purpose.ANSWERS,))
    typed = responses.cells.head(_ROWS_JUDGED)
    is_written = any(_are_written([cell for cell in typed[label] if cell]) for label in typed)
    return Guess((Purpose.MARKS,), has_answers=is_written)


def _guess_worded(book: Book, columns: _Columns, is_marked: bool) -> Guess:
    """Sentences are students' answers, questions, or outcomes."""
    worded, asking = set(columns.worded), columns.headed(_ASKS)
    answering = worded & set(columns.headed(_ANSWERS))
    is_under_question = any(
        columns.headings[at].endswith("?") or vocabulary.names_question(columns.headings[at]) for at in worded
    )
    if columns.has_students:
        is_either = not (answering or is_under_question)
        return Guess((Purpose.MARKS, Purpose.ANSWERS) if is_either else (Purpose.ANSWERS,))
    repeats = any(2 * len(set(columns.cells[at])) < len(columns.cells[at]) for at in asking)
    if answering and not worded & set(asking):
        return Guess((Purpose.ANSWERS,))
    if answering and repeats and columns.headed(_GRADED):
        return Guess((Purpose.ANSWERS,))
    if not asking:
        if columns.headed(_OUTCOME):
            return Guess((Purpose.OUTCOMES,))
        if is_under_question:
            return Guess((Purpose.ANSWERS, Purpose.PROBLEMS))
        return Guess((Purpose.PROBLEMS, Purpose.ANSWERS, Purpose.OUTCOMES))
    if 2 * len(columns.headed(_STATISTIC)) > len(columns.headings):
        return Guess((Purpose.MARKS, Purpose.PROBLEMS))
    size = max(grid.height for grid in book.grids()) - 1
    if size > LONGEST_PAPER:
        return Guess((Purpose.PROBLEMS,))
    is_tagged = bool(columns.headed(_SKILL)) or len(columns.headings) > len(worded) + 2
    is_numbered = any(cells and mostly(vocabulary.numbers_question, cells) for cells in columns.cells[:2])
    if is_tagged and is_numbered and not columns.headed(_ANSWERS) and _has_skills(book):
        labels = [cells for at, cells in enumerate(columns.cells[:2]) if cells and at not in worded]
        is_sure = any(mostly(vocabulary.names_question, cells) for cells in labels)
        return Guess((Purpose.SKILLS,) if is_sure else (Purpose.SKILLS, Purpose.PROBLEMS))
    if columns.headed(_SKILL):
        return Guess((Purpose.PROBLEMS,))
    return Guess((Purpose.PAPER, Purpose.PROBLEMS), questions=size)


def _guess_grid(book: Book, columns: _Columns, found: Inspection) -> Guess:
    """With no students named, ticks may be marks or skills. Other numbers are marks."""
    marks = found.marks
    if marks is not None and np.nanmax(marks.earned.to_numpy(), initial=0) > 1 and not columns.headed(_SKILL):
        return Guess((Purpose.MARKS,))
    across = mostly(vocabulary.numbers_question, columns.headings[1:])
    if not _has_skills(book):
        is_marks = marks is not None or columns.has_students or across
        return Guess((Purpose.MARKS,) if is_marks else ())
    if columns.has_students:
        return Guess((Purpose.MARKS,))
    down = any(cells and mostly(vocabulary.names_question, cells) for cells in columns.cells[:2])
    if columns.headed(_SKILL) or ((down or 0 in columns.headed(_ASKS)) and not across):
        is_transposed = marks is not None and mostly(_is_person, columns.headings[1:])
        return Guess((Purpose.SKILLS, Purpose.MARKS) if is_transposed else (Purpose.SKILLS,))
    return Guess((Purpose.MARKS, Purpose.SKILLS))


def _has_skills(book: Book) -> bool:
    with suppress(InputError):
        return not find_skills(book).skills.empty
    return False


def _has_question_labels(found: Inspection) -> bool:
    return mostly(vocabulary.names_question, [question.label for question in found.questions])


def _is_asked(heading: str) -> bool:
    """Whether a heading has a question's wording, as "Q1: Name a rock" does."""
    return heading.endswith("?") or (vocabulary.names_question(heading) and ": " in heading)


def _is_person(cell: str) -> bool:
    words = cell.replace(",", " ").split()
    is_name = 1 < len(words) < 4 and all(word.istitle() and word.isalpha() for word in words)
    return is_name or is_email(cell) or is_long_number(cell)


def _are_written(cells: list[str]) -> bool:
    """Whether they are mostly sentences. A date with its time has as many words."""
    sentences = sum(bool(_SENTENCE.search(cell[:200])) and not looks_like_date(cell[:60]) for cell in cells)
    return 2 * sentences >= len(cells) > 0
