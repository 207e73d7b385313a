"""Reviewing each skill's study pack: what to read and practise, and whether students get it."""

from functools import partial

import streamlit as st

from eduanalytics.course.records.exams import load_exams
from eduanalytics.course.records.packs import PACKS, forget_pack, save_packs
from eduanalytics.course.records.skills import Skill, describe_skill
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.study.editing import offer_edits
from eduanalytics.dashboard.runtime import refusals, session
from eduanalytics.dashboard.widgets import trial
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.problem import problem_markdown
from eduanalytics.errors import InputError
from eduanalytics.reports.study import pack_page
from eduanalytics.skills.lattice import skill_set_label, skills_in_label
from eduanalytics.study import Materials, StudyPack
from eduanalytics.study.passages import Passage
from eduanalytics.text.phrasing import counted
from eduanalytics.workspace import packs
from eduanalytics.workspace.packs import Part, Review

# By part: its heading, one of its items, and the page and the words that would add it to the course.
_PARTS: dict[Part, tuple[str, str, str, str]] = {
    "passages": ("Read", "a passage", "summaries", "Add readings, and get the passages that teach this"),
    "problems": ("Practise", "a problem", "topics", "Add a problem bank, and get practice for this"),
}


def show_packs(materials: Materials, skills: dict[str, Skill]) -> None:
    workspace, row = session.workspace(), st.container(horizontal=True, vertical_alignment="bottom")
    titles, saved = workspace.skill_titles(), workspace.course.items(PACKS)
    ids = {titles[skill.name]: key for key, skill in skills.items()}
    waiting = [title for title, key in ids.items() if not (key in saved and saved[key].is_approved)]
    with row:
        chosen = _choose_skills(list(ids))
    reviews = [packs.review(workspace, ids[title]) for title in chosen]
    shown = [packs.shown(workspace, review.pack) for review in reviews]
    with row:
        if filled := [pack for pack in shown if not pack.is_empty]:
            name = f"{skill_set_label(chosen)} study pack"
            widgets.download("Download", partial(pack_page, filled, workspace.name), name, "html")
        if waiting and (materials.readings or materials.problems):
            _offer_the_rest(list(ids), waiting, chosen)
    approved = len(ids) - len(waiting)
    st.caption(
        f"{approved} of {counted(len(ids), 'pack')} approved. Only approved packs go on students' sheets."
    )
    if not chosen:
        st.markdown("Choose a skill to review its pack.")
    for review, pack in zip(reviews, shown, strict=True):
        _show_heading(review, pack, skills[review.skill_id])
        for part, column, source in zip(
            _PARTS, st.columns(2), (materials.readings, materials.problems), strict=True
        ):
            with column.container(border=True, height="stretch"):
                _show_part(review, pack, part, has_source=bool(source))


def _offer_the_rest(titles: list[str], waiting: list[str], chosen: list[str]) -> None:
    def approve_all() -> None:
        if found := packs.unapproved(session.workspace()):
            session.change("Approve all study packs", save_packs, found)
        else:
            st.toast("The packs that are left are empty.", icon=":material/info:")

    last = titles.index(chosen[-1]) if chosen else 0
    if rest := [title for title in titles[last:] + titles[:last] if title in waiting and title not in chosen]:
        go_on = partial(st.session_state.__setitem__, _key(), rest[:1])
        st.button("Next to review", icon=":material/arrow_forward:", on_click=go_on)
    refusals.beside(st.button, "Approve all", icon=":material/done_all:", on_click=approve_all)


def _show_heading(review: Review, pack: StudyPack, skill: Skill) -> None:
    skill_id, name = review.skill_id, skill.name
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(escape(pack.label), anchor=False, width="content")
        st.markdown(
            ":green-badge[:material/check: Approved]" if review.is_approved else ":gray-badge[Draft]",
            width="stretch",
        )
        if review.saved:
            again = f"Draw the study pack for {name} again"
            widgets.action(
                "Start again", again, forget_pack, skill_id, type="tertiary", icon=":material/refresh:"
            )
        _describe(skill_id, skill)
        decided = {skill_id: review.approved(not review.is_approved)}
        if review.is_approved:
            widgets.action("Withdraw", f"Withdraw the study pack for {name}", save_packs, decided)
        elif not pack.is_empty:
            sentence = f"Approve the study pack for {name}"
            widgets.action("Approve", sentence, save_packs, decided, type="primary", icon=":material/check:")
    for note in pack.notes:
        advice = "" if review.saved else " If it goes by other words there, describe the skill."
        st.info(escape(note + advice), icon=":material/info:")


def _show_part(review: Review, pack: StudyPack, part: Part, *, has_source: bool) -> None:
    (heading, one, page, offer), items = _PARTS[part], review.items(part)
    name = f"{part}-{review.skill_id}"

    def save(verb: str, edited: list[Passage | str]) -> None:
        sentence = f"{verb} {one} in the study pack for {review.pack.label}"
        session.change(sentence, save_packs, {review.skill_id: review.edited(part, edited)})

    def spare(search: str = "") -> list[Passage | str]:
        return packs.spare(session.workspace(), review, part, search)

    def add(item: Passage | str) -> None:
        st.session_state[session.key(f"add-{name}")] = False
        save("Add", [*items, item])

    st.markdown(f"**{heading}**")
    for position, item in enumerate(items):
        with st.container(gap=None):
            _show_item(item)
            if part == "problems" and pack.answers[position]:
                st.caption("Answer: " + problem_markdown(pack.answers[position]))
            with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="right"):
                if part == "problems":
                    st.caption(escape(f"Problem {pack.problems[position].id}"), width="stretch")
                offer_edits(items, position, name, save, spare)
    if not has_source:
        st.page_link(f"pages/{page}.py", label=offer, icon=":material/add:")
        return
    menu = st.popover(f"Add {one}", icon=":material/add:", key=session.key(f"add-{name}"), on_change="rerun")
    if menu.open:
        with menu, st.container(width=560):
            key = session.key(f"search-{name}", private=True)
            if not (
                found := spare(
                    widgets.search_box(
                        "Search",
                        "Another subject" if part == "passages" else "Another subject, or an id",
                        key=key,
                    )
                )
            ):
                st.caption("Nothing more was found.")
            for item in found:
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    with st.container(gap=None):
                        _show_item(item)
                    refusals.beside(
                        st.button, "Add", key=session.key(f"add-to-{name}", item), on_click=add, args=(item,)
                    )


def _show_item(item: Passage | str) -> None:
    workspace = session.workspace()
    if isinstance(item, str):
        st.markdown(problem_markdown(workspace.mask.text(item)))
        return
    passage = packs.shown_passage(workspace, item)
    st.markdown(f"{escape(passage.text)}  \n:gray[:small[Read on in {escape(passage.place)}]]")


def _key() -> str:
    return session.key("pack-skills", private=True)


def _choose_skills(titles: list[str]) -> list[str]:
    """Those linked to with `?set=`, or chosen before, or else the weakest on the latest exam."""
    key = _key()
    if linked := st.query_params.pop("set", None):
        wanted = skills_in_label(linked)
    else:
        wanted = st.session_state[key] if key in st.session_state else _weakest() or tuple(titles[:1])
    if (valid := [title for title in wanted if title in titles]) != st.session_state.get(key):
        st.session_state[key] = valid
    return st.multiselect("Skills", titles, key=key, persist_state="session", select_all=False, wrap=True)


def _weakest() -> tuple[str, ...]:
    for exam in load_exams(session.course())[-1:]:
        try:
            profile = session.workspace().profile(exam, thresholds=trial.thresholds_of(exam))
        except InputError:
            break
        if len(profile.labels):
            return skills_in_label(profile.weakest())
    return ()


def _describe(skill_id: str, skill: Skill) -> None:
    def describe(text: str) -> None:
        session.change(f"Describe {skill.name}", describe_skill, skill_id, text)

    with widgets.editor_popover("Describe", f"about-{skill_id}"):
        st.caption(
            "A sentence helps where a skill's name says little. It changes no pack that you have edited or approved."
        )
        if widgets.can_edit(skill.name, skill.description):
            label = escape(f"{skill.name} means")
            widgets.field(
                st.text_input, label, skill.description, describe, name=f"about-{skill_id}-text", width=420
            )
