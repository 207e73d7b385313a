"""Suggestions that wait for the grader, a batch at a time."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

import streamlit as st

from eduanalytics.answers import Excerpt, Suggestion
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.answers.cards import Card, Part, compared, names, show_cards
from eduanalytics.dashboard.pages.answers.desk import Desk
from eduanalytics.text.phrasing import counted

PER_PAGE = 12
_MISSING_WORDS = 6


def show_suggestions(desk: Desk, batch: list[Suggestion], *, can_skip: bool = True) -> None:
    source, comment_id = batch[0].source, batch[0].comment
    excerpts = [suggestion.excerpt for suggestion in batch]

    left, right = st.columns([3, 2], gap="medium")
    with right:
        st.caption("You graded")
        given = Card(desk.name(source.student), [Part(source, comment=desk.comment(comment_id))])
        show_cards(desk, [given], key="answers-source", style="differences")
        with st.container(horizontal=True):
            st.button(
                f"Accept all {len(batch):,}" if len(batch) > 1 else "Accept it",
                type="primary",
                shortcut="A",
                key=desk.key("accept", batch),
                on_click=desk.give,
                args=(excerpts, comment_id),
            )
            if can_skip:
                st.button(
                    "Later",
                    shortcut="S",
                    on_click=st.session_state[desk.key("skipped")].append,
                    args=(source,),
                )
        one_by_one = st.toggle("List each student", key=desk.key("one-by-one"))
        st.caption("A suggestion is no grade until you accept it.")
    with left:
        st.caption(f"{counted(len(batch), 'student')} said the same. Words that differ are highlighted.")
        wordings = [[excerpt] for excerpt in excerpts] if one_by_one else by_wording(desk, excerpts)
        page = st.container()
        cards = [
            Card(
                names(desk, same),
                [compared(desk, same[0], source)],
                _missing(desk, same[0], source),
                {
                    "Accept": partial(desk.give, same, comment_id),
                    "Grade differently": partial(desk.choose, same[0]),
                },
            )
            for same in wordings[widgets.pager(len(wordings), PER_PAGE, key="answers-suggestions-page")]
        ]
        with page:
            show_cards(desk, cards, key="answers-suggestions", style="differences")


def by_wording(desk: Desk, excerpts: Iterable[Excerpt]) -> list[list[Excerpt]]:
    """The segments that differ only in form together, the rarest wording first, as it most needs a look."""
    same = defaultdict(list)
    for excerpt in excerpts:
        same[desk.worklist.segmented.statement(excerpt.text)].append(excerpt)
    return sorted(same.values(), key=len)


def _missing(desk: Desk, excerpt: Excerpt, source: Excerpt) -> str:
    """The graded segment's words that this one lacks, which no highlight in its own text could show."""
    lacking = [source.text[start:end] for start, end in desk.differences(source, excerpt)]
    return (
        f"without “{' '.join(lacking[:_MISSING_WORDS])}{' …' * (len(lacking) > _MISSING_WORDS)}”"
        if lacking
        else ""
    )
