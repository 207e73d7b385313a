"""One topic: its words, its typical problems, and the instructor's changes to it."""

import numpy as np
import streamlit as st

from eduanalytics.course.records import bank as stored
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import refusals, session
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.problem import show_problem
from eduanalytics.text.phrasing import counted, listed, percentage
from eduanalytics.topics import Catalogue
from eduanalytics.topics.catalogue import figures
from eduanalytics.topics.words.boilerplate import KINDS, SKILL
from eduanalytics.workspace.topics import BankView, tag

PROBLEMS_PER_PAGE = 4


def choose_topic(topic: int) -> None:
    st.session_state[session.key("topic")] = topic


def show_topic(shown: BankView, catalogue: Catalogue) -> None:
    topics, chosen = catalogue.table.index.tolist(), st.session_state.get(session.key("topic"), 0)
    topic = chosen if chosen in topics else int(figures.family_order(catalogue)[0])
    row = st.container(horizontal=True, vertical_alignment="bottom")
    # The key changes with the label, or the box would go on showing an old name.
    key = session.key(f"topic-list-{catalogue.label(topic)}")
    row.selectbox(
        "Topic",
        topics,
        topics.index(topic),
        catalogue.label,
        key=key,
        on_change=lambda: choose_topic(st.session_state[key]),
        label_visibility="collapsed",
    )
    with row, widgets.editor_popover("Edit", "topic"):
        _show_edits(shown, catalogue, topic)
    st.caption(escape(_describe(catalogue, topic)))

    left, right = st.container(key="topic-columns").columns(2, gap="small")
    with left:
        _show_words(catalogue, topic)
    with right:
        st.markdown("**Most typical problems**")
        rows = session.cached(Catalogue.typical, catalogue, topic)
        page = st.container()
        for position in rows[widgets.pager(len(rows), PROBLEMS_PER_PAGE, key=f"typical-{topic}")]:
            with page:
                share = catalogue.mixture(position).get(topic, 0)
                show_problem(shown.bank[position], f"{percentage(100 * share)} this topic")


def _describe(catalogue: Catalogue, topic: int) -> str:
    about = catalogue.table.loc[topic]
    others = {sum(pair) - topic: strength for pair, strength in catalogue.links.items() if topic in pair}
    related = [f"“{catalogue.label(other)}”" for other in sorted(others, key=others.__getitem__)[:-3:-1]]
    role = "the main topic of" if about["kind"] == SKILL else "part of"
    description = f"{about['kind'].capitalize()}, {role} {counted(about['problems'], 'problem')}."
    return f"{description} {about['reason']}" + f" Often with {listed(related)}." * bool(related)


@st.fragment
def _show_words(catalogue: Catalogue, topic: int) -> None:
    steps = {
        "Frequent": 0.0,
        "Mostly frequent": 0.2,
        "Balanced": 0.45,
        "Mostly distinctive": 0.75,
        "Distinctive": 1.0,
    }
    step = st.select_slider(
        "**Words**",
        list(steps),
        "Balanced",
        key=session.key("distinctiveness"),
        persist_state="session",
        help="Frequent words are the ones this topic uses most. Distinctive ones are rare in other topics.",
    )
    bars = figures.word_bars(catalogue.words(topic, steps[step]))
    widgets.chart(bars, alt="The topic's leading words", key="topic-words")


def _show_edits(shown: BankView, catalogue: Catalogue, topic: int) -> None:
    about, place, is_masked = catalogue.table.loc[topic], (shown.fit_id, topic), topic in shown.masked_topics
    widgets.field(
        st.text_input,
        "Name",
        about["name"],
        lambda name: session.change(f"Rename topic {topic}", stored.rename_topic, *place, name),
        name=f"topic-name-{topic}",
        disabled=is_masked,
    )
    widgets.field(
        st.segmented_control,
        "Kind",
        about["kind"],
        lambda kind: session.change(f"Change the kind of topic {topic}", stored.retype_topic, *place, kind),
        name=f"topic-kind-{topic}",
        options=KINDS,
        format_func=str.capitalize,
        required=True,
    )

    others = catalogue.correlations[topic].drop(topic).sort_values(ascending=False).index.tolist()
    row, key = st.container(horizontal=True, vertical_alignment="bottom"), session.key("topic-target", place)
    target = row.selectbox(
        "Merge into", others, None, catalogue.label, key=key, placeholder="Most related first"
    )

    def merge() -> None:
        if target and session.change(
            f"Merge topic {topic} into topic {target}", stored.merge_topics, *place, target
        ):
            choose_topic(target)

    refusals.beside(
        row.button,
        "Merge",
        on_click=merge,
        disabled=target is None,
        key=session.key("topic-merge", place, target),
    )
    if (parts := int(catalogue.members[topic].sum())) > 1:
        widgets.action(f"Split into its {parts} topics", f"Split topic {topic}", stored.split_topic, *place)

    if untagged := [row for row in np.flatnonzero(catalogue.main == topic) if not shown.bank.skills[row]]:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            skill = st.selectbox(
                f"Give its {counted(len(untagged), 'untagged problem')} a skill",
                list(dict.fromkeys([*shown.skills, *[about["name"]] * (not is_masked)])),
                None,
                key=session.key("topic-skill", place, private=True),
                accept_new_options=True,
                placeholder="Choose or type a skill",
            )
            sentence = f"Tag {counted(len(untagged), 'problem')} with {skill}"
            widgets.action("Tag", sentence, tag, shown, dict.fromkeys(untagged, (skill,)), disabled=not skill)
