"""Search the bank, see each problem's mixture, and classify a new problem."""

import numpy as np
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.meaning import show_basis
from eduanalytics.dashboard.widgets.problem import LONGEST_SHOWN, problem_markdown, show_problem
from eduanalytics.text.meaning import Embedding
from eduanalytics.text.phrasing import counted, percentage
from eduanalytics.topics import Bank, Catalogue, recoded
from eduanalytics.topics.catalogue.editing import why_no_topic
from eduanalytics.topics.search import search, searchable
from eduanalytics.workspace import topics, vectors
from eduanalytics.workspace.topics import BankView

PROBLEMS_PER_PAGE = 8
ALL, UNTAGGED, NO_TOPIC = "All problems", "Untagged", "No topic"


def show_problems(shown: BankView) -> None:
    left, right = st.columns([7, 4], gap="medium")
    with left:
        _show_search(shown)
    with right:
        _show_classifier(shown.catalogue)
        if shown.bank.notes:
            st.expander("How the bank was read").caption(escape(" ".join(shown.bank.notes)))


def _show_search(shown: BankView) -> None:
    row = st.container(horizontal=True, vertical_alignment="center")
    query = row.text_input(
        "Search",
        key=session.key("problem-search", private=True),
        placeholder="Search by meaning, word or id",
        icon=":material/search:",
        label_visibility="collapsed",
        persist_state="session",
    )
    groups = [ALL, UNTAGGED, *[NO_TOPIC] * bool(shown.catalogue), *session.cached(_skills_in, shown.bank)]
    group = row.selectbox(
        "Show", groups, key=session.key("problem-group"), label_visibility="collapsed", width=170
    )
    is_recoded = row.toggle(
        "As the model reads it",
        help="Show each problem before and after its numbers are recoded, as ‹fraction› or ‹money›.",
    )
    embedding = vectors.known(session.workspace(), "bank") if query.strip() else None
    rows, near = session.cached(_matching, shown.bank, shown.catalogue, query, group, embedding)
    st.caption(_describe(len(rows), near))
    if embedding:
        show_basis(embedding.basis)
    elif query.strip():
        st.caption("Matched by words alone, until the bank has been read for meaning.")
    page = st.container()
    for position in rows[widgets.pager(len(rows), PROBLEMS_PER_PAGE, key=f"problems-{query}-{group}")]:
        with page.container(border=True, horizontal=True):
            with st.container(width="stretch"):
                show_problem(shown.bank[position], _topics_of(shown, position))
                if answer := shown.bank.answer(position):
                    st.expander("Answer").markdown(problem_markdown(answer))
                if is_recoded:
                    _show_recoding(shown.bank.texts[position])
            _offer_skills(shown, position)


def _topics_of(shown: BankView, row: int) -> str:
    if not shown.catalogue:
        return ""
    if not shown.catalogue.main[row]:
        return f"No topic. {why_no_topic(shown.bank.texts[row])}"
    names = shown.catalogue.table["name"]
    return "; ".join(
        f"{percentage(100 * share)} {names[topic]}" for topic, share in shown.catalogue.mixture(row).items()
    )


def _offer_skills(shown: BankView, row: int) -> None:
    problem, name = shown.bank[row], f"problem-skills-{shown.bank_id}-{row}"
    with (
        popover := st.popover("Skills", type="tertiary", key=session.key(f"{name}-open"), on_change="rerun")
    ):
        if popover.open:
            widgets.field(
                st.multiselect,
                "This problem's skills",
                list(problem.skills),
                lambda skills: session.change(f"Tag problem {problem.id}", topics.tag, shown, {row: skills}),
                name=name,
                options=list(shown.skills),
                accept_new_options=True,
            )


@st.fragment
def _show_classifier(catalogue: Catalogue | None) -> None:
    text = st.text_area(
        "**Try a new problem**",
        key=session.key("new-problem", private=True),
        placeholder=r"Paste one, with any HTML or LaTeX: Convert $\frac{3}{4}$ km to metres.",
        max_chars=10 * LONGEST_SHOWN,
        persist_state="session",
    )
    st.button("Classify")  # Clicking it leaves the box, which sends the text.
    if not text.strip():
        return
    st.markdown(problem_markdown(text))
    if not catalogue:
        st.caption("Its topics will show here once the bank has some.")
    elif (shares := catalogue.classify(text)).empty:
        st.info(f"No topic. {why_no_topic(text)}")
    else:
        for topic, share in shares.items():
            st.progress(
                min(float(share), 1.0),
                escape(f"{percentage(100 * share)} {catalogue.table.at[topic, 'name']}"),
            )
    _show_recoding(text)


def _show_recoding(text: str) -> None:
    text = text[:LONGEST_SHOWN]
    st.code(f"Before: {text}\n\nAfter: {' '.join(recoded(text))}", language=None, wrap_lines=True)


def _skills_in(bank: Bank) -> list[str]:
    return sorted({name for names in set(bank.skills) for name in names} - {ALL, UNTAGGED, NO_TOPIC})


def _matching(
    bank: Bank, catalogue: Catalogue | None, query: str, group: str, embedding: Embedding | None
) -> tuple[np.ndarray, int]:
    """The rows in the group that match the query, and how many of them, at the end, do so only in meaning."""
    matches = np.ones(len(bank), bool)
    if group == NO_TOPIC and catalogue:
        matches = catalogue.main == 0
    elif group != ALL:
        matches = np.array([not names if group == UNTAGGED else group in names for names in bank.skills])
    if not query.strip():
        return np.flatnonzero(matches), 0
    found = search(session.cached(searchable, bank.ids, bank.texts, keep=2), query, embedding)
    exact, near = (rows[matches[rows]] for rows in found)
    return np.append(exact, near), len(near)


def _describe(found: int, near: int) -> str:
    if not near:
        return counted(found, "problem") if found else "No problem matches."
    if near == found:
        return f"No problem has these words. {counted(near, 'problem')} with a like meaning."
    return f"{counted(found - near, 'problem')} with these words, and then {near:,} with a like meaning."
