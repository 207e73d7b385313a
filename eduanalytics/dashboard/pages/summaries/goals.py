"""Learning goals: entering them, and what the readings offer each."""

import streamlit as st

from eduanalytics.course import Course
from eduanalytics.course.records import readings
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.summaries.editing import edit_text
from eduanalytics.dashboard.pages.summaries.passages import handout_blocks, show_passages
from eduanalytics.dashboard.pages.summaries.sentence import choose_sentence, chosen_sentence, show_source
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets import adding
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.meaning import show_basis, show_reading
from eduanalytics.errors import InputError
from eduanalytics.readers.documents import split_goals
from eduanalytics.readers.purposes import Purpose
from eduanalytics.summaries import Goal
from eduanalytics.text.phrasing import counted, listed, quoted
from eduanalytics.workspace import vectors
from eduanalytics.workspace.readings import ReadingsView, checked_goals

_PER_PAGE = 12


def show_goals(shown: ReadingsView) -> None:
    collection = shown.collection
    if not collection.goals:
        st.info("Add your learning goals or standards, to steer the summary and see which the readings miss.")
        _edit_goals()
        return
    workspace = session.workspace()
    saved, headings = st.session_state.get(session.key("goal-headings", private=True), ((), ()))
    if headings and saved == tuple(readings.goals_of(workspace.course)):
        st.caption(f"Read as headings, and not as goals: {escape(listed(map(quoted, headings), most=12))}.")
    if not show_reading("readings") or not (checked := checked_goals(workspace, collection)):
        _edit_goals()
        return
    met = sum(goal.covered for goal in checked)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        covered = f"The readings cover **{met} of {counted(len(collection.goals), 'goal')}**."
        st.markdown(
            f"{covered} :gray[A goal counts where one passage teaches it. Check close calls.]",
            width="stretch",
        )
        with widgets.editor_popover("Edit goals", "goals"), st.container(width=560):
            _edit_goals()

    left, right = st.columns(2, gap="medium")
    with left:
        goals = sorted(checked, key=lambda goal: goal.covered)
        place = st.container()
        page = {goal.text: goal for goal in goals[widgets.pager(len(goals), _PER_PAGE, key="goals-page")]}
        texts = list(page)
        text = place.radio(
            "Goal",
            texts,
            index=next((number for number, goal in enumerate(page.values()) if goal.covered), 0),
            format_func=lambda text: f"{escape(text)} {_badge(page[text])}",
            label_visibility="collapsed",
        )
    with right:
        _show_goal(shown, page[text])
    if embedding := vectors.known(workspace, "readings"):
        show_basis(embedding.basis)


def _badge(goal: Goal) -> str:
    if not goal.covered:
        return ":orange-badge[:material/warning: No reading covers this]"
    return ":gray-badge[Thinly covered]" if goal.is_thin else ""


def _show_goal(shown: ReadingsView, goal: Goal) -> None:
    collection = shown.collection
    missing = (
        f"No reading mentions {escape(listed(f'“{word}”' for word in goal.missing))}." if goal.missing else ""
    )
    if not goal.covered:
        advice = "Add a reading on it, or reword the goal in the readings' own terms."
        st.warning(f"{missing or 'No one passage teaches it.'} {advice}", icon=":material/warning:")
        return
    name = f"goal-sentence-{goal.text}"
    position = chosen_sentence(collection, name, goal.sentences[0])
    st.markdown(
        f"**Sentences that serve it** &nbsp; :gray[{missing}]" if missing else "**Sentences that serve it**"
    )
    show_passages(
        handout_blocks(shown, sorted(goal.sentences)),
        key="goal",
        height="15rem",
        chosen=position,
        on_choose=lambda clicked: choose_sentence(collection, name, clicked),
    )
    show_source(shown, position, name)


def _edit_goals() -> None:
    saved = "\n".join(readings.goals_of(session.course()))
    label, example = "Learning goals, one on each line", "Explain how an earthquake is located"

    def save(course: Course, text: str) -> None:
        goals = split_goals(text)
        if text.strip() and not goals:
            raise InputError("Every line here reads as a heading.", "Word each goal as something to do.")
        readings.set_goals(course, goals)
        # Kept with the goals, as the page reruns by itself while the readings are read for meaning.
        as_read = tuple(readings.goals_of(course)), goals.headings
        st.session_state[session.key("goal-headings", private=True)] = as_read

    edit_text("goals", label, saved, save, example)
    adding.show_box(Purpose.GOALS, can_paste=False)
