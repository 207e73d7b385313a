"""ZipGrade's full export: the response, the key, the points, and the maximum (app) or C or X (website)."""

import numpy as np
import pandas as pd

from eduanalytics.readers.choices import Role
from eduanalytics.readers.marks.layouts.blocks import as_questions, numbered_blocks, outside, slot_numbers
from eduanalytics.readers.marks.report import Question, Report, Table
from eduanalytics.readers.marks.roles import guess_roles
from eduanalytics.readers.marks.vocabulary import words

KIND = "ZipGrade export"

_APP, _WEBSITE = ("stu", "key", "earnedpt", "posspt"), ("stu", "prikey", "points", "mark")
_FEWEST_LEADING = 8
_OWN_ID = words("zipgrade id, student id")
_SCHOOL_ID = words("external id, external ref, custom id")
_USUAL = dict(
    enumerate(
        (Role.SECTION, Role.FIRST_NAME, Role.LAST_NAME, Role.LOGIN, Role.ID, Role.TOTAL, Role.TOTAL_POSSIBLE),
        1,
    )
)


def read(table: Table) -> Report | None:
    """A slot with no key is unused. Versions with the same key throughout are one paper."""
    blocks, body = numbered_blocks(table), table.body
    if len(blocks) != 4:
        return None
    kinds = next((kinds for kinds in (_APP, _WEBSITE) if blocks.keys() == set(kinds)), blocks)
    given, keys, points, last = (blocks[kind] for kind in kinds)
    if kinds is blocks and not (given[0] >= _FEWEST_LEADING and _holds_bubbles(table, given + keys, points)):
        return None
    used = given + keys + points + last
    others = outside(table, used)
    roles = guess_roles(table, others, _USUAL | {11: Role.VERSION} if given[0] == 12 else {})
    if table.find(_SCHOOL_ID) in roles and (own := table.find(_OWN_ID)) is not None:
        roles[own] = Role.LOGIN
    keyed = body.codes[:, keys] > 0
    earned = body.numbers(columns=points)
    earned[
        keyed
        & (body.codes[:, points] == 0)
        & (body.codes[:, given] == 0)
        & (earned >= 0).any(axis=1)[:, None]
    ] = 0
    earned[~keyed & ~(earned > 0)] = np.nan
    papers = np.unique(body.codes[:, keys], axis=0, return_inverse=True)[1].ravel()
    out_of = body.numbers(columns=last)
    if np.isnan(out_of).all():
        correct = body.apply(lambda mark: mark.upper() == "C", columns=last)
        out_of = pd.DataFrame(np.where(correct, earned, np.nan)).groupby(papers).transform("max").to_numpy()
    notes: tuple[str, ...] = ()
    if len(set(papers[keyed.any(axis=1)])) == 1:
        versions = [column for column, role in roles.items() if role is Role.VERSION]
        if any(len(set(table.sample(column))) > 1 for column in versions):
            roles |= dict.fromkeys(versions, Role.IGNORED)
            notes = ("Every version has the same key, so their questions are taken to be in the same order.",)
    in_use = ~np.isnan(earned).all(axis=0)
    questions = [
        Question(f"Q{slot}", scored=bool(scored))
        for slot, scored in zip(slot_numbers(table, keys), in_use, strict=True)
    ]
    cells = body.take(columns=points)
    chosen, right = body.take(columns=given).codes, body.take(columns=keys).codes
    roles |= as_questions(used)
    return Report(KIND, table, roles, questions, earned, out_of, cells, chosen, right, notes=notes)


def _holds_bubbles(table: Table, letters: list[int], points: list[int]) -> bool:
    lettered = table.body.apply(lambda text: text.isupper() and len(text) < 6, columns=letters)
    return bool(lettered.mean() > 0.3 and (~np.isnan(table.body.numbers(columns=points))).mean() > 0.3)
