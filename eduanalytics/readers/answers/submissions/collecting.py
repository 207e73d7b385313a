"""Students' files as answers. Every file is in an answer or in a note, and no two students become one."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from eduanalytics import limits
from eduanalytics.answers.questions import Answers, Question
from eduanalytics.doubts import Doubt, Replies, settled
from eduanalytics.errors import InputError
from eduanalytics.readers.answers.students import Sender, student_table
from eduanalytics.readers.answers.submissions.own_names import by_own_names
from eduanalytics.readers.answers.submissions.systems import SYSTEMS
from eduanalytics.readers.answers.submissions.texts import LISTINGS, read_upload
from eduanalytics.readers.answers.submissions.uploads import Submission, Upload
from eduanalytics.readers.files import File
from eduanalytics.text.folding import natural_order
from eduanalytics.text.phrasing import counted, listed

ACCEPTED = (
    "Answers are read from a spreadsheet, or from students' Word, PDF, web or text files, loose or in a zip."
)


def read_submissions(files: Iterable[File], label: str, attempt: str, replies: Replies) -> Answers:
    """The answers in files that are named by a system, or after their students.

    Raises:
        InputError: No file can be read, or there are too many.
    """
    doubts: list[Doubt] = []
    uploads = []
    for file in files:
        uploads.append(read_upload(file, replies, doubts))
        check_count(len(uploads))
    del doubts[1:]  # One alphabet holds for all.
    system, submissions = recognised(uploads)
    notes = [
        f"Read as: {system} submissions." if system else "Each student is named after their file or folder."
    ]
    claimed = {submission.upload.path for submission in submissions}
    others = [upload for upload in uploads if upload.path not in claimed]
    if system:
        others = [upload for upload in others if upload.path.rpartition("/")[2] not in LISTINGS]
    if system and others:
        paths = listed(upload.path for upload in others)
        options = {"students": "Yes, name each student after the file", "leave out": "No, leave them out"}
        doubt = Doubt("other files", f"{system} names no student for {paths}. Are these answers?", options)
        if settled(doubt, replies, doubts) == "leave out":
            others = []
            notes.append(f"Left out: {paths}.")
    submissions += by_own_names(others, replies, doubts) if others else []
    if not any(submission.upload.is_read and submission.upload.text for submission in submissions):
        raise InputError(
            "There are no written answers: every file is empty, a picture or of another kind.", ACCEPTED
        )
    return _answers(submissions, label, attempt, notes, doubts)


def recognised(uploads: list[Upload]) -> tuple[str, list[Submission]]:
    """The system that named most of the files, with their submissions, or "" and none."""
    for system, submissions_among in SYSTEMS.items():
        if 2 * len(submissions := submissions_among(uploads)) >= len(uploads) and submissions:
            return system, submissions
    return "", []


def check_count(files: int) -> None:
    if files > limits.SUBMITTED_FILES:
        raise InputError(
            f"There are more than {limits.SUBMITTED_FILES:,} files, the limit.", "Divide the class."
        )


def _answers(
    submissions: list[Submission], label: str, attempt: str, notes: list[str], doubts: list[Doubt]
) -> Answers:
    senders: dict[tuple[str, ...], Sender] = {}
    handed_in: dict[str, dict[tuple[str, ...], list[Submission]]] = defaultdict(lambda: defaultdict(list))
    for submission in submissions:
        key = _identity(submission.sender)
        senders[key] = max(
            senders.get(key, submission.sender), submission.sender, key=lambda one: len(one.name)
        )
        handed_in[submission.question or label][key].append(submission)
    students = student_table(list(senders.values()))
    labels = dict(zip(senders, students.index, strict=True))
    counts, questions = Counter[str](), []
    for name, by_student in handed_in.items():
        answers = {}
        for key, own in by_student.items():
            attempts = {one.attempt for one in own}
            chosen = min(attempts) if attempt == "first" else max(attempts)
            texts = [one.upload.text for one in sorted(own, key=_reading_order) if one.attempt == chosen]
            answers[labels[key]] = "\n\n".join(filter(None, texts))
            counts.update(
                attempts=len(attempts) > 1,
                files=sum(map(bool, texts)) > 1,
                late=any(one.is_late for one in own),
            )
        questions.append(Question(name, answers))
    remarks = {
        "attempts": f"had several attempts; the {'first' if attempt == 'first' else 'last'} counts",
        "files": "handed in several files, which are joined",
        "late": "handed in late",
    }
    notes += [
        f"{counted(counts[kind], 'student')} {remark}." for kind, remark in remarks.items() if counts[kind]
    ]
    return Answers(tuple(questions), students, tuple(notes), tuple(doubts))


def _identity(sender: Sender) -> tuple[str, ...]:
    if known := sender.id or sender.email:
        return (known.casefold(),)
    return sender.name.casefold(), sender.section, sender.mark


def _reading_order(submission: Submission) -> tuple[bool, list[str]]:
    """What was read comes first, and page 2 before page 10."""
    return not submission.upload.is_read, natural_order(submission.upload.path)
