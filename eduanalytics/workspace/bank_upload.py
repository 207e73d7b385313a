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
        tagged = f" You had tagged {len(lost):,} of them." if lost else ""
        losses.append(f"Dropped: {_named(old, dropped)}.{tagged}")
    if replaces and (kept := len(chosen - lost)):
        changes.append(f"Your tags on {counted(kept, 'problem')} stay, whatever the file says.")
    now = stored.load_bank(course) or old
    shared = [(row, was) for row, was in enumerate(old_rows.tolist()) if was >= 0]
    retagged = [
        row for row, was in shared if bank.skills[row] not in ((), now.skills[was]) and was not in chosen
    ]
    answered = [row for row, was in shared if bank.answer(row) not in ("", old.answer(was))]
    for what, rows in (("Tagged", retagged), ("Answered", answered)):
        changes += [f"{what} as the file says: {_named(bank, np.array(rows))}."] if rows else []

    fits = course.items(stored.FITS)
    edits = [edit for fit in fits for edit in course.items(stored.EDITS, owner=fit).values()]
    names = listed((quoted(edit.name) for edit in edits if edit.name), most=_NAMED)
    edited = f"The topics that you edited{f' ({names})' * bool(names)}"
    if not edits:
        changes.append("The topics are found afresh.")
    elif stored.keeps_topics(old, old_rows):
        changes.append(
            f"{edited} stay, and new problems are sorted into them. To find new topics, see Method on the Topics page."
        )
    else:
        losses.append(f"{edited} go, with most of their problems. New ones are found.")
    return Plan(sentence, save, changes=tuple(changes), losses=tuple(losses))


def _named(bank: Bank, rows: np.ndarray) -> str:
    first = [f"{bank.ids[row]} {quoted(plain_text(bank.texts[row]))}" for row in rows[:_NAMED]]
    examples = "; ".join(first + ["…"] * (len(rows) > _NAMED))
    return f"{counted(len(rows), 'problem')} ({examples})" if first else "none"
