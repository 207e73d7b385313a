"""A bank and its topics in projector mode: problems sometimes name students."""

from dataclasses import replace

import streamlit as st

from eduanalytics.course.records import bank as stored
from eduanalytics.dashboard.pages.topics.state import Shown
from eduanalytics.dashboard.runtime import session
from eduanalytics.topics import Bank, Catalogue
from eduanalytics.workspace.mask import Mask


def masked(shown: Shown) -> Shown:
    """What the page may show and download. Rows and topics keep their numbers, so decisions still apply."""
    if not (mask := session.mask()):
        return shown
    with st.spinner("Hiding names…"):
        texts = session.cached(_masked_bank, session.course().get(stored.BANK), mask, keep=1)
    return replace(
        shown,
        bank=session.cached(_with_skills, texts, shown.bank),
        catalogue=shown.catalogue and session.cached(_masked_catalogue, shown.catalogue, mask),
    )


def _masked_bank(bank: Bank, mask: Mask) -> Bank:
    return replace(
        bank,
        ids=tuple(map(mask.text, bank.ids)),
        texts=tuple(map(mask.text, bank.texts)),
        other_columns=bank.other_columns.map(mask.text).rename(columns=mask.text),
        notes=tuple(map(mask.text, bank.notes)),
    )


def _with_skills(bank: Bank, tagged: Bank) -> Bank:
    return replace(bank, skills=tagged.skills)


def _masked_catalogue(catalogue: Catalogue, mask: Mask) -> Catalogue:
    survey, table = catalogue.survey, catalogue.table
    boilerplate = tuple(replace(each, sentence=mask.text(each.sentence)) for each in survey.boilerplate)
    return replace(
        catalogue,
        survey=replace(survey, boilerplate=boilerplate),
        table=table.assign(name=table["name"].map(mask.text), reason=table["reason"].map(mask.text)),
        word_counts=catalogue.word_counts.loc[:, [not mask.spans(word) for word in catalogue.word_counts]],
    )
