"""One study pack: choosing its skills, and what to read and practise."""

from collections.abc import Sized
from functools import partial

import streamlit as st

from eduanalytics.course.records.exams import load_exams
from eduanalytics.course.records.skills import Skill, describe_skill
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets import trial
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.problem import show_problem
from eduanalytics.errors import InputError
from eduanalytics.reports.study import by_source, pack_page
from eduanalytics.skills.lattice import skills_in_label
from eduanalytics.study import Materials
from eduanalytics.workspace import study

_LENGTHS = {"Short": (80, 3), "Medium": (150, 5), "Long": (400, 10)}  # words and problems


def show_pack(materials: Materials, skills: dict[str, Skill]) -> None:
    workspace, row = session.workspace(), st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        chosen = _choose_skills(workspace.skill_titles())
        length = st.segmented_control(
            "Length",
            _LENGTHS,
            default="Medium",
            required=True,
            key=session.key("pack-length"),
            persist_state="session",
        )
    if not chosen:
        st.markdown("Choose a skill, or several that are needed together.")
        return
    pack = study.pack(workspace, chosen, *_LENGTHS[length])
    with row:
        _describe({key: skill for key, skill in skills.items() if skill.name in chosen})
        if pack.sentences or pack.problems:
            widgets.download(
                "Download",
                partial(pack_page, pack, workspace.name),
                f"{pack.label} study pack",
                "html",
            )
    for note in pack.notes:
        st.info(
            escape(f"{note} If it goes by other words there, describe the skill."), icon=":material/info:"
        )
    left, right = st.columns(2)
    with left.container(border=True, height="stretch"):
        _show_heading(
            "Read",
            materials.readings,
            pack.sentences,
            "summaries",
            "readings, and get a summary of just this",
        )
        for source, text in by_source(pack):
            with st.container(gap="xxsmall"):
                st.markdown(escape(text))
                st.caption(escape(source))
    with right.container(border=True, height="stretch"):
        _show_heading(
            "Practise",
            materials.problems,
            pack.problems,
            "topics",
            "a problem bank, and get practice for this",
        )
        for problem in pack.problems:
            show_problem(problem)


def _choose_skills(titles: dict[str, str]) -> tuple[str, ...]:
    """The real names of those linked to with `?set=`, or chosen before, or else the weakest on the latest exam."""
    key, names = session.key("pack-skills", private=True), {title: name for name, title in titles.items()}
    if linked := st.query_params.pop("set", None):
        wanted = skills_in_label(linked)
    else:
        wanted = st.session_state[key] if key in st.session_state else _weakest() or tuple(names)[:1]
    if (valid := [title for title in wanted if title in names]) != st.session_state.get(key):
        st.session_state[key] = valid
    return tuple(
        names[title]
        for title in st.multiselect("Skills", names, key=key, persist_state="session", select_all=False)
    )


def _weakest() -> tuple[str, ...]:
    for exam in load_exams(session.course())[-1:]:
        try:
            profile = session.workspace().profile(exam, thresholds=trial.thresholds_of(exam))
        except InputError:
            break
        if len(profile.labels):
            return skills_in_label(profile.weakest())
    return ()


def _describe(skills: dict[str, Skill]) -> None:
    def describe(skill_id: str, text: str) -> None:
        session.change(f"Describe {skills[skill_id].name}", describe_skill, skill_id, text)

    with st.popover("Describe", icon=":material/edit:"):
        st.caption("A few of the readings' own words help where a skill's name says little.")
        for skill_id, skill in skills.items():
            if widgets.can_edit(skill.name, skill.description):
                save = partial(describe, skill_id)
                label = escape(f"{skill.name} means")
                widgets.field(
                    st.text_input, label, skill.description, save, name=f"about-{skill_id}", width=420
                )


def _show_heading(verb: str, material: object, found: Sized, page: str, offer: str) -> None:
    st.subheader(verb, anchor=False)
    if not material:
        st.page_link(f"pages/{page}.py", label=f"Add {offer}", icon=":material/add:")
    elif not found:
        st.caption(f"Nothing to {verb.lower()}.")
