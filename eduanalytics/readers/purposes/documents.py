"""What a document is for, by how much of it asks and how much of it tells."""

import re
from contextlib import suppress
from pathlib import PurePosixPath

from eduanalytics.errors import InputError
from eduanalytics.readers.answers.headings import has_headings
from eduanalytics.readers.answers.submissions.collecting import recognised
from eduanalytics.readers.answers.submissions.own_names import names_a_person
from eduanalytics.readers.answers.submissions.uploads import Upload
from eduanalytics.readers.decoding import decode
from eduanalytics.readers.documents import read_content
from eduanalytics.readers.documents.lists import TASK_VERBS
from eduanalytics.readers.files import File, opened_zip
from eduanalytics.readers.kinds import Kind
from eduanalytics.readers.outcomes import read_outcomes
from eduanalytics.readers.problems.banks import read_problems
from eduanalytics.readers.problems.papers import signs
from eduanalytics.readers.problems.recognise import Format, format_of
from eduanalytics.readers.purposes.guesses import Guess, Purpose, named_for
from eduanalytics.readers.purposes.tables import LONGEST_PAPER, guess_table
from eduanalytics.readers.tables.book import Book

_PROSE = (Format.TYPED, Format.DOCUMENT, Format.LATEX)
_PAGES_READ = 12
_LONGEST_XML = 3 * 2**20
# A text of fewer words may be one student's answer, and one of more is no mere list.
_SHORT_WORDS = 400
_PARAGRAPH_WORDS = 40
# The shares of sentences that ask: below the first a text tells, and above the second it is questions.
_TELLS, _ASKS = 0.15, 0.4
_SENTENCE = re.compile(r"[^\W\d_](?:[^.?!\n]|[.?!](?=\S))*[.?!]?")
_WORTH = re.compile(r"[(\[]\s*\d[\d.]*\s*(?:marks?|points?|pts?|punkte?|p)\b", re.I)
_NUMBERED = re.compile(rf"^\W*(?:{signs.WORD}) ?\d", re.I | re.M)
_TAGGED = re.compile(
    r"\s*(?:Q|Question ?)?\d+[a-z]?\s*:(?:\s*[^\s,;?]+(?: [^\s,;?]+){0,2}\s*(?:[,;]|$))+", re.I
)
_SYLLABUS = re.compile(r"syllabus|office hours|prerequisites|grading policy|course description", re.I)
_COVER = re.compile(r"\b(?:exam(?:ination)?|midterm|klausur|time allowed|(?:max\w*|total)\.? marks)\b", re.I)
_COVER_CHARACTERS = 300
_LATEX_QUESTION = re.compile(rb"^\s*\\(?:begin\{question|question\b)", re.M)
_QUESTION_FILES = ("imsmanifest.xml", ".gift", ".qti")


def guess_document(file: File, kind: Kind) -> Guess:
    """Raises InputError if it is damaged or locked."""
    if kind is Kind.PDF:
        from eduanalytics.readers.documents.pdf_lines import first_pages

        file = first_pages(file, _PAGES_READ)
    elif kind is not Kind.TEXT and _is_long_package(file):
        return Guess((Purpose.READINGS, Purpose.PROBLEMS))
    form = format_of(file)
    if form is Format.TABLE or (form is Format.TYPED and _is_table(decode(file.content).text)):
        return guess_table(Book(file))
    if form not in _PROSE or (form is Format.LATEX and _LATEX_QUESTION.search(file.content)):
        return _guess_questions(file, is_bank=form is Format.JSON)
    return _guess_prose(file, read_content(file).text)


def guess_by_paths(paths: list[str]) -> Guess | None:
    """What the names in a zip give away: a system's export of questions, or files named after students."""
    is_xml = 2 * sum(path.lower().endswith(".xml") for path in paths) > len(paths)
    if is_xml or any(path.lower().endswith(_QUESTION_FILES) for path in paths):
        return Guess((Purpose.PAPER, Purpose.PROBLEMS))
    is_named = 2 * sum(any(map(names_a_person, PurePosixPath(path).parts)) for path in paths) > len(paths)
    is_gradescope = any(path.endswith("submission_metadata.csv") for path in paths)
    is_tables = all(path.lower().endswith(".csv") for path in paths)
    if is_gradescope or recognised([Upload(path, "") for path in paths])[0] or (is_named and not is_tables):
        return Guess((Purpose.ANSWERS,))
    return None


def _guess_prose(file: File, text: str) -> Guess:
    lines, words = [line for line in text.split("\n") if line.strip()], len(text.split())
    if lines and all(map(_TAGGED.fullmatch, lines)):
        return Guess((Purpose.SKILLS,))
    named = named_for(file.name)
    sentences = [one for one in _SENTENCE.findall(text) if " " in one.strip()]
    questions = sum(one.endswith("?") for one in sentences)
    tasks = sum(one.split()[0].lower().strip(",") in TASK_VERBS and one[-1] != "?" for one in sentences)
    options = len(signs.FIRST_OPTION.findall(text))
    keys = sum(bool(signs.ANSWER.match(line)) for line in lines)
    signals = max(len(_WORTH.findall(text)), len(_NUMBERED.findall(text)), keys)
    share = (questions + tasks + options + signals) / max(len(sentences), 1)

    if Purpose.OUTCOMES in named:
        return Guess((Purpose.OUTCOMES,))
    if Purpose.GOALS in named:
        return Guess((Purpose.OUTCOMES, Purpose.GOALS))
    is_list = words < _SHORT_WORDS or share >= _ASKS
    if (is_list and questions + options + signals < 3) or _SYLLABUS.search(text):
        with suppress(InputError):
            outcomes = read_outcomes(file)
            is_stated = "?" not in "".join(outcomes.statements.values())
            if outcomes.is_headed and is_stated and Purpose.PAPER not in named:
                return Guess((Purpose.OUTCOMES,) if is_list else (Purpose.OUTCOMES, Purpose.READINGS))
            if is_list and is_stated and (2 * tasks > len(lines) or outcomes.are_tasks or outcomes.is_headed):
                return Guess((Purpose.OUTCOMES, Purpose.PAPER, Purpose.GOALS))
    is_exam = Purpose.PAPER in named or bool(_COVER.search(text[:_COVER_CHARACTERS]))
    # A chapter may open with a paragraph of questions, and a handout may be full of them.
    is_flowing = not (options or is_exam) and (
        words > 4 * _SHORT_WORDS or (not signals and words > _PARAGRAPH_WORDS * len(lines))
    )
    if (share >= _ASKS and not is_flowing) or (is_exam and share >= _TELLS and max(signals, options) >= 3):
        return _guess_questions(file)
    if share >= _TELLS or signals >= 3 or is_exam:
        return Guess((Purpose.PAPER, Purpose.PROBLEMS, Purpose.READINGS))
    if (
        names_a_person(file.name)
        or Purpose.ANSWERS in named
        or (words < _SHORT_WORDS and not _has_title(lines))
    ):
        return Guess((Purpose.READINGS, Purpose.ANSWERS))
    return Guess((Purpose.READINGS,))


def _guess_questions(file: File, is_bank: bool = False) -> Guess:
    """The opening of a long export is cut short and so cannot be read. That is a bank too."""
    with suppress(InputError):
        if not is_bank and (count := len(read_problems(file))) <= LONGEST_PAPER:
            return Guess((Purpose.PAPER, Purpose.PROBLEMS), questions=count)
    return Guess((Purpose.PROBLEMS,))


def _has_title(lines: list[str]) -> bool:
    return len(lines) > 1 and len(lines[0].split()) < 12 and lines[0].rstrip()[-1] not in ".?!"


def _is_table(text: str) -> bool:
    lines = text.strip("\r\n").split("\n")[:20]
    is_ruled = len(lines) > 1 and any(all(line.count(rule) > 1 for line in lines) for rule in "\t|")
    return is_ruled or has_headings(text)


def _is_long_package(file: File) -> bool:
    with opened_zip(file) as archive:
        return (
            sum(one.file_size for one in archive.infolist() if one.filename.endswith(".xml")) > _LONGEST_XML
        )
