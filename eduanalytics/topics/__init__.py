"""The topics of a problem bank, and skill tags for its problems."""

from eduanalytics.topics.bank import Bank, Problem
from eduanalytics.topics.catalogue.agreement import Agreement, measure_agreement
from eduanalytics.topics.catalogue.editing import Catalogue, TopicEdit, catalogue_topics
from eduanalytics.topics.catalogue.survey import Survey, survey_bank
from eduanalytics.topics.catalogue.titles import find_wording, with_names
from eduanalytics.topics.model.comparison import Comparison
from eduanalytics.topics.model.fitting import compare_topic_counts, fit_topics
from eduanalytics.topics.model.topics import TopicModel
from eduanalytics.topics.tagging.tags import suggest_tags
from eduanalytics.topics.words.maths import pieces, plain_text
from eduanalytics.topics.words.recoding import recoded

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
    "find_wording",
    "fit_topics",
    "measure_agreement",
    "pieces",
    "plain_text",
    "recoded",
    "suggest_tags",
    "survey_bank",
    "with_names",
]
