"""The questions that were found: whether each is used, its label and its maximum."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import pandas as pd
import streamlit as st

from eduanalytics.dashboard.pages.upload.editing import Edits, editor
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.marks.inspection import Inspection
from eduanalytics.text.phrasing import shortened

_USE, _LABEL, _MAXIMUM = "Use", "Is question", "Out of"


def choose_questions(
    inspection: Inspection, choices: Choices, on_change: Callable[[Choices], None], name: str
) -> None:
    if inspection.marks is None:
        return
    found = [question.label for question in inspection.questions]
    labels = [choices.labels.get(label, label) for label in found]
    table = pd.DataFrame(
        {
            _USE: [bool(label) for label in labels],
            "In the file": found,
            _LABEL: labels,
            _MAXIMUM: inspection.marks.possible.reindex(labels).to_numpy(),
        }
    )
    if any(question.text for question in inspection.questions):
        table["Wording"] = [shortened(question.text, 120) for question in inspection.questions]
    editable = {
        _USE: st.column_config.CheckboxColumn(width="small"),
        _LABEL: st.column_config.TextColumn("Label", max_chars=60, help="What charts and handouts call it."),
        _MAXIMUM: st.column_config.NumberColumn(
            min_value=0, width="small", help="0 makes it a bonus question."
        ),
    }
    if inspection.versions and not choices.same_versions:
        options = [*filter(None, dict.fromkeys([*labels, *found]))]
        editable[_LABEL] = st.column_config.SelectboxColumn(options=options, required=True)
    st.markdown("**The questions** :gray[Double-click a label or a maximum to change it.]")
    editor(table, editable, f"questions-{name}", lambda edits: on_change(_edited(choices, found, edits)))


def _edited(choices: Choices, found: Sequence[str], edits: Edits) -> Choices:
    labels, maxima = dict(choices.labels), dict(choices.maxima)
    for row, column, value in edits:
        label = labels.get(found[row], found[row])
        if column == _USE:
            labels[found[row]] = (label or found[row]) if value else ""
        elif column == _LABEL:
            labels[found[row]] = renamed = (value or "").strip() or found[row]
            if label in maxima:
                maxima.setdefault(renamed, maxima[label])
        elif value is None:
            maxima.pop(label, None)
        else:
            maxima[label] = float(value)
    return replace(choices, labels=labels, maxima=maxima)
