"""Written answers: their segments, what they have in common, and feedback that is written once."""

from eduanalytics.answers.grading.comments import (
    NO_COMMENT,
    Comment,
    Feedback,
    Grading,
    MarkedAnswer,
    Passage,
)
from eduanalytics.answers.grading.points import Point, common_points, model_points
from eduanalytics.answers.grading.reuse import Suggestion, Worklist
from eduanalytics.answers.grading.segmented import Excerpt, SegmentedClass
from eduanalytics.answers.learning.learner import PointsLearner
from eduanalytics.answers.matching.grouping import group_similar
from eduanalytics.answers.questions import Answers, Question
from eduanalytics.answers.segmenting.keywords import find_keywords
from eduanalytics.answers.segmenting.pieces import Segment
from eduanalytics.answers.segmenting.segmentation import METHODS, segment_answers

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
    "PointsLearner",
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
