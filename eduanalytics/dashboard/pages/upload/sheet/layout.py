"""The guesses about a marks file as a whole, as controls."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import refusals, session
from eduanalytics.readers.choices import ATTEMPTS, Choices
from eduanalytics.readers.decoding import ALPHABETS, ENCODING
from eduanalytics.readers.marks.sheet_roles import SheetRoles
from eduanalytics.readers.tables.book import Book
from eduanalytics.readers.tables.grid import column_letters

_DIRECTIONS = {False: "Across the top", True: "Down the side"}
_HEADING_LINES = 50


def choose_layout(
    book: Book,
    sheet: SheetRoles,
    has_attempts: bool,
    choices: Choices,
    on_change: Callable[[Choices], None],
    name: str,
) -> None:
    """Only the controls that this file has a use for."""

    def choose(
        label: str, value: Any, options: dict[Any, str], width: int, change: Callable[[Any], Choices]
    ) -> None:
        widgets.field(
            st.selectbox,
            label,
            value,
            lambda chosen: on_change(change(chosen)),
            name=f"sheet-{name}-{label}",
            options=list(options),
            format_func=options.__getitem__,
            width=width,
        )

    encoding = choices.encoding or choices.replies.get(ENCODING)
    uncorrected = Choices(choices.attempt, choices.sheet, encoding=encoding)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(book.names) > 1:
            sheets = {title: title for title in book.names}
            choose("Sheet", sheet.grid.sheet, sheets, 180, lambda title: replace(uncorrected, sheet=title))
        if sheet.is_plain:
            # Rows and columns change places, so their roles would fall on others.
            turned = replace(choices, header_row=None, rows={}, columns={})
            choose(
                "Questions run",
                sheet.transposed,
                _DIRECTIONS,
                160,
                lambda down: replace(turned, transposed=down),
            )
        choose(
            "Headings are in",
            sheet.header_row,
            _heading_lines(sheet),
            130,
            lambda number: replace(as_shown(sheet, choices), header_row=number),
        )
        if has_attempts:
            attempts = {attempt: attempt.capitalize() for attempt in ATTEMPTS}
            choose(
                "Attempt that counts",
                choices.attempt,
                attempts,
                140,
                lambda one: replace(choices, attempt=one),
            )
        if alphabet := book.alphabet and (encoding or book.alphabet):
            alphabets = {alphabet: alphabet} | ALPHABETS
            choose(
                "Names garbled? Alphabet",
                alphabet,
                alphabets,
                190,
                lambda one: replace(choices, encoding=one),
            )
        if choices.plain or not sheet.is_plain:
            widgets.field(
                st.toggle,
                "Read it as a plain table",
                choices.plain,
                lambda plain: on_change(replace(choices, plain=plain)),
                name=f"sheet-{name}-plain",
                help="For a file that only looks like a system's export. Any column can then be a question.",
            )
        if replace(choices, encoding=encoding, replies={}) != uncorrected:
            refusals.beside(
                st.button,
                "Clear my corrections",
                key=session.key(f"sheet-{name}-clear"),
                on_click=on_change,
                args=(replace(uncorrected, replies=choices.replies),),
            )


def as_shown(sheet: SheetRoles, choices: Choices) -> Choices:
    """The choices, held to the sheet and the direction that she sees, to which her row numbers belong."""
    transposed = sheet.transposed if sheet.is_plain else choices.transposed
    return replace(choices, sheet=sheet.grid.sheet or None, transposed=transposed)


def _heading_lines(sheet: SheetRoles) -> dict[int, str]:
    """The first few. A click in the sheet reaches any other."""
    numbers = sorted({*sheet.turned.row_numbers[:_HEADING_LINES].tolist(), sheet.header_row})
    return {n: f"Column {column_letters(n)}" if sheet.transposed else f"Row {n}" for n in numbers}
