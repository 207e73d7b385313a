"""A course's readings and problems, indexed once. These work outside a session too, for downloads."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from eduanalytics.course import Course
from eduanalytics.course.records import bank, exams
from eduanalytics.course.records.exams import Exam
from eduanalytics.course.records.skills import SKILLS, Skill
from eduanalytics.dashboard.pages.summaries.state import prepared_readings
from eduanalytics.study import Materials, gather
from eduanalytics.workspace.results import results_of


def materials_of(course: Course) -> Materials:
    cached, skills, problems = results_of(course).get, course.items(SKILLS), course.get(bank.BANK)
    if problems:
        problems = cached(bank.tagged_bank, problems, course.items(bank.TAGGINGS), skills)
    # Apart, so that tagging a problem does not index the readings again.
    parts = cached(gather, prepared_readings(course), keep=2), cached(gather, None, problems, keep=2)
    return cached(_together, *parts, skills, exams.load_exams(course), keep=1)


def skill_tables(course: Course) -> tuple[pd.DataFrame, ...]:
    return results_of(course).get(_skill_tables, exams.load_exams(course))


def _skill_tables(every_exam: tuple[Exam, ...]) -> tuple[pd.DataFrame, ...]:
    return tuple(exam.skill_table() for exam in every_exam)


def _together(
    readings: Materials, problems: Materials, skills: Mapping[str, Skill], every_exam: tuple[Exam, ...]
) -> Materials:
    return replace(
        readings,
        problems=problems.problems,
        descriptions={skill.name: skill.description for skill in skills.values() if not skill.merged_into},
        exam_texts=tuple(text for exam in every_exam for text in exam.texts.values()),
    )
