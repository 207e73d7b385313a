"""Who needs what?"""

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.students.choice import VIEWS, VIEWS_KEY
from eduanalytics.dashboard.pages.students.groups import show_groups
from eduanalytics.dashboard.pages.students.help_list import show_help_list
from eduanalytics.dashboard.pages.students.history import show_history
from eduanalytics.dashboard.pages.students.sections import show_sections
from eduanalytics.dashboard.pages.students.student import show_student
from eduanalytics.dashboard.widgets.classroom import choose_classroom

title_row = widgets.heading("Students", "Who needs what?")
classroom = choose_classroom()
with title_row:
    view = widgets.views(VIEWS, key=VIEWS_KEY)

if view == "Who needs help":
    show_help_list(classroom)
elif view == "One student":
    show_student(classroom)
elif view == "Groups":
    show_groups(classroom)
elif view == "Sections":
    show_sections(classroom)
else:
    show_history(classroom)
