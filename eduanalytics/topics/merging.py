"""Which problems two banks share, and both as one."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator

import numpy as np
import pandas as pd

from eduanalytics.topics.bank import Bank
from eduanalytics.topics.words.corpus import check_size

EMPTY_BANK = Bank((), (), ())


def rows_in(old: Bank, new: Bank) -> np.ndarray:
    """For each new problem, the row of the old one with its text, or -1. Ids, then answers, tell repeats apart.

    >>> rows_in(Bank(("a", "b"), ("Add.", "Add."), ((), ())), Bank(("b", "c"), ("Add.", "Halve."), ((), ())))
    array([ 1, -1])
    """
    rows, taken = np.full(len(new), -1), set[int]()
    for old_keys, new_keys in zip(_keys(old), _keys(new), strict=True) if old else ():
        free = defaultdict[Hashable, deque[int]](deque)
        for row, key in enumerate(old_keys):
            if row not in taken:
                free[key].append(row)
        for row in np.flatnonzero(rows < 0).tolist():
            if same := free.get(new_keys[row]):
                taken.add(same[0])
                rows[row] = same.popleft()
    return rows


def joined(old: Bank, new: Bank) -> Bank:
    """The old bank and then the new problems that it lacks, or the old bank itself if that adds nothing.

    A shared problem gains the skills, answer and other cells that it had none of. The same text with another
    answer is another problem. Raises InputError past the limit.
    """
    targets = rows_in(old, new)
    for row, old_row in enumerate(targets.tolist()):
        if old_row >= 0 and len({old.answer(old_row), new.answer(row)} - {""}) > 1:
            targets[row] = -1
    added = np.flatnonzero(targets < 0)
    check_size(len(old) + len(added))
    targets[added] = len(old) + np.arange(len(added))
    skills = [*old.skills, *[()] * len(added)]
    answers = [*map(old.answer, range(len(old))), *[""] * len(added)]
    for row, target in enumerate(targets.tolist()):
        skills[target] = skills[target] or new.skills[row]
        answers[target] = answers[target] or new.answer(row)
    own, given = old.other_columns.reindex(range(len(old))), new.other_columns.reindex(range(len(new)))
    others = pd.concat([own, given.set_axis(pd.Index(targets))]).replace("", None).groupby(level=0).first()
    # Ids that only count a file's rows go on from the old bank's.
    is_counted = all(name == str(row) for row, name in enumerate(new.ids, 1))
    bank = Bank(
        old.ids + tuple(str(targets[row] + 1) if is_counted else new.ids[row] for row in added),
        old.texts + tuple(new.texts[row] for row in added),
        tuple(skills),
        others.fillna("").astype(str),
        tuple(dict.fromkeys(old.notes + new.notes)),
        answers=tuple(answers) if any(answers) else (),
    )
    return old if (bank.skills, bank.answers) == (old.skills, old.answers) else bank


def _keys(bank: Bank) -> Iterator[list[Hashable]]:
    """From the strictest way to match to the loosest."""
    texts = [" ".join(text.split()) for text in bank.texts]
    yield list(zip(texts, bank.ids, strict=True))
    yield [(text or object(), bank.answer(row)) for row, text in enumerate(texts)]
    yield [text or object() for text in texts]
