"""Summaries of readings: selection, goal coverage, the knowledge map and evaluation."""

from eduanalytics.summaries.collection import Collection, check_goals, prepare, with_goals
from eduanalytics.summaries.documents import Document, Paragraph, Sentence
from eduanalytics.summaries.evaluation.methods import Evaluation, evaluate, length_curve
from eduanalytics.summaries.goals import Goal
from eduanalytics.summaries.knowledge.graph import focus, knowledge_map
from eduanalytics.summaries.selection.summary import METHODS, Summary, explain, select, summarize

__all__ = [
    "METHODS",
    "Collection",
    "Document",
    "Evaluation",
    "Goal",
    "Paragraph",
    "Sentence",
    "Summary",
    "check_goals",
    "evaluate",
    "explain",
    "focus",
    "knowledge_map",
    "length_curve",
    "prepare",
    "select",
    "summarize",
    "with_goals",
]
