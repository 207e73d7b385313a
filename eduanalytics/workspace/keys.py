"""Marking a question under another key, with who would move. `plan_key` is a method of `Workspace`."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from eduanalytics.course.records import exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.skills import Marks, Profile, assess, compare_profiles
from eduanalytics.skills.decisions.questions import class_average
from eduanalytics.skills.keys import Ruling, check_options
from eduanalytics.text.phrasing import counted, percentage
from eduanalytics.workspace.plans import Plan

if TYPE_CHECKING:
    from eduanalytics.workspace.core import Workspace


def plan_key(workspace: Workspace, exam: Exam | str, question: str, right: Collection[str]) -> Plan:
    """What making exactly these options right would do to the whole exam. They are named as they are shown.

    The plan's table has everyone whose mark changes, under pseudonyms where the workspace is masked.

    Raises:
        InputError: If the question has no choices or no such option, or none is given.
    """
    shown = workspace.exam(exam)
    check_options(shown.marks, question, right)
    ruling = Ruling.towards(shown.marks, question, right)
    real = exams.load_exam(workspace.course, shown.id).marks.options[question]
    saved = ruling.renamed(dict(zip(shown.marks.options[question], real, strict=True)))
    save = partial(exams.set_ruling, exam_id=shown.id, question=question, ruling=saved)
    before = workspace.profile(shown)
    changes, table = workspace.cached(
        _effect, before, shown, question, ruling, depends_on=(before, question, ruling), keep=2
    )
    return Plan(f"Change the key of {question} in {shown.name}", save, changes=changes, table=table)


def _effect(
    before: Profile, exam: Exam, question: str, ruling: Ruling
) -> tuple[tuple[str, ...], pd.DataFrame]:
    old, new = before.marks, replace(exam, rulings={**exam.rulings, question: ruling}).counted_marks()
    table = _moves(old, new, question) if question in old.earned else pd.DataFrame()
    if table.empty:
        return ("No mark changes.",), table
    losing = int((table["after"] < table["before"]).sum())
    gain, lose = (counted(n, "student") if n else "nobody" for n in (len(table) - losing, losing))
    was, now = (percentage(class_average(marks)) for marks in (old, new))
    sentences = [
        f"The mark goes up for {gain}, and down for {lose}.",
        f"The class average {'stays at' if was == now else f'goes from {was} to'} {now}.",
    ]
    if before.is_rated:
        sentences.append(compare_profiles(before, assess(new, before.lattice, before.thresholds)).describe())
    return tuple(sentences), table


def _moves(old: Marks, new: Marks, question: str) -> pd.DataFrame:
    """Those who lose the mark come first."""
    table = old.students.assign(
        chose=old.select(questions=[question]).chosen_options()[question],
        before=old.earned[question],
        after=new.earned[question],
        overall_before=old.overall,
        overall_after=new.overall,
    )
    changed = table[~np.isclose(table["before"], table["after"], equal_nan=True)]
    return changed.sort_values("after", kind="stable")
