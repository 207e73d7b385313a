"""Skills by name: a list for each question, a row for each pair, or the questions of each skill."""

import re
from collections import Counter

import numpy as np

from eduanalytics.readers.marks import vocabulary
from eduanalytics.readers.marks.report import Table
from eduanalytics.readers.marks.vocabulary import numbers_question
from eduanalytics.readers.skills.asking import Asking
from eduanalytics.readers.skills.shape import SUMMARIES, Tags, is_footnote, items, question_items
from eduanalytics.readers.tables.grid import Grid
from eduanalytics.text.phrasing import quoted

_NOT_SKILLS = SUMMARIES | vocabulary.REMARK | vocabulary.WORDING | vocabulary.QUESTION
_RANK = re.compile(r"^(?:primary|secondary|main|other|additional|first|second|third)|\d{1,4}$")
_WEIGHT = vocabulary.words("weight, value, needed, required, gewicht, poids, peso")
_JOINER = re.compile(r"\s?[/+&]\s?")
_NO_SKILL = vocabulary.words("-, none, n/a")


def named_columns(table: Table) -> list[int]:
    """The filled columns headed Skills, Topic, Skill 2 and the like. Skills outrank topics and categories."""
    stems = {at: _RANK.sub("", key) for at, key in enumerate(table.keys)}
    named = [at for at, stem in stems.items() if stem in vocabulary.SKILL and table.sample(at)]
    return [at for at in named if stems[at].startswith("skill")] or named


def worded_columns(table: Table, labels: int) -> list[int]:
    """The columns that could list skills, whatever their headings."""
    worded = (np.isnan(table.body.numbers()) & (table.body.codes > 0)).any(axis=0)
    return [int(at) for at in np.flatnonzero(worded) if at != labels and table.keys[at] not in _NOT_SKILLS]


def read_lists(table: Table, labels: int, named: list[int], asking: Asking) -> Tags:
    """A blank cell in the left of the two columns continues the one above, as a merged cell does."""
    body, columns = table.body, _with_spill(table, named or _unnamed_columns(table, labels, asking), labels)
    label_columns = _with_spill(table, [labels], *columns)
    by_skill = bool(columns) and columns[0] < labels
    weights = table.find(_WEIGHT)
    # Where each row has one question, "1-2" is its label and no range.
    several = by_skill or any(len(items(cell)) > 1 for cell in table.sample(labels))
    split = question_items if several else items
    mentions, rows = [], []
    questions: list[str] = []
    skills: list[str] = []
    for row in range(body.height):
        label = body.text(row, labels)
        own = [
            item
            for cell in body.text(row, columns)
            for item in items(cell)
            if vocabulary.fold(item) not in _NO_SKILL
        ]
        if not (label or (own and not by_skill)) or is_footnote(body, row, label):
            continue
        if label:
            listed = [item for cell in body.text(row, label_columns) for item in split(cell)]
            questions = listed if listed and all(map(numbers_question, listed)) else [label]
        if body.codes[row, columns].any() or not by_skill:
            skills = own
        unneeded = weights is not None and body.numbers(row, weights) == 0
        mentions += [(question, [] if unneeded else skills) for question in questions]
        rows += [int(body.row_numbers[row])] if questions else []
    return Tags(_unjoined(mentions), [], rows, columns + label_columns)


def read_colon_lists(grid: Grid) -> Tags | None:
    """Lines typed as "Q1: Graphs, Units" or "Graphs: 1, 4", whose commas may have split them into cells."""
    if not all(":" in cell for cell in grid.text(columns=0)):
        return None
    mentions = []
    for row in range(grid.height):
        head, _, rest = ",".join(filter(None, grid.text(row))).partition(":")
        if numbers_question(head):
            mentions.append((head, items(rest)))
        elif (questions := question_items(rest)) and all(map(numbers_question, questions)):
            mentions += [(question, [head.strip()]) for question in questions]
        else:
            return None
    return Tags(_unjoined(mentions), [], grid.row_numbers.tolist(), list(range(grid.width)))


def _unjoined(mentions: list[tuple[str, list[str]]]) -> list[tuple[str, list[str]]]:
    """ "Graphs / Units" as two skills, if each is also named in another way. "Input / output" stays one."""
    parts = {skill: _JOINER.split(skill) for _, skills in mentions for skill in skills}
    names = Counter(part for skill in set(map(str.casefold, parts)) for part in _JOINER.split(skill))
    split = {
        skill: pieces if all(pieces) and all(names[piece.casefold()] > 1 for piece in pieces) else [skill]
        for skill, pieces in parts.items()
    }
    return [(question, [part for skill in skills for part in split[skill]]) for question, skills in mentions]


def _unnamed_columns(table: Table, labels: int, asking: Asking) -> list[int]:
    """Of the columns of words under unknown headings, the one whose items recur most."""
    columns = worded_columns(table, labels)

    def variety(column: int) -> float:
        listed = [item.casefold() for cell in table.sample(column) for item in items(cell)]
        return len(set(listed)) / max(len(listed), 1)

    if not columns or not table.header[columns[0]]:
        return columns[:1]
    headed = {table.header[at]: at for at in sorted(columns, key=variety) if table.header[at]}
    if len(headed) == 1:
        return list(headed.values())
    options = {heading: f"{heading}, as in {quoted(table.sample(at)[0])}" for heading, at in headed.items()}
    return [headed[asking.choose("skills column", "Which column holds the skills?", options)]]


def _with_spill(table: Table, columns: list[int], *taken: int) -> list[int]:
    """With the unheaded columns next to them, into which an unquoted list runs on."""
    numbers, columns = table.body.column_numbers, list(columns)
    for column in range(columns[-1] + 1, len(table.header)) if columns else ():
        if table.header[column] or column in taken or numbers[column] > numbers[column - 1] + 1:
            break
        columns.append(column)
    return columns
