"""Who needs what?"""

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.pages.students.choice import VIEWS, VIEWS_KEY
from eduanalytics.dashboard.pages.students.groups import show_groups
from eduanalytics.dashboard.pages.students.help_list import show_help_list
from eduanalytics.dashboard.pages.students.history import show_history
from eduanalytics.dashboard.pages.students.sections import show_sections
from eduanalytics.dashboard.pages.students.student import show_student
from eduanalytics.dashboard.pages.students.who_is_who import show_who_is_who
from eduanalytics.dashboard.widgets.classroom import choose_classroom, point_to_tagging

with widgets.heading("Students", "Who needs what?"):
    view = widgets.views(VIEWS, key=VIEWS_KEY)

if view == "Who is who":
    show_who_is_who()
else:
    show = dict(
        zip(VIEWS, (show_help_list, show_student, show_groups, show_sections, show_history), strict=False)
    )
    classroom = choose_classroom()
    point_to_tagging(classroom, "see what each student should work on, and to group them by need")
    if view == "Groups" and not classroom.profile.is_rated:
        view = "Who needs help"
    show[view](classroom)
