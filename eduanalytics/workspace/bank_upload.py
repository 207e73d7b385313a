"""What an upload would do to a course's bank, added to it or in its place."""

from functools import partial

import numpy as np

from eduanalytics.course import Course
from eduanalytics.course.records import bank as stored
from eduanalytics.course.records.skills import SKILLS
from eduanalytics.text.phrasing import counted, listed, quoted
from eduanalytics.topics import Bank, plain_text
from eduanalytics.topics.merging import EMPTY_BANK, joined, rows_in
from eduanalytics.workspace.plans import Plan

_NAMED = 3


def plan_bank(course: Course, upload: Bank, replaces: bool = False) -> Plan:
    """Nothing is saved. Raises InputError if the bank would pass its limit."""
    old = stored.tagged_bank(course.get(stored.BANK) or EMPTY_BANK, {}, course.items(SKILLS))
    bank = upload if replaces or not old else joined(old, upload)
    old_rows = rows_in(old, bank)
    new, dropped = np.flatnonzero(old_rows < 0), np.setdiff1d(np.arange(len(old)), old_rows)
    sentence = "Replace the bank" if replaces else f"Add {counted(len(new), 'problem')} to the bank"
    save = partial(stored.set_bank, bank=bank)
    if bank is old:
        return Plan(sentence, lambda _: None, changes=("The bank has all of these already.",))
    if not old:
        return Plan(sentence, save)

    changes, losses = [f"Added: {_named(bank, new)}."], []
    if repeated := len(upload) - len(new):
        changes.append(f"Already in the bank: {counted(repeated, 'problem')}.")
    decisions = stored.latest_decisions(course.items(stored.TAGGINGS).values())
    chosen = {row for row, decision in decisions.items() if decision.reviewed}
    lost = chosen.intersection(dropped.tolist())
    if len(dropped):
        losses.append(
            f"Dropped: {_named(old, dropped)}." + f" You had tagged {len(lost):,} of them." * bool(lost)
        )
    if replaces and (kept := len(chosen - lost)):
        changes.append(
            f"The tags that you chose for {counted(kept, 'problem')} stay, whatever the file says."
        )
    now = stored.load_bank(course) or old
    retagged = [
        row
        for row, old_row in enumerate(old_rows.tolist())
        if old_row >= 0
        and old_row not in chosen
        and set(bank.skills[row]) not in (set(), set(now.skills[old_row]))
    ]
    if retagged:
        changes.append(f"Tagged as the file says: {_named(bank, np.array(retagged))}.")

    edits = [
        edit for fit in course.items(stored.FITS) for edit in course.items(stored.EDITS, owner=fit).values()
    ]
    names = listed((quoted(edit.name) for edit in edits if edit.name), most=_NAMED)
    edited = f"The topics that you edited{f' ({names})' * bool(names)}"
    if not edits:
        changes.append("The topics are found afresh.")
    elif stored.keeps_topics(old, old_rows):
        changes.append(f"{edited} stay, and new problems are sorted into them. Refit finds new topics.")
    else:
        losses.append(f"{edited} go, with most of their problems. New ones are found.")
    return Plan(sentence, save, changes=tuple(changes), losses=tuple(losses))


def _named(bank: Bank, rows: np.ndarray) -> str:
    first = [f"{bank.ids[row]} {quoted(plain_text(bank.texts[row]))}" for row in rows[:_NAMED]]
    return counted(len(rows), "problem") + f" ({'; '.join(first)}{'; …' * (len(rows) > _NAMED)})" * bool(
        first
    )
