"""A problem bank from files or pasted text."""

import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

import pandas as pd

from eduanalytics import limits
from eduanalytics.doubts import Doubt, Replies, settled
from eduanalytics.errors import InputError, naming
from eduanalytics.readers.decoding import ENCODING, decode
from eduanalytics.readers.files import File, Sources, load, members
from eduanalytics.readers.problems import audit
from eduanalytics.readers.problems.assembly import bank_of_items, combined
from eduanalytics.readers.problems.columns import Columns, choose_columns
from eduanalytics.readers.problems.formats import blackboard, gift, moodle_xml, qti, records, xml
from eduanalytics.readers.problems.items import Parsed
from eduanalytics.readers.problems.papers import documents
from eduanalytics.readers.problems.papers.keys import item_of
from eduanalytics.readers.problems.papers.splitting import is_numbered, read_typed
from eduanalytics.readers.problems.recognise import ACCEPTED, Format, format_of
from eduanalytics.readers.problems.table import bank_of_table, read_problem_table
from eduanalytics.text.phrasing import listed
from eduanalytics.topics.bank import Bank
from eduanalytics.topics.words.corpus import check_size

LONGEST_SINGLE_PROBLEM = 2_000

_TABLES = (Format.TABLE, Format.JSON)
_PARTS = {
    Format.JSON: (b'":', "fields"),
    **dict.fromkeys((Format.MOODLE_XML, Format.QTI), (b"<", "XML tags")),
    **dict.fromkeys((Format.GIFT, Format.BLACKBOARD, Format.TYPED), (b"\n", "lines")),
}
_QTI_SUFFIXES = (".xml", ".qti", ".dat")


class _Named(NamedTuple):
    """The caller's choice of a table's columns and sheet."""

    text: str | None = None
    id: str | None = None
    skill: str | None = None
    sheet: str | None = None


def read_problems(
    source: Sources,
    *,
    text: str | None = None,
    id: str | None = None,
    skill: str | None = None,
    sheet: str | None = None,
    replies: Replies | None = None,
) -> Bank:
    r"""The problems of a table, an exam paper or a system's export, or of a list or a zip of such files.

    `text`, `id` and `skill` name a table's columns, which are otherwise guessed; "" means none.
    `replies` settle the bank's doubts.

    Raises:
        InputError: A file is of another kind, is damaged, holds no problems, or is past a limit.

    >>> import io
    >>> read_problems(io.BytesIO(b"No.,Question,Skills\n007,3/4 + 1/2,Adding; Fractions\n"))[0]
    Problem(id='007', text='3/4 + 1/2', skills=('Adding', 'Fractions'))
    >>> bank = read_problems(io.BytesIO(b"::Q1:: Which floats? {~basalt =pumice}"))
    >>> bank.texts, bank.answers
    (('Which floats?\nA. basalt\nB. pumice',), ('B. pumice',))
    """
    files, named = _loaded(source), _Named(text, id, skill, sheet)
    if not files:
        raise InputError("No file was given.", ACCEPTED)
    bank = (
        _bank_of_file(files[0], named, replies or {})
        if len(files) == 1
        else _several(files, named, replies or {})
    )
    return replace(bank, notes=(*bank.notes, *audit.remarks(bank.ids, bank.texts, bank.answers)))


def bank_of_text(text: str, replies: Replies | None = None) -> Bank:
    r"""Typed or pasted problems, in any format that a text file may have.

    >>> bank_of_text("Quiz\n1. Add 2 and 3.\nShow your work.\n2) Halve 8.").texts
    ('Add 2 and 3.\nShow your work.', 'Halve 8.')
    """
    if not text.strip():
        raise InputError("There are no problems here.", "Put one on each line.")
    return read_problems(File("Pasted text", text.encode(errors="replace")), replies=replies)


def table_columns(
    source: Sources, *, sheet: str | None = None, replies: Replies | None = None
) -> Columns | None:
    """The columns as `read_problems` would take them, or None if the source is not one table."""
    files = _loaded(source)
    if len(files) != 1:
        return None
    with naming(files[0].name):
        form = format_of(files[0])
        _check_extent(files[0], form)
        return (
            choose_columns(_table(files[0], form, sheet, replies or {}), replies or {})
            if form in _TABLES
            else None
        )


def _loaded(source: Sources) -> list[File]:
    return [load(each) for each in (source if isinstance(source, list | tuple) else [source])]


def _bank_of_file(file: File, named: _Named, replies: Replies) -> Bank:
    with naming(file.name):
        form = format_of(file)
        _check_extent(file, form)
        if form in _TABLES:
            table = _table(file, form, named.sheet, replies)
            return bank_of_table(table, choose_columns(table, replies, named.text, named.id, named.skill))
        if form is Format.ARCHIVE:
            return _bank_of_archive(file, named, replies)
        if form is Format.DOCUMENT:
            return bank_of_items(documents.read_paper(file, replies))
        decoded = decode(file.content, replies)
        bank = bank_of_items(_parsed(form, unicodedata.normalize("NFC", decoded.text), replies))
        return replace(bank, doubts=(*decoded.doubts, *bank.doubts))


def _check_extent(file: File, form: Format) -> None:
    """Refuse, by counting bytes, what would take long or much memory to parse."""
    if form in _PARTS and file.content.count(_PARTS[form][0]) > limits.BANK_PARTS:
        problem = f"The file is over the limit of {limits.BANK_PARTS:,} {_PARTS[form][1]}."
        raise InputError(problem, "Export one category at a time.")


def _parsed(form: Format, text: str, replies: Replies) -> Parsed:
    match form:
        case Format.MOODLE_XML:
            return moodle_xml.read(xml.parse(text))
        case Format.QTI:
            return qti.read([("", text)]) or Parsed([])
        case Format.GIFT:
            return gift.read(text)
        case Format.BLACKBOARD:
            return blackboard.read(text)
        case Format.LATEX:
            return documents.read_latex_paper(text, replies)
        case _:
            return read_typed(text, replies)


def _table(file: File, form: Format, sheet: str | None, replies: Replies) -> pd.DataFrame:
    if form is Format.TABLE:
        return read_problem_table(file, sheet, replies)
    decoded = decode(file.content, replies)
    table = records.table_of(decoded.text)
    table.attrs["doubts"] = decoded.doubts
    return table


def _bank_of_archive(file: File, named: _Named, replies: Replies) -> Bank:
    def text_of(member: File) -> str:
        _check_extent(member, Format.QTI)
        return decode(member.content, replies).text

    if parsed := qti.read((one.name, text_of(one)) for one in members(file) if one.suffix in _QTI_SUFFIXES):
        return bank_of_items(parsed)
    left_out: list[str] = []

    def is_readable(member: File) -> bool:
        try:
            if format_of(load(member)) is not Format.ARCHIVE:
                return True
        except InputError:
            pass
        left_out.append(member.name)
        return False

    bank = _several(filter(is_readable, members(file)), named, replies)
    notes = [f"Left out, as problems cannot be read from them: {listed(left_out)}."] if left_out else []
    return replace(bank, notes=(*bank.notes, *notes))


def _several(files: Iterable[File], named: _Named, replies: Replies) -> Bank:
    """Each file has doubts of its own, but one alphabet holds for all."""
    banks, count = [], 0
    for file in files:
        prefix = f"{file.name}: "
        own = {key.removeprefix(prefix): reply for key, reply in replies.items() if key.startswith(prefix)}
        own |= {ENCODING: replies[ENCODING]} if ENCODING in replies else {}
        bank = _one_problem(file, own) or _bank_of_file(file, named, own)
        doubts = [
            doubt
            if doubt.key == ENCODING
            else Doubt(prefix + doubt.key, prefix + doubt.question, doubt.options)
            for doubt in bank.doubts
        ]
        banks.append((file.name, replace(bank, doubts=tuple(doubts))))
        check_size(count := count + len(bank))
    if not banks:
        raise InputError("The zip holds no file of problems.", ACCEPTED)
    return combined(banks)


def _one_problem(file: File, replies: Replies) -> Bank | None:
    """Among several files, a short typed one is a single problem, unless its numbers say otherwise."""
    with naming(file.name):
        if len(file.content) > 4 * LONGEST_SINGLE_PROBLEM or format_of(file) is not Format.TYPED:
            return None
    decoded = decode(file.content, replies)
    text, doubts = decoded.text.strip(), list(decoded.doubts)
    if len(text) > LONGEST_SINGLE_PROBLEM or is_numbered(text):
        return None
    if sum(line.rstrip().endswith("?") for line in text.split("\n")) > 1:
        options = {"one": "It is one problem", "several": "It holds several problems"}
        if settled(Doubt("problems", "Is this file one problem?", options), replies, doubts) == "several":
            return None
    note = f"Each unnumbered text file of up to {LONGEST_SINGLE_PROBLEM:,} characters is one problem."
    return bank_of_items(Parsed([item_of(text, PurePosixPath(file.name).stem)], (note,), tuple(doubts)))
