"""A second look at a plain table's columns, by arithmetic on the students' rows, which works in any language."""

from collections.abc import Collection
from itertools import pairwise

import numpy as np

from eduanalytics.readers.choices import IDENTIFIERS, Role, RowRole
from eduanalytics.readers.marks import evidence, vocabulary
from eduanalytics.readers.marks.layouts.facets import Facets, is_facet_of
from eduanalytics.readers.marks.layouts.labels import in_series, split_maximum
from eduanalytics.readers.marks.layouts.plain_columns import column_names
from eduanalytics.readers.marks.report import Report
from eduanalytics.readers.marks.vocabulary import fold, folded_words
from eduanalytics.skills.matching import question_key

_MOST_COMPARED = 30
_WORK = vocabulary.words(
    "exam, final, midterm, test, quiz, essay, oral, project, presentation, report, homework, practical, klausur"
)
_AVERAGE = vocabulary.words("average, avg, durchschnitt, schnitt, moyenne, promedio")
# "Time", "Mean" and "Number" are topics too. These are not.
_NO_TOPICS = vocabulary.RESULT | vocabulary.ADJUSTMENT | vocabulary.REMARK
_LIKELY_TOPICS = vocabulary.words(
    "mean, median, mode, variance, standard deviation, count, number, num, time, position, set, table"
)
_MAYBE_TOPICS = (vocabulary.NOT_A_QUESTION | vocabulary.STATISTIC | vocabulary.NUMBERING) - _NO_TOPICS


def review(
    report: Report, values: np.ndarray, facets: dict[int, Facets], settled: Collection[int]
) -> tuple[dict[int, Role], dict[int, tuple[Role, ...]]]:
    """The roles, and the columns that could have another. `values` is students x all columns.

    A column whose heading is unlike the other questions' is left out if it is an id, a time or a row's number,
    adds up or rescales the others, stands apart from them, lacks a maximum, or spoils the file's total.
    """
    columns = _Columns(report, values, facets, settled)
    columns.admit_topics()
    columns.drop_derived()
    columns.weigh_strangers()
    columns.drop_unused()
    columns.doubt_worded()
    columns.agree_with_total()
    others = {Role.QUESTION: (Role.IGNORED,), Role.IGNORED: (Role.QUESTION, Role.SECTION)}
    return columns.roles, {at: others[columns.roles[at]] for at in sorted(columns.unsure)}


class _Columns:
    """The roles as each step leaves them. `unsure` has the columns that nothing has yet explained."""

    def __init__(
        self, report: Report, values: np.ndarray, facets: dict[int, Facets], settled: Collection[int]
    ) -> None:
        self.table, self.values, self.settled = report.table, values, settled
        self.roles, self.unsure = dict(report.roles), set[int]()
        self.names = column_names(self.table, facets)
        self.companions = {column for one in facets.values() for column in one.companions}
        self.ids = report.columns(*IDENTIFIERS)
        self.has_maximum = np.array(
            [not np.isnan(split_maximum(heading)[1]) for heading in self.table.header]
        )
        for row in report.rows(RowRole.MAXIMA):
            self.has_maximum |= self.table.body.numbers(row) > 0
        self.is_ticked = np.zeros_like(self.has_maximum)
        if report.out_of is not None:
            self.is_ticked[self.questions] = np.fmax.reduce(report.out_of, axis=0, initial=0) == 1
            self.is_ticked &= ~self.has_maximum
            self.has_maximum[self.questions] |= (report.out_of > 0).any(axis=0)
        self._drop_facets()
        self.doubted = [at for at in self._unlike_the_rest() if at not in settled]

    @property
    def questions(self) -> list[int]:
        return [column for column in sorted(self.roles) if self.roles[column] is Role.QUESTION]

    def admit_topics(self) -> None:
        """A heading such as "Time" is a question if it has a maximum, or stands among other topics."""
        questions = self.questions
        are_topics = len(self.doubted) == len(questions) and not self.has_maximum[questions].all()
        for column in sorted(self.roles) if questions else ():
            key, own = fold(self.names[column]), self.values[:, column]
            if self.roles[column] is not Role.IGNORED or column in self.settled or np.isnan(own).all():
                continue
            is_among = are_topics and questions[0] < column < questions[-1]
            is_beside = self.roles.get(column - 1) is Role.QUESTION or column + 1 in questions
            could_be_topic = is_among or (are_topics and is_beside and key in _LIKELY_TOPICS)
            if key in _MAYBE_TOPICS and (could_be_topic or (is_beside and self.has_maximum[column])):
                self.roles[column] = Role.QUESTION
                self.doubted = sorted([*self.doubted, column])
                self.unsure |= set() if self.has_maximum[column] else {column}

    def doubt_worded(self) -> None:
        """One of a series that has a few marks among many words may be a question that few have done."""
        for column, is_serial in enumerate(in_series(self.names)):
            if is_serial and column not in self.roles and not np.isnan(self.values[:, column]).all():
                self.roles[column] = Role.IGNORED
                self.unsure.add(column)

    def drop_derived(self) -> None:
        values = self.values
        for column in self.doubted:
            if not self.has_maximum[column] and len(self.questions) > 1 and self._is_bookkeeping(column):
                self._set(column, Role.IGNORED)
        for column in [at for at in self.doubted if self.roles[at] is Role.QUESTION][-_MOST_COMPARED:]:
            others = [at for at in self.questions if at != column]
            before = [at for at in others if at < column]
            if evidence.summed_run(values, column, others):
                self._set(column, Role.TOTAL)
            elif len(before) > 1 and evidence.rescales(values[:, before], values[:, column]):
                self._set(column, Role.IGNORED)
            elif not self.has_maximum[column] and not _AVERAGE.isdisjoint(folded_words(self.names[column])):
                self.unsure.add(column)

    def weigh_strangers(self) -> None:
        """Beside a series such as Q1, Q2, a column with another kind of heading and no maximum is a guess."""
        questions = self.questions
        sure = [at for at in questions if at not in self.doubted or self.has_maximum[at]]
        strangers = [at for at in questions if at not in sure and not vocabulary.is_bonus(self.names[at])]
        # A tick or a yes is out of 1 by nature, which says nothing against a column that has no maximum.
        sure = [at for at in sure if not (self.is_ticked[at] and at in self.doubted)]
        for column in strangers if len(sure) > 1 else ():
            name, between = self.names[column], range(sure[-1], column)
            is_before, all_stated = column < sure[0], self.has_maximum[sure].all()
            is_apart = is_before or any(self._parts_them(at) for at in between)
            is_named = any(map(str.isdigit, name)) or (
                not is_apart and not _WORK.isdisjoint(folded_words(name))
            )
            if all_stated or (is_apart and not is_named):
                self.roles[column] = Role.IGNORED
            is_grade = is_apart and not is_before and self._is_grade(column, sure)
            if not (is_grade or (is_before if all_stated else is_named)):
                self.unsure.add(column)

    def drop_unused(self) -> None:
        for column in reversed(self.questions):
            if self.table.body.codes[:, column].any() or self.has_maximum[column]:
                return
            self._set(column, Role.IGNORED)

    def agree_with_total(self) -> None:
        """Keep the one total that fits best, taking in or leaving out a column if that makes it fit."""
        values, questions = self.values, set(self.questions)
        totals = [
            at for at in sorted(self.roles) if self.roles[at] is Role.TOTAL and (values[:, at] >= 0).any()
        ]
        if not totals:
            return
        if not questions:
            # A sheet with one score for each student is an exam of one question.
            totals.sort(key=lambda column: evidence.is_constant(values[:, column]))
            self.roles[totals[0]] = Role.QUESTION
            self.unsure |= (
                {totals[0]} if np.count_nonzero(~np.isnan(values).all(axis=0)) > 2 + len(self.ids) else set()
            )
            return

        def misfits(total: int, columns: set[int]) -> int:
            differing = evidence.differing_totals(values[:, sorted(columns)], values[:, total])
            return len(values) if differing is None else int(differing.sum())

        total = min(reversed(totals), key=lambda column: misfits(column, questions))
        fits = 2 * misfits(total, questions) < len(values)
        if not fits and min(questions) < total and any(total < at < totals[-1] for at in questions):
            total = totals[-1]  # A subtotal cannot speak for the questions after it.
        self.roles |= {column: Role.IGNORED for column in totals if column != total}
        if fits:
            self._explain_up_to(total)
            return
        spare = [
            at for at, role in self.roles.items() if role in (Role.IGNORED, Role.SECTION) and at not in totals
        ]
        for column in dict.fromkeys([*spare, *self.doubted][::-1][:_MOST_COMPARED]):
            # A bonus is a mark whether or not the total has it, and a curve never is.
            is_fixed = (
                vocabulary.is_bonus(self.names[column]) or self.table.keys[column] in vocabulary.ADJUSTMENT
            )
            if (
                column != total
                and not is_fixed
                and column not in self.settled
                and not misfits(total, questions ^ {column})
            ):
                self.roles[column] = Role.IGNORED if column in questions else Role.QUESTION
                if column in questions and not self._is_grade(column, sorted(questions - {column})):
                    self.unsure.add(column)
                self._explain_up_to(total)
                return

    def _is_grade(self, column: int, questions: list[int]) -> bool:
        own = self.values[:, column]
        return evidence.is_constant(own) or evidence.follows_total(self.values[:, questions], own)

    def _explain_up_to(self, total: int) -> None:
        """A total that agrees says nothing of what comes after both it and the questions."""
        end = max([total, *self.questions])
        self.unsure = {column for column in self.unsure if column > end}

    def _set(self, column: int, role: Role) -> None:
        self.roles[column] = role
        self.unsure.discard(column)

    def _drop_facets(self) -> None:
        """A column named after the question before it may be its maximum or its percentage."""
        questions = self.questions
        for question, column in pairwise(questions):
            is_named_after = any(
                is_facet_of(self.names[column], name)
                for name in (self.names[question], self.table.header[question])
            )
            if column in self.settled or self.roles[question] is not Role.QUESTION or not is_named_after:
                continue
            marks, own = self.values[:, question], self.values[:, column]
            if evidence.is_constant(own) and np.mean(marks > np.nanmax(own)) < 0.1:
                self.roles[column], self.has_maximum[question] = Role.OUT_OF, True
            elif evidence.is_proportional(marks, own):
                self.roles[column] = Role.IGNORED
            else:
                continue
            self.companions.add(column)

    def _parts_them(self, column: int) -> bool:
        """Whether a column ends the questions, as a total or a comment does and an unmarked one does not."""
        is_used = self.table.body.codes[:, column].any() and column not in self.companions
        return bool(is_used and self.roles.get(column) is not Role.QUESTION)

    def _is_bookkeeping(self, column: int) -> bool:
        """Whether it repeats the ids, is an id or a time itself, or numbers the rows ahead of the students."""
        values = self.values[:, column]
        is_ahead = any(
            role is not Role.QUESTION for at, role in self.roles.items() if column < at < self.questions[-1]
        )
        return (
            evidence.is_id_or_time(values)
            or (is_ahead and evidence.counts_rows(values))
            or (len(values) > 3 and any(np.array_equal(values, self.values[:, at]) for at in self.ids))
        )

    def _unlike_the_rest(self) -> list[int]:
        """The questions whose headings are not numbered in a series, or that head parts: Q1 beside Q1a."""
        questions = self.questions
        names = [self.names[column] for column in questions]
        wholes = {key.rpartition(".")[0] for key in map(question_key, names)}
        serial = zip(questions, names, in_series(names), strict=True)
        return [column for column, name, is_serial in serial if question_key(name) in wholes or not is_serial]
