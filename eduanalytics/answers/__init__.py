"""Written answers: their segments, what they have in common, and feedback that is written once."""

from eduanalytics.answers.grading import NO_COMMENT, Comment, Feedback, Grading, MarkedAnswer, Passage
from eduanalytics.answers.groups import group_similar
from eduanalytics.answers.keywords import find_keywords
from eduanalytics.answers.pieces import Segment
from eduanalytics.answers.questions import Answers, Question
from eduanalytics.answers.reuse import Suggestion, Worklist
from eduanalytics.answers.said import Point, common_points, model_points
from eduanalytics.answers.segmentation import METHODS, segment_answers
from eduanalytics.answers.segmented import Excerpt, SegmentedClass

__all__ = [
    "METHODS",
    "NO_COMMENT",
    "Answers",
    "Comment",
    "Excerpt",
    "Feedback",
    "Grading",
    "MarkedAnswer",
    "Passage",
    "Point",
    "Question",
    "Segment",
    "SegmentedClass",
    "Suggestion",
    "Worklist",
    "common_points",
    "find_keywords",
    "group_similar",
    "model_points",
    "segment_answers",
]
