"""What a student's file says. One that cannot be read is marked, so that it never counts as blank."""

import unicodedata

from eduanalytics import limits
from eduanalytics.doubts import Doubt, Replies
from eduanalytics.errors import InputError
from eduanalytics.readers.answers.submissions.uploads import Upload
from eduanalytics.readers.decoding import decode
from eduanalytics.readers.documents import read_content
from eduanalytics.readers.files import File, load
from eduanalytics.readers.kinds import Kind, kind_of
from eduanalytics.text.blocks import IMAGE

DOCUMENTS = (Kind.WORD, Kind.PDF, Kind.SLIDES)
LISTINGS = ("submission_metadata.yml", "index.html")
"""What Gradescope and D2L add about the whole class."""

PAGES = (".html", ".htm")
_MOST_BYTES_PER_CHARACTER = 4


def read_upload(file: File, replies: Replies, doubts: list[Doubt]) -> Upload:
    """Text and code stay as they were typed. Any doubt about the alphabet joins `doubts`.

    Raises:
        InputError: The text is past the limit for one answer.
    """
    # A Mac writes the accents in a file's name apart from their letters.
    path = unicodedata.normalize("NFC", file.name)
    if not file.content.strip():
        return Upload(path, "")
    try:
        kind = kind_of(file)
        is_document = kind in DOCUMENTS or (kind is Kind.TEXT and file.suffix in PAGES)
        content = read_content(load(file), replies) if is_document else None
    except InputError as error:
        return Upload(path, f"[object: a file that was not read. {error.problem}]", is_read=False)
    if kind is Kind.IMAGE or file.suffix == ".svg":
        return Upload(path, IMAGE, is_read=False)
    if content is None and kind is not Kind.TEXT:
        return Upload(path, f"[object: {kind.value}, which was not read]", is_read=False)
    is_listing = path.rpartition("/")[2] in LISTINGS
    if content is None and not is_listing:
        _check_length(len(file.content) // _MOST_BYTES_PER_CHARACTER, path)
    if is_listing and len(file.content) > limits.CLASS_LIST_BYTES:
        problem = f"The list of students is over the limit of {limits.CLASS_LIST_BYTES >> 20} MB."
        raise InputError(problem, "Export one section at a time.", place=path)
    read = content or decode(file.content, replies)
    doubts += read.doubts
    text = read.text.lstrip("\n").rstrip()
    if not is_listing:
        _check_length(len(text), path)
    return Upload(path, text)


def _check_length(characters: int, path: str) -> None:
    if characters > limits.ANSWER_CHARACTERS:
        problem = f"The answer is over the limit of {limits.ANSWER_CHARACTERS:,} characters."
        raise InputError(problem, "Shorten it, or leave this file out.", place=path)
