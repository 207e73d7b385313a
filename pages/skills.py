"""Which skills, alone and together, does the class have?"""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.skills.downloads import show_downloads
from eduanalytics.dashboard.pages.skills.heatmap import show_heatmap
from eduanalytics.dashboard.pages.skills.lattice import (
    choose_skill_set,
    chosen_skill_set,
    show_lattice,
    skill_set_list,
)
from eduanalytics.dashboard.pages.skills.notes import show_notes
from eduanalytics.dashboard.pages.skills.skill_set import show_skill_set
from eduanalytics.dashboard.pages.skills.whole_class import show_whole_class
from eduanalytics.dashboard.widgets.classroom import choose_classroom, choose_min_questions, point_to_tagging
from eduanalytics.dashboard.widgets.scores import show_hardest_questions

MANY_SKILL_SETS = 24

actions = widgets.heading("Skills", "Which skills, alone and together, does the class have?")
classroom = choose_classroom()
profile = classroom.profile
if not profile.is_rated:
    point_to_tagging(classroom, "see each student's rating on every skill, alone and together")
    st.subheader("The hardest questions", anchor=False)
    show_hardest_questions(profile.marks, 10)
    st.stop()
with actions:
    st.markdown("[:material/arrow_downward: Every student](#every-student)", width="content")
    show_downloads(classroom)

skill_set = chosen_skill_set(profile)
left, right = st.columns([5, 3], gap="medium")
with left:
    show_lattice(profile, skill_set)
    if len(profile.labels) > MANY_SKILL_SETS or classroom.exam.min_questions > 1:
        choose_min_questions(classroom.exam)
with right:
    show_whole_class(profile, skill_set, choose_skill_set)
    skill_set_list(profile)
    show_skill_set(profile, skill_set, classroom.title)

show_heatmap(profile)
show_notes(classroom)
