"""The dashboard's menu. Run it with `eduanalytics` or `streamlit run app.py`."""

from typing import Any

import streamlit as st

from eduanalytics.bundled import APP_FOLDER
from eduanalytics.dashboard.runtime import frame, server


def page(name: str, title: str, **options: Any) -> st.Page:
    return st.Page(APP_FOLDER / "pages" / f"{name}.py", title=title, **options)


def main() -> None:
    menu = [
        page("overview", "Overview", default=True),
        page("skills", "Skills"),
        page("students", "Students"),
        page("exam", "Exam"),
        page("topics", "Topics"),
        page("summaries", "Summaries"),
        page("answers", "Answers"),
        page("study", "Study"),
        page("handouts", "Handouts"),
        page("upload", "Upload"),
        page("courses", "Courses", visibility="hidden"),
    ]
    frame.show(st.navigation(menu, position="top"))


app = st.App(
    main,
    on_script_error=frame.show_failure,
    routes=server.ROUTES,
    middleware=server.MIDDLEWARE,
    lifespan=server.lifespan,
)
