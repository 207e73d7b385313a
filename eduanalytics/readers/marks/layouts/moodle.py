"""Moodle's quiz reports, in any language: "Grade/10.00", then "Q. 1 /2.00" or "Response 1" and so on."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role, RowRole
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.cells import describe_unmarked, number
from eduanalytics.readers.marks.dates import date_order
from eduanalytics.readers.marks.layouts.blocks import (
    as_questions,
    by_wording,
    gather,
    group_rows,
    numbered_blocks,
    outside,
    person_codes,
    slot_numbers,
    unread,
)
from eduanalytics.readers.marks.report import Question, Report, Table
from eduanalytics.readers.marks.roles import date_columns, guess_roles, guess_students
from eduanalytics.readers.tables.grid import Grid, made_unique

_GRADE = re.compile(r"\D+/\s?(\d{1,9}(?:[.,]\d+)?)")
_OUT_OF = re.compile(r"(.*?\S)(\s?)/\s?(\d{1,9}(?:[.,]\d+)?)")
_NUMBER = re.compile(r"\d+(?:\.\d+)*[a-z]?")
_AS_MOODLE_WRITES = re.compile(r".*\S /\d+[.,]\d\d")
_RESPONSE = vocabulary.words("response, antwort, réponse, respuesta, resposta, risposta, antwoord")
_DASHES = ("-", "'-", "–")
_MOST_LEADING = 20
_WORD = re.compile(r"\w+")


def read(table: Table) -> Report | None:
    """An attempt is finished if its grade is more than a dash. In one, a dash is an unanswered question."""
    header = table.header
    grade = next((column for column, text in enumerate(header) if _GRADE.fullmatch(text)), None)
    if grade is None and _RESPONSE.isdisjoint(numbered_blocks(table)):
        return None
    found = {
        at: parts for at, text in enumerate(header) if at != grade and (parts := _OUT_OF.fullmatch(text))
    }
    others = outside(table, [*found, -1 if grade is None else grade])
    dates = date_columns(table, others[:_MOST_LEADING])
    # A hand-kept sheet may have such headings too, but its total comes last, and it has no start and end.
    if len(dates) < 2 and (grade is None or grade > min(found, default=grade)):
        return None
    # A quiz's extra grade items are written "Part 1/5.00", with no space, and stand before the questions.
    questions = {at: parts for at, parts in found.items() if parts[2]} or found
    if grade is not None and questions:
        if len(dates) > 1 or all(_AS_MOODLE_WRITES.fullmatch(header[column]) for column in questions):
            return _grades(_attempts(table, others, grade, dates), questions)
        return None
    blocks = numbered_blocks(table, 0 if grade is None else grade + 1)
    only_labels = len(blocks) == 1 and set(blocks) <= vocabulary.QUESTION
    if not only_labels and (len(dates) > 1 or not _RESPONSE.isdisjoint(blocks)):
        lead = list(range(min(min(block) for block in blocks.values()) if grade is None else grade))
        dates = [column for column in dates if column in lead]
        return _responses(_attempts(_last_tries(table, lead, dates), lead, grade, dates), blocks)
    return None


def _attempts(table: Table, others: list[int], grade: int | None, dates: list[int]) -> Report:
    """What both reports share: who made each attempt, when, and whether they finished."""
    body = table.body
    # The attempt's state stands between the names and the dates.
    named = (dates[0] if dates else grade or 0) > 2
    roles = guess_roles(table, others, {0: Role.LAST_NAME, 1: Role.FIRST_NAME} if named else {})
    roles = {column: role for column, role in roles.items() if column not in dates}
    roles |= guess_students(table, [at for at in others if at < (dates[0] - 1 if dates else 3)], roles)
    roles |= dict.fromkeys(dates[:1], Role.DATE) | ({} if grade is None else {grade: Role.TOTAL})
    # Averages have a label and nothing else beside their marks.
    filled = np.count_nonzero(~_among(body.take(columns=others), vocabulary.PLACEHOLDERS), axis=1)
    averages = np.flatnonzero((filled <= 1) & (filled.max() > 2)).tolist()
    # A quiz with no grade shows an unfinished attempt only by its missing end.
    finished = ~_among(body.take(columns=dates[1:2] if grade is None else [grade]), ("", *_DASHES)).any(
        axis=1
    )
    aside = dict.fromkeys(averages, RowRole.IGNORED)
    report = unread("Moodle quiz", table, roles, finished=finished, set_aside=aside)
    if len(dates) < 2 or report.columns(*IDENTIFIERS) or not report.columns(*NAMES):
        return report
    return replace(report, distinct_names=not _namesakes_overlap(report, *dates[:2]))


def _last_tries(table: Table, lead: list[int], dates: list[int]) -> Table:
    """With "All tries", an attempt goes on in rows that lack its ids. Each cell keeps the last that it was given."""
    body, roles = table.body, guess_roles(table, lead)
    ids = [column for column, role in roles.items() if role in IDENTIFIERS]
    same = body.codes[:, [*(column for column, role in roles.items() if role in NAMES), *dates[:1]]]
    has_id = np.count_nonzero(body.codes[:, ids], axis=1) > 0
    continues = np.append(False, (same[1:] == same[:-1]).all(axis=1) & ~has_id[1:])
    if not (dates and has_id.any() and continues.any()):
        return table
    attempt, attempts = group_rows(table, np.cumsum(~continues))
    given = pd.DataFrame(np.where(_among(body, ("", *_DASHES)), np.nan, body.codes)).groupby(attempt).last()
    codes = np.where(given.isna(), attempts.body.codes, given).astype(np.int32)
    return replace(attempts, body=replace(attempts.body, codes=codes))


def _namesakes_overlap(report: Report, start: int, end: int) -> bool:
    """Whether one name has two attempts open at once, which only two people can have."""
    body = report.table.body
    times = date_order(list(body.text(columns=[start, end]).ravel())).reshape(-1, 2)
    attempts = pd.DataFrame(times, columns=["start", "end"])
    attempts["name"] = group_rows(report.table, person_codes(body, report.roles))[0]
    attempts = attempts.sort_values(["start", "end"])
    earlier = attempts.groupby("name").shift()
    repeats = attempts.duplicated("name") & ~attempts.index.isin(report.set_aside)
    follows = (attempts["start"] >= earlier["end"]) | (
        earlier["end"].isna() & (attempts["start"] > earlier["start"])
    )
    return not follows[repeats].all()


def _grades(report: Report, found: dict[int, re.Match[str]]) -> Report:
    cells = report.table.body.take(columns=list(found))
    skipped = _among(cells, _DASHES)
    labels = made_unique(_label(parts[1]) for parts in found.values())
    counted = np.setdiff1d(np.flatnonzero(np.asarray(report.finished)), np.array(list(report.set_aside), int))
    notes = describe_unmarked(replace(cells, codes=_without_dashes(cells)).take(counted))
    if skipped[counted].any():
        notes.append("A dash in a finished attempt is an unanswered question, and counts as 0.")
    return replace(
        report,
        roles=report.roles | as_questions(list(found)),
        questions=[
            Question(label, "", number(parts[3])) for label, parts in zip(labels, found.values(), strict=True)
        ],
        earned=np.where(skipped, 0, cells.numbers()),
        notes=tuple(notes),
    )


def _label(heading: str) -> str:
    """A question's own number, without the word for "question" in whatever language.

    >>> _label("Q. 1.2"), _label("F A1"), _label("3. kérdés")
    ('Q1.2', 'A1', 'Q3')
    """
    word, _, own = heading.partition(" ")
    if not own or any(map(str.isdigit, word)):
        own = found[0] if (found := _NUMBER.search(heading)) else heading
    return f"Q{own}" if own[0].isdigit() else own


def _responses(report: Report, blocks: dict[str, list[int]]) -> Report:
    table, body = report.table, report.table.body
    if not blocks:
        remedy = "In the quiz's Results, open Grades, set “Marks for each question” to Yes and download that."
        return replace(
            report, refusal=table.error("This Moodle report has only each student's total.", remedy)
        )
    problem = "This is Moodle's Responses report, which has no marks for each question."
    refusal = table.error(problem, "Download the Grades report instead: in the quiz, Results, then Grades.")
    wording, answers, keys = _fields(body, blocks)
    roles = report.roles | as_questions([at for block in blocks.values() for at in block])
    report = replace(report, kind="Moodle Responses report", roles=roles, refusal=refusal)
    texts, responses, right = (
        _without_dashes(body.take(columns=columns)) for columns in (wording, answers, keys)
    )
    slots = np.array(slot_numbers(table, answers))
    if not texts.any():
        questions, earned = [Question(f"Q{slot}") for slot in slots], np.full(responses.shape, np.nan)
        return replace(
            report, questions=questions, earned=earned, responses=responses, keys=right if keys else None
        )
    cells = row, at = np.nonzero(texts)
    # A question's wording lists its options, in the order that each student saw them.
    identity = by_wording(body.values[texts[cells]], row, lambda text: tuple(sorted(_WORD.findall(text))))
    entries = {
        "attempt": row,
        "slot": slots[at],
        "identity": identity,
        "text": texts[cells],
        "response": responses[cells],
    }
    return gather(report, pd.DataFrame(entries | ({"key": right[cells]} if keys else {})), by_slot=True)


def _fields(body: Grid, blocks: dict[str, list[int]]) -> tuple[list[int], list[int], list[int]]:
    """The wording comes before the response and the right answer after it, and either may be missing."""
    kinds, columns = list(blocks), list(blocks.values())
    at = next((position for position, kind in enumerate(kinds) if kind in _RESPONSE), None)
    if at is None:
        variety = [len(np.unique(body.codes[:, block])) for block in columns]
        at = int(len(kinds) > 2 or (len(kinds) == 2 and variety[1] > variety[0]))
    return columns[at - 1] if at else [], columns[at], columns[at + 1] if at + 1 < len(columns) else []


def _without_dashes(cells: Grid) -> np.ndarray:
    return np.where(_among(cells, _DASHES), 0, cells.codes)


def _among(cells: Grid, texts: Collection[str]) -> np.ndarray:
    return pd.Index(cells.values, dtype=object).isin(texts)[cells.codes]
