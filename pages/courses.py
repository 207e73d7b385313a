"""Which course do you want to work on?"""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages import courses
from eduanalytics.dashboard.runtime import session, visitors
from eduanalytics.dashboard.widgets.course_list import shown_listings

with widgets.heading("Courses", "Which course do you want to work on?"):
    if st.button("New course", type="primary", icon=":material/add:"):
        courses.ask_for_new_course()
    if st.button("Open a course file", icon=":material/upload:"):
        courses.ask_for_course_file()

st.header("Yours", anchor=False)
if session.visit().is_guest:
    st.caption(
        f"Only this browser sees these, for {visitors.GUEST_HOURS} hours after its last visit. Download one to keep it."
    )
else:
    st.caption("Every change is saved on this computer as you make it.")
listings = shown_listings()
for listing in listings:
    courses.show_saved(listing)
if not listings:
    st.markdown("None yet. Start a new course, or just add some marks.")

st.header("Samples", anchor=False)
st.caption("Changing a sample saves a copy of it as your own.")
courses.show_sample(session.SAMPLE, "The course that opens at a first visit.")
courses.show_sample(session.PAPER, "Five students and 25 questions, from Hans and Chakraverty's paper.")
