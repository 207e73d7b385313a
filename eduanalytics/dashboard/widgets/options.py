"""The analysis of a class's chosen options, for the pages that show it."""

from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.classroom import bar_if_large
from eduanalytics.skills import Marks, OptionStatistics, analyse_options


def options_of(marks: Marks) -> OptionStatistics:
    with bar_if_large(0 if marks.chosen is None else marks.chosen.size, "Looking at the options…"):
        return cached(analyse_options, marks)
