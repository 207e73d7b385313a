"""Sentences that can be clicked: as a handout, as a list, or in the paragraph they came from."""

from collections.abc import Callable, Container, Iterable
from itertools import groupby
from typing import Any

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.reports.summary import runs_of
from eduanalytics.workspace.readings import ReadingsView

# What passages.js draws: {"kind": "title" | "heading", "text"} or {"kind": "points" | "prose", "sentences"}.
Block = dict[str, Any]


def handout_blocks(shown: ReadingsView, positions: Iterable[int], marked: Container[int] = ()) -> list[Block]:
    """Sentences as bullet points under their reading and heading."""
    sentences, blocks = shown.collection.sentences, []
    for number, in_reading in groupby(positions, lambda position: sentences[position].document):
        blocks.append({"kind": "title", "text": shown.collection.documents[number].title})
        for heading, under in groupby(in_reading, lambda position: sentences[position].heading):
            if heading:
                blocks.append({"kind": "heading", "text": heading})
            blocks.append(sentence_block("points", shown, under, marked))
    return blocks


def sentence_block(
    kind: str, shown: ReadingsView, positions: Iterable[int], marked: Container[int] = ()
) -> Block:
    return {
        "kind": kind,
        "sentences": [
            {
                "position": position,
                "runs": runs_of(sentence := shown.collection.sentences[position]),
                "page": sentence.page if kind == "points" else None,
                "pinned": shown.choices.get(sentence.text),
                "marked": position in marked,
            }
            for position in map(int, positions)
        ],
    }


def show_passages(
    blocks: list[Block],
    *,
    key: str,
    height: str,
    chosen: int | None = None,
    on_choose: Callable[[int], None] | None = None,
) -> None:
    """Draw blocks in a box that scrolls past `height`, a CSS length."""

    def pass_position() -> None:
        if on_choose and (position := st.session_state[key]["sentence"]) is not None:
            on_choose(position)

    data = {"blocks": blocks, "chosen": chosen, "height": height, "clickable": on_choose is not None}
    widgets.component(__file__)(key=key, data=data, on_sentence_change=pass_position)
