"""Summaries of readings: selection, goal coverage, the knowledge map and evaluation."""

from eduanalytics.summaries.collection import Collection, prepare, with_goals
from eduanalytics.summaries.documents import Document, Paragraph, Sentence
from eduanalytics.summaries.goals import Goal
from eduanalytics.summaries.summary import METHODS, Summary, explain, select, summarize

__all__ = [
    "METHODS",
    "Collection",
    "Document",
    "Goal",
    "Paragraph",
    "Sentence",
    "Summary",
    "explain",
    "prepare",
    "select",
    "summarize",
    "with_goals",
]
