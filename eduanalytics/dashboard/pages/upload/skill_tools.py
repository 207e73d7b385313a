"""Renaming, describing, merging and deleting the course's skills."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records import skills
from eduanalytics.course.records.skills import Skill
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.upload.editing import Edits, editor, popover_form
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.escaping import escape


def show_skill_tools(shown: Mapping[str, Skill]) -> None:
    """`shown` is the record SKILLS. The controls start afresh when a skill changes, and not after a refusal."""
    names = {skill_id: skill.name for skill_id, skill in shown.items() if not skill.merged_into}
    if names:
        _rename(names)
        _describe({skill_id: shown[skill_id] for skill_id in names})
    if len(names) > 1:
        _merge(names)
    if names:
        _delete(names)


def _describe(shown: dict[str, Skill]) -> None:
    ids, key = list(shown), session.key("statements")

    def describe(course: Course, edits: Edits) -> None:
        for row, _, text in edits:
            skills.describe_skill(course, ids[row], text or "")

    def save(edits: Edits) -> None:
        session.change("Change what a skill means", describe, edits)

    with st.popover("Statements", icon=":material/notes:", key=key, on_change="rerun"):
        saved = skills.list_skills(session.course()).values()
        if st.session_state[key] and widgets.can_edit(*(skill.description for skill in saved)):
            st.caption("What each skill means, in a sentence. It sharpens the suggestions.", width=640)
            rows = [(skill.name, skill.description) for skill in shown.values()]
            table = pd.DataFrame(rows, columns=["Skill", "Statement"])
            editor(
                table, {"Statement": st.column_config.TextColumn(width="large")}, f"statements-{ids}", save
            )


def _rename(names: dict[str, str]) -> None:
    keys = session.key("renamed-skill", names), session.key("skill-name", names, private=True)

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
