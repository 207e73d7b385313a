"""The topics of a problem bank, and skill tags for its problems."""

from eduanalytics.topics.agreement import Agreement, measure_agreement
from eduanalytics.topics.bank import Bank, Problem
from eduanalytics.topics.catalogue import Catalogue, TopicEdit, catalogue_topics
from eduanalytics.topics.comparison import Comparison
from eduanalytics.topics.fitting import compare_topic_counts, fit_topics
from eduanalytics.topics.maths import pieces, plain_text
from eduanalytics.topics.model import TopicModel
from eduanalytics.topics.recoding import recoded
from eduanalytics.topics.survey import Survey, survey_bank
from eduanalytics.topics.tags import suggest_tags

__all__ = [
    "Agreement",
    "Bank",
    "Catalogue",
    "Comparison",
    "Problem",
    "Survey",
    "TopicEdit",
    "TopicModel",
    "catalogue_topics",
    "compare_topic_counts",
    "fit_topics",
    "measure_agreement",
    "pieces",
    "plain_text",
    "recoded",
    "suggest_tags",
    "survey_bank",
]
