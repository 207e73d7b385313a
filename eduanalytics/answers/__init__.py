"""Written answers: their segments, what they have in common, a rubric, and points learnt from the grader."""

from eduanalytics.answers.grading.comments import (
    NO_COMMENT,
    Comment,
    Decision,
    Feedback,
    Grade,
    Grading,
    MarkedAnswer,
    Passage,
    Tick,
)
from eduanalytics.answers.grading.points import Point, common_points, model_points
from eduanalytics.answers.grading.segmented import Excerpt, SegmentedClass
from eduanalytics.answers.grading.worklist import Suggestion, Worklist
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
    "Decision",
    "Excerpt",
    "Feedback",
    "Grade",
    "Grading",
    "MarkedAnswer",
    "Passage",
    "Point",
    "PointsLearner",
    "Question",
    "Segment",
    "SegmentedClass",
    "Suggestion",
    "Tick",
    "Worklist",
    "common_points",
    "find_keywords",
    "group_similar",
    "model_points",
    "segment_answers",
]
