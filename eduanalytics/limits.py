"""The largest inputs accepted. Past one, the answer is a quick InputError that names it."""

FILE_BYTES = 200 * 2**20
UNZIPPED_BYTES = 2**30

SHEET_CELLS = 80_000_000  # Exports spend several cells on each mark.
XLSX_CELLS = 30_000_000  # Such a sheet is loaded whole, and must fit in 4 GB.
SHEET_CHARACTERS = 250_000_000  # More than any CSV file has, but a workbook writes a repeated text once.

STUDENTS = 100_000
QUESTIONS = 2_000
MARKS = 20_000_000

OUTCOMES = 500
CONCEPTS = 50_000
RATINGS = 100_000_000
TRAITS = 400  # In an estimate: one for each exam, and one for each skill in each exam.

PROBLEMS = 500_000
TOPICS = 500
BANK_PARTS = 4_000_000  # lines, XML tags or JSON fields in one file

READING_WORDS = 2_000_000
DOCUMENT_BYTES = 250 * 2**20  # once unzipped
DOCUMENT_MARKUP = 4_000_000  # tags, attributes or commands

ANSWERS_PER_QUESTION = 20_000
ANSWER_CHARACTERS = 20_000
QUESTION_CHARACTERS = 12_000_000  # in all the answers to one question
SUBMITTED_FILES = 60_000
CLASS_LIST_BYTES = 10 * 2**20

COURSE_BYTES = 2000 * 2**20
HISTORY_STEPS = 200
HISTORY_BYTES = 100 * 2**20

# For each guest of a served dashboard.
GUEST_COURSES = 10
GUEST_COURSE_BYTES = 100 * 2**20  # in all, with their history
GUEST_FILE_BYTES = 50 * 2**20
GUEST_UPLOAD_BYTES = 100 * 2**20  # held by their open tabs
GUEST_RESULT_BYTES = 300 * 2**20  # kept for reuse: more is computed again

# For all guests together, who then fit in 4 GB.
GUESTS = 20
SHARED_COURSE_BYTES = 200 * 2**20
SHARED_UPLOAD_BYTES = 200 * 2**20
RESERVED_BYTES = 5 * 2**20  # of courses, and of uploads, that each may have though the shared room is full
SHARED_RESULT_BYTES = 400 * 2**20
SHARED_JOB_BYTES = 1400 * 2**20
SERVER_BYTES = 2000 * 2**20  # without its workers: past it, no page is started
SHARED_TURNS = 3  # pages and downloads that can always be made at once
TURN_BYTES = 300 * 2**20  # what one can take: each further one needs this much of the server's to be free

_are_lowered = False


def lower_for_guests(marks: int = 0, ratings: int = 0, problems: int = 0) -> None:
    """Leave a tenth of the limits that a page's memory grows with, or what a demo of these sizes needs.

    A served dashboard calls it once, as it starts: everyone in that process is a guest.
    """
    global UNZIPPED_BYTES, SHEET_CELLS, XLSX_CELLS, SHEET_CHARACTERS, STUDENTS, MARKS, RATINGS, PROBLEMS
    global _are_lowered
    UNZIPPED_BYTES //= 10
    SHEET_CELLS //= 10
    XLSX_CELLS //= 10
    SHEET_CHARACTERS //= 10
    STUDENTS //= 10
    MARKS = max(MARKS // 10, marks)
    RATINGS = max(RATINGS // 10, min(ratings, RATINGS))
    PROBLEMS = max(PROBLEMS // 10, problems)
    _are_lowered = True


def remedy(advice: str) -> str:
    """What to do past a limit that is lower for guests."""
    return advice + " Guests have a lower limit: eduanalytics takes more on your own computer." * _are_lowered
