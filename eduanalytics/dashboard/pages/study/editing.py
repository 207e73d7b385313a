"""The buttons that remove, swap and reorder one item of a list."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import streamlit as st

from eduanalytics.dashboard.runtime import refusals, session

T = TypeVar("T")


def offer_edits(
    items: Sequence[T],
    position: int,
    name: str,
    save: Callable[[str, list[T]], None],
    spare: Callable[[], Sequence[T]],
) -> None:
    """`save` gets a verb and the new list. The buttons are those of this list alone, so a second click does nothing."""
    before, item, after = list(items[:position]), items[position], list(items[position + 1 :])

    def swap() -> None:
        if others := spare():
            save("Swap", [*before, others[0], *after])
        else:
            st.toast("There is nothing else to swap it for.", icon=":material/info:")

    edits = (
        (
            "Move up",
            "arrow_upward",
            lambda: save("Move", [*before[:-1], item, before[-1], *after]),
            not before,
        ),
        (
            "Move down",
            "arrow_downward",
            lambda: save("Move", [*before, after[0], item, *after[1:]]),
            not after,
        ),
        ("Swap", "swap_horiz", swap, False),
        ("Remove", "close", lambda: save("Remove", before + after), False),
    )
    for label, icon, edit, is_off in edits:
        # Only the arrows go without their word, which screen readers get from the tooltip.
        is_arrow = label.startswith("Move")
        refusals.beside(
            st.button,
            "" if is_arrow else f":small[{label}]",
            icon=f":material/{icon}:",
            help=label if is_arrow else None,
            type="tertiary",
            disabled=is_off,
            on_click=edit,
            key=session.key(f"{label}-{name}-{position}", *items),
        )
