"""The guesses about a marks file as a whole, as controls: its sheet, direction, headings and alphabet."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from eduanalytics.dashboard.pages.upload import intake
from eduanalytics.dashboard.runtime import session
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.marks.layouts import plain
from eduanalytics.readers.marks.report import Report
from eduanalytics.readers.tables.book import Book
from eduanalytics.workspace.uploads import Upload

_DIRECTIONS = {False: "A row each", True: "A column each"}
_ALPHABETS = {
    "": "As detected",
    "cp1252": "Western European",
    "mac_roman": "Western, older Mac",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1253": "Greek",
    "cp1251": "Cyrillic",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}


def choose_layout(upload: Upload, book: Book, report: Report | None) -> None:
    choices = upload.choices
    fresh = replace(choices, columns={}, rows={})
    is_plain = report is None or report.kind == plain.KIND

    def control(
        draw: Callable[..., Any], label: str, value: Any, change: Callable[[Any], Choices], **options: Any
    ) -> None:
        key = session.key(f"reading-{label}")
        st.session_state[key] = value
        draw(
            label, key=key, on_change=lambda: intake.correct(upload, change(st.session_state[key])), **options
        )

    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(book.names) > 1:
            sheet = report.table.body.sheet if report else choices.sheet
            control(
                st.selectbox,
                "Sheet",
                sheet,
                lambda sheet: Choices(choices.attempt, sheet),
                options=book.names,
                width=220,
            )
        transposed = report.table.body.transposed if report else bool(choices.transposed)
        if is_plain:
            control(
                st.selectbox,
                "Students have",
                transposed,
                lambda transposed: replace(fresh, transposed=transposed, header_row=None),
                options=_DIRECTIONS,
                format_func=_DIRECTIONS.__getitem__,
                width=180,
            )
        control(
            st.number_input,
            "Question labels are in column number" if transposed else "Headings are in row",
            report.table.header_row if report else choices.header_row or 1,
            lambda row: replace(fresh, header_row=row, transposed=transposed),
            min_value=1,
            width=260 if transposed else 180,
        )
        if choices.plain or not is_plain:
            control(
                st.toggle,
                "Read it as a plain table",
                choices.plain,
                lambda plain: replace(fresh, plain=plain, transposed=None),
            )
        if book.is_text and not book.file.content.isascii():
            control(
                st.selectbox,
                "Names garbled? Alphabet",
                choices.encoding or "",
                lambda encoding: replace(choices, encoding=encoding or None),
                options=_ALPHABETS,
                format_func=_ALPHABETS.__getitem__,
                width=200,
            )
        if choices != Choices(choices.attempt):
            st.button("Undo my corrections", on_click=intake.correct, args=(upload, Choices(choices.attempt)))
