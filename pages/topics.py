"""What is in the problem bank, and which skill does each problem practise?"""

import streamlit as st

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.topics import state
from eduanalytics.dashboard.topics.overview import show_map, show_topics
from eduanalytics.dashboard.topics.refit import show_refit
from eduanalytics.dashboard.topics.running import running_jobs, show_jobs
from eduanalytics.dashboard.topics.search import show_problems
from eduanalytics.dashboard.topics.tags import show_tags
from eduanalytics.dashboard.topics.upload import show_downloads, show_upload

actions = widgets.heading(
    "Topics", "What is in the problem bank, and which skill does each problem practise?"
)
running = running_jobs()
shown = state.load()
if shown is None:
    st.info(
        "Add this course's problems to find their topics and get skill tags for them.", icon=":material/info:"
    )
    show_upload(None)
    st.stop()

with actions:
    show_downloads(shown)
view = widgets.views(["Topics", "Map", "Problems", "Tags", "Refit", "Upload"], key="topics-view")
state.start_missing(shown, wants_tags=view == "Tags")
with st.container():
    show_jobs(shown, running)

if view == "Upload":
    show_upload(shown)
elif view == "Refit":
    show_refit(shown)
elif view == "Tags":
    show_tags(shown)
elif view == "Problems" or shown.catalogue is None:
    show_problems(shown)
elif view == "Map":
    show_map(shown, shown.catalogue)
else:
    show_topics(shown, shown.catalogue)
