"""Who needs what?"""

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.classroom import choose_classroom
from eduanalytics.dashboard.students.choice import VIEWS, VIEWS_KEY
from eduanalytics.dashboard.students.groups import show_groups
from eduanalytics.dashboard.students.help_list import show_help_list
from eduanalytics.dashboard.students.history import show_history
from eduanalytics.dashboard.students.sections import show_sections
from eduanalytics.dashboard.students.student import show_student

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
