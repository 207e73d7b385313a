"""Every analysis at its stated limits, each in a process of its own that is capped at 4 GB.

`limits` reads the files, and `largest` takes marks through the dashboard. Inputs are invented words, which cost
the sentence model more than real ones.
"""

import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import numpy as np

from benchmarks import answers, courses, summaries, topics
from benchmarks.harness import Figure, in_fresh_process
from eduanalytics import InputError, limits
from eduanalytics.answers import PointsLearner, SegmentedClass, common_points, group_similar
from eduanalytics.course import Course
from eduanalytics.course.records import exams
from eduanalytics.skills import Thresholds, find_what_matters
from eduanalytics.study import gather, make_pack, suggest_skills
from eduanalytics.summaries import check_goals, knowledge_map, prepare, select
from eduanalytics.topics import suggest_tags, survey_bank
from eduanalytics.workspace import Workspace
from tests.skills.simulated_classes import random_design, simulate


def term(students, sittings, questions, skills, rule):
    design = random_design(np.random.default_rng(0), questions, skills, 1 / skills)
    workspace = Workspace(courses.course_with_marks(students, design, [f"Exam {n}" for n in range(sittings)]))
    return lambda: find_what_matters(workspace.profile("All evidence", thresholds=Thresholds(rule=rule)))


def outcomes():
    texts, _ = topics.invented_bank(limits.QUESTIONS + limits.OUTCOMES, limits.OUTCOMES)
    statements = {f"Outcome {n}": text for n, text in enumerate(texts[limits.QUESTIONS :])}
    return lambda: suggest_skills(texts[: limits.QUESTIONS], statements)


def bank_topics():
    texts, _ = topics.invented_bank(limits.PROBLEMS)
    return lambda: survey_bank(texts, limits.TOPICS)


def bank_tags():
    texts, skills = topics.invented_bank(limits.PROBLEMS)
    tags = [skill if row % 10 == 0 else None for row, skill in enumerate(skills)]
    return lambda: suggest_tags(texts, tags)


def readings():
    documents = summaries.read(summaries.pages(limits.READING_WORDS - 20_000))

    def analyse():
        collection = prepare(documents, [f"Explain {document.title}" for document in documents[:20]])
        materials = gather(collection)
        goals = check_goals(collection, materials.readings.meaning)
        return select(collection), knowledge_map(collection), goals, make_pack(materials, ["Reading 1"])

    return analyse


def written_answers(students):
    length = limits.QUESTION_CHARACTERS // students
    texts = [text[:length] for text in answers.answers(students, length // 70)]

    def analyse():
        points = common_points(SegmentedClass({str(row): text for row, text in enumerate(texts)}))
        suggested = PointsLearner(texts, 1).suggest({row: row % 2 for row in range(50)})
        return points, group_similar(texts), suggested

    return analyse


def saved_course():
    """Exams of the most marks are added until the course refuses one. The work is to open it and rate the last."""
    folder, design = tempfile.TemporaryDirectory(), random_design(np.random.default_rng(0), 1_000, 6, 0.2)
    marks, path = (
        simulate(np.random.default_rng(0), design, limits.MARKS // 1_000),
        Path(folder.name, "full.course"),
    )
    path.write_bytes(Course.new("Full").to_bytes())
    with suppress(InputError):
        for number in count():
            course = Course.open(path)
            exams.set_skill_table(course, last := exams.add_exam(course, f"Exam {number}", marks), design)
            course.close()
    assert path.stat().st_size > 0.9 * limits.COURSE_BYTES
    return lambda: (Workspace.open(path).profile(last).counts, folder)


CASES = (
    (
        "All evidence: ratings and findings",
        "10,000 students, 2,000 questions",
        term,
        10_000,
        20,
        100,
        8,
        "every",
    ),
    ("The estimate", "300 students, 20 exams of 19 skills", term, 300, 20, 100, 19, "estimate"),
    ("Suggested skills", "2,000 questions, 500 outcomes", outcomes),
    ("Topics", "500,000 problems, 500 topics", bank_topics),
    ("Suggested tags", "500,000 problems, 50,000 tagged", bank_tags),
    ("Summary, map, goals and a pack", "2 million words", readings),
    ("Segments, groups, points and suggestions", "20,000 answers of 600 characters", written_answers, 20_000),
    ("Segments, groups, points and suggestions", "600 answers of 20,000 characters", written_answers, 600),
    ("Open a course and rate an exam", "2,000 MB", saved_course),
)


def seconds_for(make, *arguments):
    work = make(*arguments)
    start = time.process_time()
    work()
    return time.process_time() - start


def run(cases=CASES):
    for feature, size, *case in cases:
        try:
            seconds, megabytes = in_fresh_process(seconds_for, *case)
        except MemoryError:
            yield Figure(feature, size, 0, None, "out of memory", "within the cap", False)
        else:
            yield Figure(feature, size, seconds, megabytes, "", "within the cap", True)
