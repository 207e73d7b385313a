"""The analysis of a class's chosen options, for the pages that show it."""

from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.classroom import spinner_if_large
from eduanalytics.skills import Marks, OptionStatistics, analyse_options


def options_of(marks: Marks) -> OptionStatistics:
    cells = 0 if marks.chosen is None else marks.chosen.size
    with spinner_if_large(cells, "Looking at the options…", at_once=True):
        return cached(analyse_options, marks)
