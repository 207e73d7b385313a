"""The heatmap in miniature, beside the lattice, so that both are in sight while a threshold moves."""

import textwrap
from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.skills.heatmap import COLUMNS, as_digits, columns_around, even_sample
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.skills import Lattice, Marks, Profile
from eduanalytics.skills.figures import RATING_COLOURS
from eduanalytics.skills.ratings import rate
from eduanalytics.text.phrasing import shortened

_MOST_SKILLS, _LONGEST_NAME = 16, 22


def show_whole_class(profile: Profile, skill_set: str, on_choose: Callable[[str], None]) -> None:
    chosen = profile.labels.get_loc(skill_set)
    columns = columns_around(chosen, len(profile.labels))
    shares = profile.tally.percent[np.ix_(cached(_best_first, profile.marks), columns)]
    data = {
        "shape": cached(_shape, profile.lattice, tuple(columns.tolist())),
        "strips": as_digits(rate(shares, profile.thresholds)),
        "chosen": chosen % COLUMNS,
        "note": _note(columns, len(profile.labels), has_gaps=bool(np.isnan(shares).any())),
    }
    widgets.component(__file__)(
        key="whole-class",
        data=data,
        on_chosen_change=lambda: on_choose(st.session_state["whole-class"]["chosen"]),
    )


def _best_first(marks: Marks) -> np.ndarray:
    return even_sample(np.argsort(-marks.overall.to_numpy(), kind="stable"))


def _shape(lattice: Lattice, columns: tuple[int, ...]) -> dict[str, Any]:
    """A row of dots for each skill says which columns have it, where the skills are few enough."""
    concepts = [lattice.parameters[column] for column in columns]
    skills = list(dict.fromkeys(skill for concept in concepts for skill in concept.skills))
    rows = [
        (skill, _both_ends(skill), [skill in concept.skills for concept in concepts])
        for skill in (skills if len(skills) <= _MOST_SKILLS else ())
    ]
    return {"labels": [concept.label for concept in concepts], "skills": rows, "colours": RATING_COLOURS}


def _both_ends(name: str) -> str:
    """Skills that begin alike are told apart by their ends.

    >>> _both_ends("Geometric shapes and measures: reasoning"), _both_ends("borrow_from_the_whole_number")
    ('Geometric… reasoning', 'borrow_from_the_whole…')
    """
    head, _, last = name.rpartition(" ")
    start = textwrap.shorten(head, max(1, _LONGEST_NAME - len(last) - 1), placeholder="…")
    return f"{start} {last}" if start.strip("…") else shortened(name, _LONGEST_NAME)


def _note(columns: np.ndarray, total: int, *, has_gaps: bool) -> str:
    part = f" ({columns[0] + 1:,}–{columns[-1] + 1:,} of {total:,})" if len(columns) < total else ""
    return f"Each column is a skill set{part}." + " Grey: no mark." * has_gaps
