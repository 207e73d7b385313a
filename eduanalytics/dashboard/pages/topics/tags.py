"""Suggested tags, doubtful tags, and how topics agree with skills."""

import numpy as np
import pandas as pd
import streamlit as st

from eduanalytics.charts import shorten
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.meaning import show_basis
from eduanalytics.dashboard.widgets.problem import show_problem
from eduanalytics.dashboard.widgets.table import PERCENT, show_table
from eduanalytics.text.phrasing import counted, percentage
from eduanalytics.topics import Agreement, Bank, Catalogue, measure_agreement
from eduanalytics.topics.catalogue import figures
from eduanalytics.topics.tagging.tags import CHOICES, CONFIDENCES
from eduanalytics.workspace import topics
from eduanalytics.workspace.topics import BankView

PROBLEMS_PER_PAGE = 6
SUGGESTED, DOUBTFUL, AGREEMENT = "Suggested", "Possibly wrong", "Topics against skills"


def show_tags(shown: BankView) -> None:
    workspace = session.workspace()
    is_learning = (
        job := workspace.job(topics.job_names(workspace.course)[1])
    ) is not None and job.state == "running"
    if (suggestions := shown.suggestions) is None:
        if not is_learning:
            st.info(
                "Tag a few problems for each of two or more skills, and tags are suggested for the rest. Tag a whole "
                "topic with Edit under Topics, or single problems under Problems."
            )
        return
    row = st.container(horizontal=True, vertical_alignment="center")
    untagged, doubtful = session.cached(_open_rows, shown.bank, suggestions)
    part = row.radio(
        "Tags to see",
        (SUGGESTED, DOUBTFUL, AGREEMENT),
        horizontal=True,
        key=session.key("tags-part"),
        label_visibility="collapsed",
        width="stretch",
    )
    if shown.can_relearn and row.button(
        "Learn from my changes", icon=":material/refresh:", type="tertiary", disabled=is_learning
    ):
        topics.start_suggesting(workspace)
        st.rerun()
    tagged = sum(map(bool, shown.bank.skills))
    st.caption(
        f"{tagged:,} of {counted(len(shown.bank), 'problem')} tagged, {len(untagged):,} with a suggestion, "
        f"{len(doubtful):,} possibly wrong. A suggestion at 80% is right about four times in five."
    )
    show_basis(shown.basis)
    if part == SUGGESTED:
        _show_suggested(shown, suggestions, untagged)
    elif part == DOUBTFUL:
        _show_doubtful(shown, suggestions, doubtful)
    elif shown.catalogue:
        _show_agreement(shown.bank, shown.catalogue)


def _open_rows(bank: Bank, suggestions: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The untagged rows with a suggestion, and the doubtful ones, each the surest first."""
    pairs = zip(bank.skills, suggestions["skill"].tolist(), strict=True)
    marked = suggestions.assign(
        tagged=list(map(bool, bank.skills)), agreed=[name in names for names, name in pairs]
    ).sort_values("confidence", ascending=False, kind="stable")
    untagged, doubtful = ~marked["tagged"] & marked["skill"].notna(), marked["suspect"] & ~marked["agreed"]
    return marked.index[untagged].to_numpy(), marked.index[doubtful].to_numpy()


def _show_suggested(shown: BankView, suggestions: pd.DataFrame, rows: np.ndarray) -> None:
    if not len(rows):
        st.success("No suggestions are waiting.")
        return
    controls = st.container(horizontal=True, vertical_alignment="center", gap="medium")
    least = controls.slider(
        "Confidence of at least", 50, 99, 90, format="%d%%", key=session.key("sure"), width=300
    )
    sure = suggestions.iloc[rows].loc[lambda table: table["confidence"] >= least / 100]
    label, accepted = (
        f"Accept {counted(len(sure), 'suggestion')}",
        {row: [name] for row, name in sure["skill"].items()},
    )
    with controls:
        widgets.action(label, label, topics.tag, shown, accepted, False, type="primary", disabled=sure.empty)
    if len(sure):
        wrong = round((1 - sure["confidence"]).sum())
        controls.caption(
            f"Expect about {wrong:,} of them to be wrong." if wrong else "Expect hardly any to be wrong."
        )
    page = st.container()
    for row in rows[widgets.pager(len(rows), PROBLEMS_PER_PAGE, key="suggested")]:
        ranked = zip(
            suggestions.loc[row, list(CHOICES)], suggestions.loc[row, list(CONFIDENCES)], strict=True
        )
        choices = [
            (f"{shorten(name, 40)} {_percent(chance)}", [name]) for name, chance in ranked if pd.notna(name)
        ]
        with page:
            _show_choices(shown, row, choices)


def _show_doubtful(shown: BankView, suggestions: pd.DataFrame, rows: np.ndarray) -> None:
    if not len(rows):
        st.success("No tag looks wrong.")
    page = st.container()
    for row in rows[widgets.pager(len(rows), PROBLEMS_PER_PAGE, key="doubtful")]:
        name, own = suggestions.at[row, "skill"], list(shown.bank.skills[row])
        change = f"Change to {shorten(name, 40)} {_percent(suggestions.at[row, 'confidence'])}"
        with page:
            _show_choices(shown, row, [(change, [name]), ("Add it", [*own, name]), ("Keep", own)])


def _show_choices(shown: BankView, row: int, choices: list[tuple[str, list[str]]]) -> None:
    """A problem beside buttons, each a label and the skills that it gives. The first is the likeliest."""
    left, right = st.container(border=True).columns([6, 5], vertical_alignment="center")
    with left:
        show_problem(shown.bank[row])
    with right.container(horizontal=True):
        for place, (label, skills) in enumerate(choices):
            look = {"type": "tertiary"} if place else {"icon": ":material/check:"}
            sentence, key = f"Tag problem {shown.bank.ids[row]}", session.key(f"tag-{row}-{place}", label)
            widgets.action(escape(label), sentence, topics.tag, shown, {row: skills}, key=key, **look)


def _percent(chance: float) -> str:
    return f"({percentage(100 * min(chance, 0.99))})"


def _show_agreement(bank: Bank, catalogue: Catalogue) -> None:
    if not (agreement := session.cached(_agreement, bank, catalogue)):
        st.info("No problem has both a topic and a skill.")
        return
    st.markdown(
        f"**{percentage(100 * agreement.purity)}** of the tagged problems "
        "have the skill that is commonest in their topic.",
        help=f"Normalised mutual information is {agreement.information:.2f}, on a scale from 0 to 1.",
    )
    grid = figures.agreement_grid(catalogue, agreement)
    widgets.chart(grid, alt="Tagged problems by topic and skill", key="agreement")
    if max(agreement.counts.shape) > figures.MOST_LABELS:
        st.caption("The chart has the largest topics and skills. The table has every topic.")
        table = agreement.by_topic.rename(index=catalogue.label)
        share = st.column_config.NumberColumn("With that skill", format=PERCENT)
        show_table(
            table.assign(topic=table.index, share=100 * table["share"]),
            {"topic": "Topic", "skill": "Commonest skill", "tagged": "Tagged problems", "share": share},
            key="topics-against-skills",
            alt="Each topic's commonest skill",
        )


def _agreement(bank: Bank, catalogue: Catalogue) -> Agreement | None:
    return measure_agreement(catalogue.main, bank.skills)
