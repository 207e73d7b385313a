"""The dashboard's menu. Run it with `eduanalytics` or `streamlit run app.py`."""

from typing import Any

import streamlit as st

from eduanalytics.bundled import APP_FOLDER
from eduanalytics.dashboard.runtime import frame, server


def page(name: str, title: str, **options: Any) -> st.Page:
    return st.Page(APP_FOLDER / "pages" / f"{name}.py", title=title, **options)


def main() -> None:
    menu = {
        "": [
            page("upload", "Add files"),
            page("overview", "Overview", default=True),
            page("courses", "Courses", visibility="hidden"),
        ],
        "See results": [page("skills", "Skills"), page("students", "Students"), page("exam", "Exam")],
        "Give feedback": [page("answers", "Answers"), page("handouts", "Handouts")],
        "Plan practice": [page("study", "Study"), page("topics", "Topics"), page("summaries", "Summaries")],
    }
    frame.show(menu)


app = st.App(
    main,
    on_script_error=frame.show_failure,
    routes=server.ROUTES,
    middleware=server.MIDDLEWARE,
    lifespan=server.lifespan,
)
