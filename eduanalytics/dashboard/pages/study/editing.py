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

    # A menu, since a pack with four buttons to each item is slow to draw and to read.
    edits = {}
    if before:
        edits["Move up"] = "Move", [*before[:-1], item, before[-1], *after]
    if after:
        edits["Move down"] = "Move", [*before, after[0], item, *after[1:]]
    edits["Remove"] = "Remove", before + after
    swap_key, menu_key = (session.key(f"{control}-{name}-{position}", *items) for control in ("swap", "edit"))
    refusals.beside(
        st.button, "Swap", icon=":material/swap_horiz:", type="tertiary", on_click=swap, key=swap_key
    )
    refusals.beside(
        st.menu_button,
        "Move or remove",
        list(edits),
        type="tertiary",
        on_click=lambda: save(*edits[st.session_state[menu_key]]),
        key=menu_key,
    )
