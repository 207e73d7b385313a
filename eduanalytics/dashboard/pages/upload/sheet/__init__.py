"""A marks file as its reader saw it, with every guess open to correction."""

from collections.abc import Callable

import streamlit as st

from eduanalytics.dashboard.pages.upload.sheet.grid import show_grid
from eduanalytics.dashboard.pages.upload.sheet.layout import choose_layout
from eduanalytics.dashboard.pages.upload.sheet.questions import choose_questions
from eduanalytics.dashboard.runtime import session
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.marks.inspection import Inspection
from eduanalytics.readers.tables.book import Book


def show_sheet(
    book: Book, inspection: Inspection, choices: Choices, on_change: Callable[[Choices], None], name: str = ""
) -> None:
    """Draw what came of reading `book` with `choices`. It saves nothing: `on_change` gets the new choices.

    `name` tells one upload's controls from another's.
    """
    if inspection.sheet is None:
        return
    if session.workspace().masked:
        st.caption("Correcting how a file is read shows its cells, so it waits until projector mode is off.")
        return
    choose_layout(book, inspection.sheet, bool(inspection.repeaters), choices, on_change, name)
    show_grid(inspection.sheet, choices, on_change, name, is_read=inspection.marks is not None)
    choose_questions(inspection, choices, on_change, name)
