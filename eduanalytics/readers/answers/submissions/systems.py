"""How each system names the files in its download of all submissions.

Each function gives the submissions among some files. It passes over those that are not named in its way.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import PurePosixPath

from eduanalytics.errors import InputError
from eduanalytics.readers.answers.students import Sender
from eduanalytics.readers.answers.submissions.own_names import YEAR
from eduanalytics.readers.answers.submissions.uploads import Submission, Upload
from eduanalytics.text.markup import html_to_text

# Ada Quill_20515_assignsubmission_file_/essay.docx, with or without the folder
_MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+?)(?:_(?P<number>\d+))?_assignsubmission_[a-z]+")
_MOODLE_ANONYMOUS = re.compile(r"Participante?|Teilnehmer\W?in|Partecipante|Deelnemer")
# quillada_LATE_4101_99001_essay.docx, quillada_4101_text.html, anon_x9Kq2_99001_essay.docx
_CANVAS = re.compile(
    r"(?:(?P<name>[^\sA-Z]+?)_)??(?P<late>(?:LATE|late)_)?(?(name)(?P<id>\d+)|anon_(?P<code>[A-Za-z0-9]{5}))"
    r"_(?:(?P<page>text|link)\.html|(?P<attachment>\d{3,})_.+)"
)
# quillada4101_question_601_99001_essay.docx
_CANVAS_QUIZ = re.compile(r"(?P<name>[^\s\d]+?)_?(?P<id>\d+)_question_(?P<question>\d+)_\d+_.+")
# Essay_aquill_attempt_2026-10-12-09-40-00_essay.docx, beside a receipt that ends in 00.txt
_BLACKBOARD = re.compile(r".+_(?P<id>[^_]+)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?P<file>_.+|\.txt)")
_RECEIPT_NAME = re.compile(r"\w+: (.+) \((\S+)\)")
_RECEIPT_TEXT = re.compile(r"^Submission Field:\n(.*?)\n+^Comments:$", re.MULTILINE | re.DOTALL)
# 40112-8801 - Ada Quill - Oct 12, 2026 940 AM - essay.docx, or with the file in such a folder
_D2L = re.compile(r"(?:^|/)(?P<number>\d+)-\d+ - (?P<name>[^/]+?) ?- (?P<time>[^/]*?\d{4}[^/]*?)(?: - |/)")
_GRADESCOPE_LISTING = "submission_metadata.yml"


def moodle(uploads: list[Upload]) -> list[Submission]:
    """The number is the participant's in this assignment alone, so it is no id."""
    named = ((found, upload) for upload in uploads if (found := _MOODLE.search(upload.path)))
    return [Submission(_moodle_sender(found), upload) for found, upload in named]


def _moodle_sender(found: re.Match[str]) -> Sender:
    name, number = " ".join(found["name"].replace("_", " ").split()), found["number"] or ""
    return Sender(f"{name} {number}") if _MOODLE_ANONYMOUS.fullmatch(name) else Sender(name, mark=number)


def canvas(uploads: list[Upload]) -> list[Submission]:
    """The name is run together, as in "quillada", except above a typed answer."""
    named = [(found, upload) for upload in uploads if (found := _CANVAS.fullmatch(_name(upload)))]
    attachments = [found["attachment"] for found, _ in named if found["attachment"]]
    owners = {(found["id"], found["name"]) for found, _ in named if found["id"]}
    # A teacher's own names, such as ann_2026_101_essay.txt, repeat their numbers or have a year among them.
    is_dated = all(
        YEAR.fullmatch(found["id"] or "") or YEAR.fullmatch(found["attachment"] or "") for found, _ in named
    )
    if is_dated or len(set(attachments)) < len(attachments) or len(dict(owners)) < len(owners):
        return []
    return [_canvas_submission(found, upload) for found, upload in named]


def _canvas_submission(found: re.Match[str], upload: Upload) -> Submission:
    name = found["name"] or ""
    if found["page"]:
        heading, _, text = upload.text.partition("\n")
        stated = heading.rpartition(": ")[2]
        if ": " in heading and (not name or any(word in name for word in re.findall(r"\w+", stated.lower()))):
            name, upload = stated, upload._replace(text=text)
    sender = Sender(name, found["id"]) if found["id"] else Sender(f"Anonymous {found['code']}")
    return Submission(sender, upload, is_late=bool(found["late"]))


def canvas_quiz(uploads: list[Upload]) -> list[Submission]:
    return [
        Submission(Sender(found["name"], found["id"]), upload, f"Question {found['question']}")
        for upload in uploads
        if (found := _CANVAS_QUIZ.fullmatch(_name(upload)))
    ]


def blackboard(uploads: list[Upload]) -> list[Submission]:
    """Each attempt has a receipt, with the student's name and anything that they typed."""
    named = [(found, upload) for upload in uploads if (found := _BLACKBOARD.fullmatch(_name(upload)))]
    names, submissions = defaultdict[str, str](str), []
    for found, upload in named:
        if found["file"] == ".txt" and (stated := _RECEIPT_NAME.match(upload.text)):
            names[found["id"]] = stated[1]
    for found, upload in named:
        if found["file"] == ".txt":
            typed = _RECEIPT_TEXT.search(upload.text)
            is_typed = typed and not typed[1].startswith("There is no student submission text")
            upload = upload._replace(text=html_to_text(typed[1]).strip() if typed and is_typed else "")
        submissions.append(Submission(Sender(names[found["id"]], found["id"]), upload, attempt=found["time"]))
    return submissions


def d2l(uploads: list[Upload]) -> list[Submission]:
    """Everything that a student handed in counts, since D2L adds files and does not replace them."""
    return [
        Submission(Sender(found["name"], mark=found["number"]), upload)
        for upload in uploads
        if (found := _D2L.search(upload.path))
    ]


def gradescope(uploads: list[Upload]) -> list[Submission]:
    """A listing names the students behind each file or folder. Each member of a group gets its answer."""
    listing = next((upload for upload in uploads if _name(upload) == _GRADESCOPE_LISTING), None)
    if listing is None:
        return []
    submitters = _submitters(listing)
    return [
        Submission(sender, upload)
        for upload in uploads
        for part in PurePosixPath(upload.path).parts
        for sender in submitters.get(part, ())
    ]


def _submitters(listing: Upload) -> dict[str, list[Sender]]:
    import yaml

    try:
        # This loader makes only text, lists and mappings, so an id keeps its zeros.
        entries = yaml.load(listing.text, yaml.BaseLoader)
        return {
            name: [
                Sender(
                    one.get(":name", "").strip(),
                    one.get(":sid", "").strip(),
                    email=one.get(":email", "").strip(),
                )
                for one in entry.get(":submitters") or ()
            ]
            for name, entry in entries.items()
        }
    except (yaml.YAMLError, AttributeError, RecursionError):
        raise InputError(
            "Gradescope's list of students is damaged.", "Export it again.", place=listing.path
        ) from None


def _name(upload: Upload) -> str:
    return upload.path.rpartition("/")[2]


SYSTEMS: dict[str, Callable[[list[Upload]], list[Submission]]] = {
    "Gradescope": gradescope,
    "Moodle": moodle,
    "Blackboard": blackboard,
    "D2L": d2l,
    "Canvas quiz": canvas_quiz,
    "Canvas": canvas,
}
