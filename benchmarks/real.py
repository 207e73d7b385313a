"""Each feature through the library, on other people's data at a usual size and at ten times that.

Each size has a fresh process, so that the small one has warmed no cache for the large one. Imports and compiled
code are loaded first, on the sample course. `dashboard` tours the same two courses in the browser.
"""

import io
import time
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from benchmarks.harness import Figure, in_fresh_process
from eduanalytics import answers, readers, skills, study, summaries, topics
from eduanalytics.bundled import APP_FOLDER, SAMPLES_FOLDER
from eduanalytics.course import Course
from eduanalytics.course.records import bank, exams, readings
from eduanalytics.course.records.answers import add_answers
from eduanalytics.reports.class_report import class_report
from eduanalytics.reports.student_sheets import student_sheets
from eduanalytics.reports.workbook import class_workbook
from eduanalytics.text.meaning import embed

SHARED = APP_FOLDER.parent / "shared" / "data"
MOST_GROWTH = 15
PROBLEMS, WORDS, ANSWERS = 1_000, 20_000, 100


@dataclass(frozen=True)
class Sources:
    """`test` has marks.csv and skills.csv, `problems` the columns text and skill, and `answers` the column answer."""

    test: Path = SHARED / "skills/pisa2000"
    problems: Path = SHARED / "topics/oatutor/problems.csv"
    book: Path = SHARED / "summaries/astronomy"
    pages: str = "*/*.html"
    answers: Path = SHARED / "answers/saf_en/answers.csv"


SOURCES = Sources()


@dataclass(frozen=True)
class Files:
    marks: bytes
    skills: Path
    problems: bytes
    pages: list[Path]
    answers: bytes


def files_of(sources, times):
    """`times` the usual size: a tenth of the test's students. The answers are to several questions, as one class."""
    header, *rows = (sources.test / "marks.csv").read_bytes().splitlines()
    rows = rows[: len(rows) * times // 10]
    problems = pd.read_csv(sources.problems)[["text", "skill"]].sample(PROBLEMS * times, random_state=1)
    problems = problems.assign(skill=problems["skill"].where(problems.index % 10 < 3))
    pages, words = [], 0
    for page in sorted(sources.book.glob(sources.pages)):
        if words < WORDS * times:
            pages.append(page)
            words += len(page.read_bytes().split())
    texts = pd.read_csv(sources.answers)["answer"].sample(ANSWERS * times, random_state=1)
    written = pd.DataFrame({"ID": [f"S{n:06}" for n in range(len(texts))], "Q51: Why? (4 pts)": texts})
    as_csv = [table.to_csv(index=False).encode() for table in (problems, written)]
    return Files(b"\n".join([header, *rows]), sources.test / "skills.csv", as_csv[0], pages, as_csv[1])


def course_of(files):
    """The sections are invented, and the skills are named after readings, so that their packs are not empty."""
    course = Course.new("A real course")
    documents, _ = readings.plan_upload(course, map(readers.read_document, files.pages))
    marks, table = readers.read_marks(io.BytesIO(files.marks)), readers.read_skills(files.skills)
    sections = ["AB"[row % 2] for row in range(len(marks.students))]
    table.columns = list(dict.fromkeys(document.title for document in documents))[: table.shape[1]]
    for name in ("Midterm", "Final"):
        exam_id = exams.add_exam(course, name, marks.with_students(marks.students.assign(section=sections)))
        exams.set_skill_table(course, exam_id, table)
    bank.set_bank(course, readers.read_problems(io.BytesIO(files.problems)))
    for document in documents:
        readings.add_reading(course, document)
    readings.set_goals(course, [f"Explain {document.title}" for document in documents[:5]])
    add_answers(course, readers.read_answers(io.BytesIO(files.answers)))
    return course


def features(files):
    """Uses each feature, and then yields its name and the size of its input."""
    marks, table = readers.read_marks(io.BytesIO(files.marks)), readers.read_skills(files.skills)
    size = f"{len(marks.students):,} students"
    profile = skills.assess(marks, skills.build_lattice(table))
    skills.find_what_matters(profile)
    yield "Read marks, rate them and find what matters", size
    skills.estimate_mastery([(marks, table)])
    yield "The estimate", size
    class_report(profile, "Final"), class_workbook(profile, "Final"), student_sheets(profile, "Final")
    yield "Report, workbook and every student's sheet", size

    problems = readers.read_problems(io.BytesIO(files.problems))
    size = f"{len(problems):,} problems"
    survey = topics.survey_bank(problems.texts)

    def name_topics(embedding):
        wording = topics.find_wording(survey, problems.texts, embedding)
        topics.with_names(topics.catalogue_topics(survey), problems, (), wording)

    name_topics(None)
    yield "Read a bank and find its topics, their number included", size
    topics.suggest_tags(problems.texts, problems.skills, embedding=(embedding := embed(problems.texts)))
    yield "Read it for meaning, once, and suggest its tags", size
    name_topics(embedding)
    yield "Name its topics by meaning", size

    documents = [readers.read_document(page) for page in files.pages]
    size = f"{round(sum(document.words for document in documents), -3):,} words"
    collection = summaries.prepare(documents)
    summaries.select(collection)
    yield "Read and summarise", size
    summaries.knowledge_map(collection)
    yield "The knowledge map", size
    materials = study.gather(collection)
    yield "Read for meaning, once", size
    study.make_pack(materials, [documents[1].title])
    yield "A study pack", size

    written = readers.read_answers(io.BytesIO(files.answers)).questions[0].answers
    size = f"{len(written):,} answers"
    answers.SegmentedClass(written), answers.group_similar(list(written.values()))
    yield "Read, segment and group answers", size
    answers.PointsLearner(list(written.values()), 4).suggest({row: row % 5 for row in range(20)})
    yield "Learn a grader's points", size
    answers.common_points(answers.SegmentedClass(written, "sentences"))
    yield "What the class said", size


def timings(sources, times):
    sample = SAMPLES_FOLDER / "earth_science"
    marks, problems, written = (
        (sample / f"{name}.csv").read_bytes() for name in ("final", "problems", "answers")
    )
    list(
        features(
            Files(marks, sample / "final_skills.csv", problems, sorted(sample.glob("readings/*")), written)
        )
    )
    files, found = files_of(sources, times), {}
    start = time.process_time()
    for feature, size in features(files):
        found[feature] = size, time.process_time() - start
        start = time.process_time()
    return found


def run(sources=SOURCES):
    (usual, _), (large, _) = (in_fresh_process(timings, sources, times) for times in (1, 10))
    for feature, (size, seconds) in large.items():
        usual_size, usual_seconds = usual[feature]
        growth = seconds / usual_seconds
        beside = f"{growth:.1f}x the {usual_seconds:.2g} s for {usual_size}"
        yield Figure(feature, size, seconds, None, beside, f"{MOST_GROWTH}x", growth <= MOST_GROWTH)
