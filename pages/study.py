"""What should students read and practise?"""

import streamlit as st

from eduanalytics.course.records.skills import list_skills
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.study.coverage import show_bank_lattice, show_coverage
from eduanalytics.dashboard.pages.study.pack import show_packs
from eduanalytics.dashboard.pages.study.questions import show_questions
from eduanalytics.dashboard.pages.study.quiz import show_quiz
from eduanalytics.dashboard.runtime import session
from eduanalytics.dashboard.widgets.meaning import show_basis, show_reading
from eduanalytics.workspace import study

PACK, QUIZ, QUESTIONS, COVERAGE, BANK = VIEWS = (
    "Study pack",
    "Follow-up quiz",
    "Questions",
    "Coverage",
    "What the bank lacks",
)

title_row = widgets.heading("Study", "What should students read and practise?")
skills = list_skills(session.course())
if not skills:
    widgets.stop_with_advice(
        "Add marks and tag them with skills, and this page draws study packs from your readings and problems.",
        "upload",
        "Add files",
    )
with title_row:
    view = widgets.views(VIEWS, key="study-view")

if view == BANK:
    show_bank_lattice()
elif show_reading(*study.parts_needed(session.workspace())):
    with st.spinner("Looking through the readings and problems…"):
        materials = session.workspace().materials()
    if view == PACK:
        show_packs(materials, skills)
    elif view == QUIZ:
        show_quiz(materials)
    elif view == QUESTIONS:
        show_questions(materials)
    else:
        show_coverage()
    show_basis(materials.basis(skill.name for skill in skills.values()))
