"""A `Bank` from what was read in one file, and from the banks of several."""

from dataclasses import replace
from itertools import chain
from pathlib import PurePosixPath

import pandas as pd

from eduanalytics.errors import InputError
from eduanalytics.readers.problems.items import Parsed
from eduanalytics.readers.problems.skills import split_skills
from eduanalytics.readers.tables.grid import made_unique
from eduanalytics.topics.bank import Bank
from eduanalytics.topics.words.corpus import check_size

_LONGEST_ID = 60


def bank_of_items(parsed: Parsed) -> Bank:
    """A problem with no id of its own gets its position. Canvas calls every one "Question", which is none."""
    if not parsed.items:
        raise InputError("There are no problems here.", "Check that it is the right file.")
    check_size(len(parsed.items))
    texts, answers, names, skills = zip(*parsed.items, strict=True)
    is_named = len(set(names)) > 1 or len(names) == 1
    ids = [name if is_named and 0 < len(name) <= _LONGEST_ID else str(at) for at, name in enumerate(names, 1)]
    return Bank(
        tuple(ids if len(set(ids)) == len(ids) else made_unique(ids)),
        texts,
        split_skills([";".join(names) for names in skills]),
        notes=parsed.notes,
        doubts=parsed.doubts,
        answers=answers if any(answers) else (),
    )


def combined(banks: list[tuple[str, Bank]]) -> Bank:
    """Several files' banks, by path, as one. Ids that clash get their file's name in front."""
    check_size(sum(len(bank) for _, bank in banks))
    ids = [name for _, bank in banks for name in bank.ids]
    if len(set(ids)) < len(ids):
        stems = [(PurePosixPath(path).stem, bank) for path, bank in banks]
        ids = made_unique(
            f"{stem} {name}" if len(bank) > 1 else stem for stem, bank in stems for name in bank.ids
        )
    parts = [bank for _, bank in banks]
    answers = tuple(bank.answer(row) for bank in parts for row in range(len(bank)))
    whole = Bank(
        tuple(ids),
        tuple(chain.from_iterable(bank.texts for bank in parts)),
        tuple(chain.from_iterable(bank.skills for bank in parts)),
        notes=tuple(dict.fromkeys(note for bank in parts for note in bank.notes)),
        doubts=tuple({doubt.key: doubt for bank in parts for doubt in bank.doubts}.values()),
        answers=answers if any(answers) else (),
    )
    if all(bank.other_columns.empty for bank in parts):
        return whole
    others = pd.concat([bank.other_columns.reindex(range(len(bank))) for bank in parts], ignore_index=True)
    return replace(whole, other_columns=others.fillna(""))
