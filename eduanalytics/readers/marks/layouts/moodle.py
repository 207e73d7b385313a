"""Moodle's quiz reports, in any language: "Grade/10.00", then "Q. 1 /2.00" or "Response 1" and so on."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import IDENTIFIERS, NAMES, Role, RowRole
from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.cells import describe_unmarked, number
from eduanalytics.readers.marks.dates import date_order
from eduanalytics.readers.marks.layouts.blocks import (
    Entries,
    as_questions,
    gather,
    group_rows,
    numbered_blocks,
    outside,
    person_codes,
    slot_numbers,
)
from eduanalytics.readers.marks.report import Question, Report, Table
from eduanalytics.readers.marks.roles import date_columns, guess_roles, guess_students
from eduanalytics.readers.tables.grid import Grid, made_unique

_GRADE = re.compile(r"\D+/\s?(\d{1,9}(?:[.,]\d+)?)")
_QUESTION = re.compile(r"\D*(\d+[a-z]?)(?:\D[^/]*)?/\s?(\d{1,9}(?:[.,]\d+)?)")
_AS_MOODLE_WRITES = re.compile(r".*\d /\d+[.,]\d\d")
_RESPONSE = vocabulary.words("response, antwort, réponse, respuesta, resposta, risposta, antwoord")
_MOST_LEADING = 20
_WORD = re.compile(r"\w+")


def read(table: Table) -> Report | None:
    """An attempt is finished if its grade is more than a dash. In one, a dash is an unanswered question."""
    header = table.header
    grade = next((column for column, text in enumerate(header) if _GRADE.fullmatch(text)), None)
    if grade is None:
        return None
    found = {at: parts for at, text in enumerate(header) if (parts := _QUESTION.fullmatch(text))}
    others = outside(table, [grade, *found])
    dates = date_columns(table, others[:_MOST_LEADING])
    # A hand-kept sheet may have such headings too, but its total comes last.
    if grade > min(found, default=grade) and len(dates) < 2:
        return None
    blocks = {kind: columns for kind, columns in numbered_blocks(table).items() if columns[0] > grade}
    if found and (dates or all(_AS_MOODLE_WRITES.fullmatch(header[column]) for column in found)):
        return _grades(_attempts(table, others, grade, dates), found)
    only_labels = len(blocks) == 1 and set(blocks) <= vocabulary.QUESTION
    if not found and not only_labels and (len(dates) > 1 or not _RESPONSE.isdisjoint(blocks)):
        return _responses(_attempts(table, list(range(grade)), grade, dates), blocks)
    return None


def _attempts(table: Table, others: list[int], grade: int, dates: list[int]) -> Report:
    """What both reports share: who made each attempt, when, and whether they finished."""
    body = table.body
    # The attempt's state stands between the names and the dates.
    named = (dates[0] if dates else grade) > 2
    roles = guess_roles(table, others, {0: Role.LAST_NAME, 1: Role.FIRST_NAME} if named else {})
    roles = {column: role for column, role in roles.items() if column not in dates}
    roles |= guess_students(table, [at for at in others if at < (dates[0] - 1 if dates else 3)], roles)
    roles |= dict.fromkeys(dates[:1], Role.DATE) | {grade: Role.TOTAL}
    # Averages have a label and nothing else beside their marks.
    filled = np.count_nonzero(body.codes[:, others], axis=1)
    averages = np.flatnonzero((filled <= 1) & (filled.max() > 2)).tolist()
    finished = ~_dashes(body.take(columns=[grade]))[:, 0] & (body.codes[:, grade] > 0)
    aside = dict.fromkeys(averages, RowRole.IGNORED)
    report = Report(
        "Moodle quiz", table, roles, [], np.empty((body.height, 0)), finished=finished, set_aside=aside
    )
    if len(dates) < 2 or report.columns(*IDENTIFIERS) or not report.columns(*NAMES):
        return report
    return replace(report, distinct_names=not _namesakes_overlap(report, *dates[:2]))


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
    skipped = _dashes(cells)
    labels = made_unique(f"Q{parts[1]}" for parts in found.values())
    counted = np.setdiff1d(np.flatnonzero(np.asarray(report.finished)), np.array(list(report.set_aside), int))
    notes = describe_unmarked(replace(cells, codes=np.where(skipped, 0, cells.codes)).take(counted))
    if skipped[counted].any():
        notes.append("A dash in a finished attempt is an unanswered question, and counts as 0.")
    return replace(
        report,
        roles=report.roles | as_questions(list(found)),
        questions=[
            Question(label, "", number(parts[2])) for label, parts in zip(labels, found.values(), strict=True)
        ],
        earned=np.where(skipped, 0, cells.numbers()),
        notes=tuple(notes),
    )


def _responses(report: Report, blocks: dict[str, list[int]]) -> Report:
    table, body = report.table, report.table.body
    if not blocks:
        remedy = "In the quiz's Results, open Grades, set “Marks for each question” to Yes and download that."
        return replace(
            report, refusal=table.error("This Moodle report has only each student's total.", remedy)
        )
    problem = "This is Moodle's Responses report, which has no marks for each question."
    refusal = table.error(problem, "Download the Grades report instead: in the quiz, Results, then Grades.")
    wording, answers = _wording_and_answers(body, blocks)
    responses = np.where(_dashes(body.take(columns=answers)), "", body.text(columns=answers))
    slots = np.array(slot_numbers(table, answers))
    questions, earned = [Question(f"Q{slot}") for slot in slots], np.full(responses.shape, np.nan)
    if wording:
        row, at = np.nonzero(~_dashes(body.take(columns=wording)) & (body.codes[:, wording] > 0))
        # A question's wording lists its options, in the order that each student saw them.
        identity = body.apply(lambda text: hash(tuple(sorted(_WORD.findall(text)))), columns=wording)
        unknown = np.full(len(row), np.nan)
        texts = body.text(columns=wording)
        entries = Entries(
            row, slots[at], identity[row, at], texts[row, at], unknown, unknown, responses[row, at]
        )
        gathered = gather(table, entries)
        first_slots = slots[at[np.unique(gathered.column, return_index=True)[1]]]
        labels = made_unique(f"Q{slot}" for slot in first_slots)
        questions = [replace(old, label=label) for old, label in zip(gathered.questions, labels, strict=True)]
        earned, responses = gathered.earned, gathered.responses
    return replace(
        report,
        kind="Moodle Responses report",
        roles=report.roles | as_questions([at for block in blocks.values() for at in block]),
        questions=questions,
        earned=earned,
        responses=responses,
        refusal=refusal,
    )


def _wording_and_answers(body: Grid, blocks: dict[str, list[int]]) -> tuple[list[int], list[int]]:
    """The wording comes before the response and the right answer after it, and either may be missing."""
    kinds, columns = list(blocks), list(blocks.values())
    at = next((position for position, kind in enumerate(kinds) if kind in _RESPONSE), None)
    if at is None:
        variety = [len(np.unique(body.codes[:, block])) for block in columns]
        at = int(len(kinds) > 2 or (len(kinds) == 2 and variety[1] > variety[0]))
    return columns[at - 1] if at else [], columns[at]


def _dashes(cells: Grid) -> np.ndarray:
    return np.isin(cells.codes, np.flatnonzero(np.isin(cells.values, ("-", "'-", "–"))))
