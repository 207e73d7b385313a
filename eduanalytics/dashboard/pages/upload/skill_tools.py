"""Renaming, merging and deleting the course's skills."""

import streamlit as st

from eduanalytics.course.records import skills
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.upload.editing import popover_form
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape


def show_skill_tools(names: dict[str, str]) -> None:
    """`names` is by id. The controls start afresh when a skill changes, and not after a refusal."""
    if names:
        _rename(names)
    if len(names) > 1:
        _merge(names)
    if names:
        _delete(names)


def _rename(names: dict[str, str]) -> None:
    keys = session.key("renamed-skill", names), session.key("skill-name", names)

    def rename() -> bool:
        skill, name = (st.session_state[key] for key in keys)
        return session.change(f"Rename the skill {names[skill]} to {name}", skills.rename_skill, skill, name)

    with popover_form("Rename a skill", ":material/edit:") as submit:
        st.selectbox("Skill", names, format_func=names.__getitem__, key=keys[0])
        st.text_input("New name", key=keys[1])
        submit("Rename the skill", rename, names)


def _merge(names: dict[str, str]) -> None:
    keys = session.key("merged-skill", names), session.key("merged-into", names)

    def merge() -> bool:
        source, target = (st.session_state[key] for key in keys)
        return session.change(
            f"Merge {names[source]} into {names[target]}", skills.merge_skills, source, target
        )

    with popover_form("Merge skills", ":material/merge:") as submit:
        st.selectbox("Merge", names, format_func=names.__getitem__, key=keys[0])
        st.selectbox("Into", names, 1, format_func=names.__getitem__, key=keys[1])
        st.caption("This changes every exam and problem in the course.")
        submit("Merge them", merge, names)


def _delete(names: dict[str, str]) -> None:
    with st.popover("Delete a skill", icon=":material/delete:"):
        key = session.key("deleted-skill", names)
        if skill := st.selectbox("Skill to delete", names, None, names.__getitem__, key=key, width=320):
            uses = session.workspace().skill_uses(skill)
            st.markdown(
                escape(f"These lose the tag: {'; '.join(uses)}." if uses else "Nothing has this tag.")
            )
            sentence = f"Delete the skill {names[skill]}"
            widgets.action(escape(sentence), sentence, skills.delete_skill, skill, type="primary")
