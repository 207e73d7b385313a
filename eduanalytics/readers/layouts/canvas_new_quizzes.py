"""Canvas New Quizzes, Student Analysis: ItemID, ItemType, the wording, EarnedPoints and Status."""

import re

import numpy as np

from eduanalytics.readers.choices import Role
from eduanalytics.readers.layouts.blocks import as_questions, form_questions, outside
from eduanalytics.readers.report import Report, Table
from eduanalytics.readers.roles import guess_roles
from eduanalytics.text.markup import html_to_text

_BLOCK = 5
_NO_MARK_YET = re.compile(
    r"wait|pending|ungraded|not.?(yet.?)?graded|needs|not.?shown|not.?presented", re.IGNORECASE
)


def read(table: Table) -> Report | None:
    """The file has no maxima. An item that a student did not draw is blank."""
    starts = _block_starts(table)
    if not starts:
        return None
    body, width = table.body, len(table.header)
    _, kind, answer, points, status = ([start + offset for start in starts] for offset in range(_BLOCK))
    blocks = [start + offset for start in starts for offset in range(_BLOCK)]
    usual = {0: Role.NAME, 1: Role.LOGIN, 2: Role.ID, 4: Role.SECTION, starts[0] - 1: Role.ATTEMPT}
    usual |= {width - 2: Role.TOTAL_POSSIBLE, width - 1: Role.TOTAL}
    earned, responses = body.numbers(columns=points), body.text(columns=answer)
    passage = body.apply(lambda text: text.lower() == "stimulus", columns=kind).any(axis=0)
    ungraded = body.apply(lambda text: bool(_NO_MARK_YET.search(text)), columns=status)
    earned[ungraded & (earned == 0)] = np.nan
    # A blank with a status was skipped, rather than never drawn, if the file counts as many skipped.
    if (count := table.find({"noresponse"})) is not None:
        blank = np.isnan(earned) & (responses == "") & (body.codes[:, status] > 0) & ~ungraded & ~passage
        earned[blank & (blank.sum(axis=1) <= body.numbers(columns=count))[:, None]] = 0
    texts = [html_to_text(table.header[column]) for column in answer]
    scored = ~passage & (body.codes[:, points + status] > 0).any(axis=0).reshape(2, -1).any(axis=0)
    return Report(
        "Canvas New Quizzes",
        table,
        guess_roles(table, outside(table, blocks), usual) | as_questions(blocks),
        form_questions(texts, np.full(len(starts), np.nan), scored),
        earned,
        mark_cells=body.take(columns=np.array(points)[scored]),
        responses=responses,
    )


def _block_starts(table: Table) -> list[int]:
    """Where the same four headings surround a fifth. A spreadsheet may have numbered the repeats."""
    stems = [key.rstrip("0123456789") for key in table.keys]
    frames = [(*stems[at : at + 2], *stems[at + 3 : at + _BLOCK]) for at in range(len(stems) - _BLOCK + 1)]
    for at, frame in enumerate(frames):
        repeats = frames[at + _BLOCK : at + _BLOCK + 1] == [frame] and len(set(frame)) == 4
        if frame[::2] == ("itemid", "earnedpoints") or (repeats and _repeats_exactly(table, at)):
            return [start for start in range(at, len(frames)) if frames[start] == frame]
    return []


def _repeats_exactly(table: Table, at: int) -> bool:
    header = table.header
    same = [header[at + offset] == header[at + _BLOCK + offset] != "" for offset in (0, 1, 3, 4)]
    # Kinds and statuses are words, which tells these from the parts a to e of hand-kept questions.
    return all(same) and bool(np.isnan(table.body.numbers(columns=[at + 1, at + 4])).all())
