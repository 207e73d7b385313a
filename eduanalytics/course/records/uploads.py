"""The file behind an exam's marks, kept with the instructor's corrections so that it can be read again."""

import re
from dataclasses import dataclass, replace

from eduanalytics.course.records import exams
from eduanalytics.course.records.regrading import replace_marks
from eduanalytics.course.storage.store import Course, Record
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.files import File
from eduanalytics.readers.marks.assembly import Reading
from eduanalytics.readers.skills.tables import SkillsReading
from eduanalytics.readers.tables.grid import made_unique

_EXPORTERS_ENDING = re.compile(
    r"(?:[ _-](?:scores|grades|marks|(?:Quiz )?Student Analysis Report))?(?:\.[a-z]{3,4}){1,2}$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Receipt:
    """The parts of a `Reading` that the page shows without reading the file again."""

    file: str
    text: str
    unconfirmed: tuple[str, ...]
    versions: tuple[str, ...]
    repeaters: int
    totals_match: bool | None


# Each has the exam's id as owner. The file is as uploaded, so it holds real names.
FILE = Record[File]("uploads.file", File)
CHOICES = Record[Choices]("uploads.choices", Choices)
DROP = Record[str]("uploads.drop", str)
RECEIPT = Record[Receipt]("uploads.receipt", Receipt)


def keep_marks(course: Course, exam_id: str | None, file: File, choices: Choices, reading: Reading) -> str:
    """Save a reading as a new exam, named after its file, or in place of an exam's marks. Gives its id."""
    with course.transaction():
        if exam_id is None:
            exam_id = exams.add_exam(course, _unused_name(course, file), reading.marks)
        else:
            replace_marks(course, exam_id, reading.marks)
        if course.get(FILE, owner=exam_id) != file:
            course.put(FILE, file, owner=exam_id)
        course.put(CHOICES, choices, owner=exam_id)
        parts = (
            reading.receipt,
            reading.unconfirmed,
            reading.versions,
            reading.repeaters,
            reading.totals_match,
        )
        course.put(RECEIPT, Receipt(file.name, *parts), owner=exam_id)
    return exam_id


def keep_skills(course: Course, exam_id: str, reading: SkillsReading) -> None:
    """Replace an exam's tags, and take the wording of any question that has none."""
    matching = exams.set_skill_table(course, exam_id, reading.skills)
    known = exams.load_exam(course, exam_id).texts
    for label, question in matching.pairs.items():
        if reading.texts.get(label) and not known.get(question):
            exams.set_question_text(course, exam_id, question, reading.texts[label])


def restore_tags(course: Course, exam_id: str, tags: dict[str, tuple[str, ...]]) -> None:
    course.remove(exams.TAGS, owner=exam_id)
    for question, skills in tags.items():
        course.put(exams.TAGS, skills, key=question, owner=exam_id)


def without_layout(choices: Choices) -> Choices:
    """The choices that still make sense once the table is looked for somewhere else."""
    return replace(choices, columns={}, rows={}, labels={}, maxima={}, same_versions=None)


def _unused_name(course: Course, file: File) -> str:
    stem = " ".join(_EXPORTERS_ENDING.sub("", file.name).replace("_", " ").split())
    name = stem[:1].upper() + stem[1:60] or "Exam"
    return made_unique([*exams.exam_names(course).values(), name])[-1]
