"""What should students read and practise?"""

import streamlit as st

from eduanalytics.course.records.skills import list_skills
from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.study.coverage import show_bank_lattice, show_coverage
from eduanalytics.dashboard.pages.study.pack import show_pack
from eduanalytics.dashboard.runtime import session

PACK, COVERAGE, BANK = VIEWS = ("Study pack", "Coverage", "What the bank lacks")

title_row = widgets.heading("Study", "What should students read and practise?")
skills = list_skills(session.course())
if not skills:
    widgets.stop_with_advice(
        "Once the course has skills, this page draws a study pack for any of them from your readings and problems.",
        "upload",
        "Upload marks and tag them",
    )
with title_row:
    view = widgets.views(VIEWS, key="study-view")

with st.spinner("Looking through the readings and problems…"):
    materials = session.workspace().materials()
if view == PACK:
    show_pack(materials, skills)
elif view == COVERAGE:
    show_coverage()
else:
    show_bank_lattice()
