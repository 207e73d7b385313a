"""The open course's readings and problems, indexed once."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd
import streamlit as st

from eduanalytics.course import exams
from eduanalytics.course.exams import Exam
from eduanalytics.course.skills import SKILLS, Skill
from eduanalytics.dashboard import session
from eduanalytics.dashboard.session import cached
from eduanalytics.dashboard.summaries.state import course_collection
from eduanalytics.dashboard.topics import state as topics
from eduanalytics.study import Materials, gather


def course_materials() -> Materials:
    shown = topics.load()
    with st.spinner("Looking through the readings and problems…"):
        # Apart, so that tagging a problem does not index the readings again.
        readings = cached(gather, course_collection())
        problems = cached(gather, None, shown and shown.bank)
    return cached(_together, readings, problems, session.course().items(SKILLS), course_exams())


def course_exams() -> tuple[Exam, ...]:
    course = session.course()
    return tuple(exams.load_exam(course, exam_id) for exam_id in exams.exam_names(course))


def skill_tables() -> tuple[pd.DataFrame, ...]:
    return cached(_skill_tables, course_exams())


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
