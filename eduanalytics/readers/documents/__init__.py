"""Readings in: web pages, Markdown, plain text, PDF and Word, with their goals and place names."""

from eduanalytics.readers.documents.formats import read_document, read_documents, read_pasted
from eduanalytics.readers.documents.lists import read_goals, read_places, split_goals

__all__ = ["read_document", "read_documents", "read_goals", "read_pasted", "read_places", "split_goals"]
