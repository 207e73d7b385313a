"""Documents in: Word, PowerPoint, PDF, web pages, Markdown, LaTeX and plain text.

`read_content` gives all that one shows. `read_document` makes a reading of that.
"""

from eduanalytics.readers.documents.content import Content
from eduanalytics.readers.documents.formats import (
    DOCUMENT_KINDS,
    read_content,
    read_document,
    read_documents,
    read_pasted,
)
from eduanalytics.readers.documents.lists import Entries, read_goals, read_places, split_goals

__all__ = [
    "DOCUMENT_KINDS",
    "Content",
    "Entries",
    "read_content",
    "read_document",
    "read_documents",
    "read_goals",
    "read_pasted",
    "read_places",
    "split_goals",
]
