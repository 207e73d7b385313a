"""How far can this exam be trusted?"""

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.exam.blind_spots import show_blind_spots
from eduanalytics.dashboard.pages.exam.options import show_options
from eduanalytics.dashboard.pages.exam.questions import VIEWS_KEY, show_questions
from eduanalytics.dashboard.pages.exam.scenarios import show_scenarios
from eduanalytics.dashboard.widgets.classroom import choose_classroom, point_to_tagging
from eduanalytics.dashboard.widgets.scores import show_scores

title_row = widgets.heading("Exam", "How far can its results be trusted?")
classroom = choose_classroom()
views = ["Questions", "Scores"]
if classroom.profile.marks.chosen is not None:
    views.insert(1, "Options")
if classroom.profile.is_rated:
    views += ["What it cannot tell", "Scenarios"]
with title_row:
    view = widgets.views(views, key=VIEWS_KEY)
point_to_tagging(classroom, "see what this exam can and cannot tell about them", with_left_out=False)

if view == "Questions":
    show_questions(classroom)
elif view == "Options":
    show_options(classroom)
elif view == "Scores":
    show_scores(classroom.profile.marks)
elif view == "What it cannot tell":
    show_blind_spots(classroom)
else:
    show_scenarios(classroom)
