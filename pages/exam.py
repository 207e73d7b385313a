"""How far can this exam be trusted?"""

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.exam.blind_spots import show_blind_spots
from eduanalytics.dashboard.pages.exam.questions import show_questions
from eduanalytics.dashboard.pages.exam.scenarios import show_scenarios
from eduanalytics.dashboard.widgets.classroom import choose_classroom

title_row = widgets.heading("Exam", "How far can its results be trusted?")
classroom = choose_classroom()
with title_row:
    view = widgets.views(("Questions", "What it cannot tell", "Scenarios"), key="exam-view")

if view == "Questions":
    show_questions(classroom)
elif view == "What it cannot tell":
    show_blind_spots(classroom.exam, classroom.profile)
else:
    show_scenarios(classroom)
