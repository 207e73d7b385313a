"""The largest inputs accepted. Past one, the answer is a quick InputError that names it."""

FILE_BYTES = 200 * 2**20
UNZIPPED_BYTES = 2**30

SHEET_CELLS = 80_000_000  # Exports spend several cells on each mark.
XLSX_CELLS = 40_000_000  # Such a sheet is loaded whole.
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

# On a served dashboard. All but the first are for each guest.
GUESTS = 20
GUEST_COURSES = 10
GUEST_COURSE_BYTES = 200 * 2**20  # in all, with their history
GUEST_FILE_BYTES = 100 * 2**20
GUEST_UPLOAD_BYTES = 200 * 2**20  # held by their open tabs
GUEST_RESULT_BYTES = 300 * 2**20  # kept for reuse: more is computed again
GUEST_JOB_BYTES = 2 * 2**30  # for one job
