"""The knowledge map, and the evidence behind the chosen concept."""

from functools import partial
from typing import Any

import networkx as nx
import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.reports.cxl import map_cxl
from eduanalytics.summaries import Collection, focus, knowledge_map
from eduanalytics.summaries.figures import map_figure
from eduanalytics.summaries.knowledge.arrangement import arrange
from eduanalytics.summaries.knowledge.graph import RELATED, links_of

_SIZES = (15, 30, 45, 60)
_LINKS_LISTED = 10


def show_map(collection: Collection) -> None:
    with st.spinner("Finding the key concepts…"):
        whole = cached(knowledge_map, collection)
    if not whole:
        st.info(
            "These readings are too short for a map: no term is bold or comes up twice.",
            icon=":material/info:",
        )
        return
    concept_key, expanded_key = (session.key(name, private=True) for name in ("map-concept", "map-expanded"))
    if st.session_state.get(concept_key) not in whole:
        st.session_state[concept_key] = next(iter(whole))
    concept, expanded = st.session_state[concept_key], st.session_state.get(expanded_key, ())

    left, right = st.columns([7, 3], gap="medium")
    with left:
        bar = st.container(horizontal=True, vertical_alignment="center")
        bar.caption("Click a concept to see its evidence. Concepts shown:", width="content")
        size = bar.segmented_control(
            "Concepts shown",
            _SIZES,
            default=30,
            required=True,
            key=session.key("map-size"),
            label_visibility="collapsed",
            persist_state="session",
        )
        shown = cached(focus, whole, size, expanded)

        def choose(point: dict[str, Any]) -> None:
            if "customdata" in point:
                st.session_state[concept_key] = list(shown)[point["customdata"]]

        widgets.chart(
            cached(map_figure, shown, cached(arrange, shown), concept),
            alt="A map of the key concepts. The list beside it offers the same concepts and their links.",
            key="map",
            on_click=choose,
        )
        with bar:
            make = partial(map_cxl, session.workspace().name, shown, collection)
            widgets.download("For CmapTools", make, "Knowledge map", "cxl", type="tertiary")
    with right:
        st.selectbox(
            "Concept", sorted(whole, key=str.casefold), key=concept_key, label_visibility="collapsed"
        )
        st.markdown(_quoted(collection, whole.nodes[concept]["sentence"]))
        is_open = concept in expanded
        others = tuple(name for name in expanded if name != concept)
        st.button(
            "Collapse" if is_open else "Expand on the map",
            icon=":material/close_fullscreen:" if is_open else ":material/open_in_full:",
            disabled=not is_open
            and all(name in shown for name in (concept, *nx.all_neighbors(whole, concept))),
            on_click=st.session_state.update,
            args=({expanded_key: others if is_open else (*others, concept)},),
        )
        _show_links(collection, whole, shown, concept)


def _show_links(collection: Collection, whole: nx.DiGraph, shown: nx.DiGraph, concept: str) -> None:
    """Every link that is drawn, and then the best of the rest."""
    links = links_of(whole, concept)
    drawn = [link for link in links if shown.has_edge(*link)]
    listed = list(dict.fromkeys([*drawn, *links]))[: max(_LINKS_LISTED, len(drawn))]
    if not listed:
        return
    with st.container(height=330):
        for source, target in listed:
            link = whole.edges[source, target]
            verb = "related to" if link["relation"] == RELATED else link["relation"]
            if link["relation"] == RELATED and target == concept:
                source, target = target, source
            evidence = _quoted(collection, link["evidence"], small=True)
            st.markdown(f"**{escape(source)}** *{verb}* **{escape(target)}**  \n{evidence}")


def _quoted(collection: Collection, position: int, small: bool = False) -> str:
    quoted = collection.context.with_lead_in(position) or [position]
    text = escape(" ".join(collection.sentences[at].text for at in quoted))
    source = escape(collection.sentences[position].source)
    return f"{f':small[{text}]' if small else text} :gray[:small[{source}]]"
