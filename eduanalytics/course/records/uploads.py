"""The file behind an exam's marks, kept with the instructor's corrections so that it can be read again."""

from dataclasses import dataclass

from eduanalytics.course.storage.store import Record
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.files import File
from eduanalytics.skills import Marks


@dataclass(frozen=True)
class Receipt:
    """The parts of an `Inspection` that the page shows without reading the file again."""

    file: str
    text: str
    unconfirmed: tuple[str, ...]
    versions: tuple[str, ...]
    repeaters: int
    totals_match: bool | None


@dataclass(frozen=True, eq=False)
class Earlier:
    """The marks that a file for part of an exam is laid over, with the last whole file and its corrections."""

    marks: Marks
    file: File | None = None
    choices: Choices | None = None


# Each has the exam's id as owner. The files are as uploaded, so they hold real names.
FILE = Record[File]("uploads.file", File)
CHOICES = Record[Choices]("uploads.choices", Choices)
RECEIPT = Record[Receipt]("uploads.receipt", Receipt)
EARLIER = Record[Earlier]("uploads.earlier", Earlier)
