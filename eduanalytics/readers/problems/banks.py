"""A problem bank from a table, from text files or from pasted text."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from eduanalytics.errors import InputError
from eduanalytics.readers.decoding import decode
from eduanalytics.readers.files import File, Source, load
from eduanalytics.readers.tables.book import read_table
from eduanalytics.text.phrasing import counted, listed
from eduanalytics.topics.bank import Bank
from eduanalytics.topics.words.corpus import check_size

TEXT_SUFFIXES = (".txt", ".md", ".tex")
LONGEST_SINGLE_PROBLEM = 2_000
_ROWS_JUDGED = 1_000

_TEXT_HEADER = re.compile(r"text|problem|question|prompt|\bstem|body|exercise|\bitem|task|aufgabe|frage")
_NOT_TEXT_HEADER = re.compile(
    r"answer|solution|feedback|hint|explanation|title|type|name|lösung|antwort|titel"
)
_ID_HEADER = re.compile(r"\b(?:id|no|nr|num|number|nummer|key|code|ref)\b|^#$|(?:problem|question|item)id")
_SKILL_HEADERS = (
    re.compile(r"skill|\bkcs?\b|knowledge comp|kompetenz|fertigkeit"),
    re.compile(r"\btags?\b|objective|outcome|standard|concept|lernziel"),
    re.compile(r"topic|categor|\bthem|kategorie"),
)
_LIKE_A_PROBLEM = re.compile(r"\S\s+\S+\s+\S|[?=+×÷^<$\\]|\d\s*[*/]\s*\d+\s*(?:$|[^\d/])|[\u3040-\u9fff]{5}")
_NUMBERING = re.compile(r"^[ \t]*(?:(?:problem|question|aufgabe|q) ?)?\d{1,6}[.):](?:[ \t]+|$)", re.I | re.M)
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_FORMULA_GUARD = re.compile(r"\A'(?=[-+=@])")  # What keeps a spreadsheet from computing -3 + 4.
_NO_SKILL = {"", "-", "–", "?", "n/a", "na", "none", "null", "nan"}


@dataclass(frozen=True)
class Columns:
    """The names of a table's columns. An empty one means that there is none."""

    text: str
    id: str = ""
    skill: str = ""


def read_problems(
    source: Source | list[Source] | tuple[Source, ...],
    *,
    text: str | None = None,
    id: str | None = None,
    skill: str | None = None,
    sheet: str | None = None,
) -> Bank:
    r"""The problems of a CSV file, a workbook, a text file or a list of text files.

    `text`, `id` and `skill` name a table's columns, which are otherwise guessed; "" means none.

    Raises:
        InputError: The file is unreadable, has no column of problems, or is past the limit.

    >>> import io
    >>> read_problems(io.BytesIO(b"No.,Question,Skills\n007,3/4 + 1/2,Adding; Fractions\n"))[0]
    Problem(id='007', text='3/4 + 1/2', skills=('Adding', 'Fractions'))
    """
    sources = source if isinstance(source, (list, tuple)) else [source]
    files = [load(each) for each in sources]
    if len(files) != 1 or not is_table(files[0]):
        return _bank_of_files(files)
    table = read_problem_table(files[0], sheet)
    guess = guess_columns(table)
    columns = Columns(
        text or guess.text, guess.id if id is None else id, guess.skill if skill is None else skill
    )
    return bank_of_table(table, columns, files[0].name)


def is_table(file: File) -> bool:
    """Whether a file is read as a table. A text file is one if it has tabs between named columns."""
    if file.suffix not in TEXT_SUFFIXES:
        return True
    lines = decode(file.content[:20_000]).text.splitlines()[:10]
    return any("\t" in line and any(map(_names_text, line.split("\t"))) for line in lines)


def read_problem_table(file: File, sheet: str | None = None) -> pd.DataFrame:
    """A file's table, as text. Where the first row is already a problem, the columns are numbered."""
    table = read_table(file, sheet)
    if not any(map(_names_text, table)) and any(_LIKE_A_PROBLEM.search(name) for name in table):
        first = [re.sub(r"^Column [A-Z]+$", "", name) for name in table]
        names = [f"Column {number}" for number in range(1, len(first) + 1)]
        table = pd.DataFrame([first, *table.to_numpy().tolist()], columns=names, dtype=str)
    check_size(len(table), file.name)
    if table.empty:
        raise InputError("There are no problems under the header.", "Add one on each row.", file=file.name)
    return table


def guess_columns(table: pd.DataFrame) -> Columns:
    """The likeliest columns, by their names and by what they hold."""
    sample = table.iloc[:: len(table) // _ROWS_JUDGED + 1]
    filled = {name: [cell for cell in sample[name] if cell] for name in table}

    def text_merit(name: str) -> tuple[bool, int]:
        return _names_text(name), sum(map(len, set(filled[name])))

    prose = [name for name, cells in filled.items() if _holds_problems(name, cells)]
    text = max(prose, key=text_merit, default="")
    rest = [name for name in table if name != text and table[name].any()]
    named = [name for header in _SKILL_HEADERS for name in rest if header.search(_folded(name))]
    # A skill's name is more use than its number.
    skill = min(named, key=lambda name: bool(_ID_HEADER.search(_folded(name))), default="")
    ids = [name for name in rest if name not in named and _ID_HEADER.search(_folded(name))]
    if not ids and table.columns[0] in set(rest) - set(named) - set(prose) and table.iloc[:, 0].is_unique:
        ids = [table.columns[0]]
    return Columns(text, max(ids, key=lambda name: len(set(filled[name])), default=""), skill)


def bank_of_table(table: pd.DataFrame, columns: Columns, file: str = "") -> Bank:
    """One problem for each row. Without ids, they are numbered from 1."""
    if not columns.text:
        remedy = f"Its columns are {listed(table.columns)}. Head the one with the problems “text”."
        raise InputError("No column holds the text of problems.", remedy, file=file)
    chosen = [name for name in (columns.text, columns.id, columns.skill) if name]
    for name in chosen:
        if name not in table:
            raise InputError(f"There is no column called {name}.", f"Choose from {listed(table)}.", file=file)
    texts = tuple(_FORMULA_GUARD.sub("", cell) for cell in table[columns.text].tolist())
    ids = tuple(table[columns.id].tolist()) if columns.id else _numbers(len(table))
    skills = _split_skills(table[columns.skill].tolist()) if columns.skill else ((),) * len(table)
    notes = [f"The problems come from the column “{columns.text}”."]
    if columns.skill:
        notes.append(f"{counted(sum(map(bool, skills)), 'problem')} had skills in “{columns.skill}”.")
    if empty := [name for name, text in zip(ids, texts, strict=True) if not text]:
        notes.append(f"Kept with no text: {listed(empty)}.")
    if repeated := [name for name, times in Counter(ids).items() if name and times > 1]:
        notes.append(f"Kept with an id that is used more than once: {listed(repeated)}.")
    return Bank(ids, texts, skills, table.drop(columns=chosen).reset_index(drop=True), tuple(notes))


def bank_of_text(text: str, file: str = "") -> Bank:
    r"""Typed problems: numbered, or else parted by blank lines, or else one to a line.

    >>> bank_of_text("Quiz\n1. Add 2 and 3.\nShow your work.\n2) Halve 8.").texts
    ('Add 2 and 3.\nShow your work.', 'Halve 8.')
    """
    text = "\n".join(text.replace("\xa0", " ").splitlines()).strip()
    if not text:
        raise InputError("There are no problems here.", "Put one on each line.", file=file)
    title, *numbered = _NUMBERING.split(text)
    paragraphs, lines = _BLANK_LINE.split(text), text.split("\n")
    if len(numbered) > 1 and len(title) <= len(text) / len(numbered):
        parts, note = numbered, "Each number starts a problem."
        if title.strip():
            note += f" Left out above the first: “{' '.join(title.split())}”."
    # A few stray blank lines in a long list do not make its stretches into problems.
    elif len(paragraphs) > 1 and len(lines) <= 9 * len(paragraphs):
        parts, note = paragraphs, "Blank lines part the problems."
    else:
        parts, note = lines, "Each line is a problem."
    texts = tuple(filter(None, map(str.strip, parts)))
    check_size(len(texts), file)
    return Bank(_numbers(len(texts)), texts, ((),) * len(texts), notes=(note,))


def _bank_of_files(files: list[File]) -> Bank:
    """Among several text files, a short one is one problem, and a long one is split."""
    if not files:
        raise InputError("No file was given.", "Choose a table or some text files.")
    ids: list[str] = []
    texts: list[str] = []
    for file in files:
        if is_table(file):
            raise InputError(
                "A table must come on its own.", "Put the problems in one table.", file=file.name
            )
        content = decode(file.content).text.strip()
        if "\0" in content:
            raise InputError("This is not a text file.", "Save it as plain text.", file=file.name)
        if len(files) == 1:
            return bank_of_text(content, file.name)
        parts = (
            bank_of_text(content, file.name).texts if len(content) > LONGEST_SINGLE_PROBLEM else (content,)
        )
        stem = Path(file.name).stem
        ids += [f"{stem} {number}" for number in _numbers(len(parts))] if len(parts) > 1 else [stem]
        texts += parts
    check_size(len(texts))
    note = f"Each file of up to {LONGEST_SINGLE_PROBLEM:,} characters is one problem."
    return Bank(tuple(ids), tuple(texts), ((),) * len(texts), notes=(note,))


def _split_skills(cells: list[str]) -> tuple[tuple[str, ...], ...]:
    """Semicolons part skills. A comma, +, / or & does so only between skills that also stand alone."""
    parts = {
        cell: [" ".join(part.split()) for part in re.split(r"[;|\n]|~~", cell)]
        for cell in dict.fromkeys(cells)
    }
    spelling: dict[str, str] = {}
    for names in parts.values():
        for name in names:
            spelling.setdefault(name.casefold(), name)

    def skills_in(name: str) -> list[str]:
        smaller = [part.strip().casefold() for part in re.split(r"[,+/&]", name)]
        keys = smaller if all(part in spelling and part for part in smaller) else [name.casefold()]
        return [spelling[key] for key in keys if key not in _NO_SKILL]

    skills = {
        cell: tuple(dict.fromkeys(skill for name in names for skill in skills_in(name)))
        for cell, names in parts.items()
    }
    return tuple(skills[cell] for cell in cells)


def _holds_problems(name: str, cells: list[str]) -> bool:
    likely = sum(bool(_LIKE_A_PROBLEM.search(cell[:200])) for cell in cells)
    if _names_text(name):
        return likely > 0 or any(" " in cell for cell in cells)
    return likely > len(cells) / 2


def _names_text(name: str) -> bool:
    name = _folded(name)
    is_label = len(name.split()) <= 4 and not name.endswith((".", "?"))
    is_other = _NOT_TEXT_HEADER.search(name) or _ID_HEADER.search(name)
    return is_label and bool(_TEXT_HEADER.search(name)) and not is_other


def _folded(name: str) -> str:
    return name.casefold().replace("_", " ").strip()


def _numbers(problems: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, problems + 1)))
