"""Whether a topic is a skill, a scaffold or system guidance: the paper's three kinds."""

from dataclasses import dataclass

import numpy as np

from eduanalytics.text.phrasing import percentage
from eduanalytics.topics.model.ctm import expected_counts
from eduanalytics.topics.model.topics import Topics
from eduanalytics.topics.words.boilerplate import GUIDANCE, SCAFFOLD, SKILL, Sieved
from eduanalytics.topics.words.corpus import Corpus

BOILERPLATE_SHARE = 0.6
_SOURCES = {SCAFFOLD: "repeated reminders", GUIDANCE: "repeated system messages"}


@dataclass(frozen=True)
class Kind:
    name: str
    reason: str


def type_topics(topics: Topics, corpus: Corpus, proportions: np.ndarray, sieved: Sieved) -> tuple[Kind, ...]:
    """Each topic's kind, by the share of its words that come from boilerplate.

    `proportions` are those of the corpus's distinct problems.
    """
    beta, vocabulary = topics.parameters.beta, topics.vocabulary
    totals = expected_counts(corpus.counts, proportions, beta) + 1e-9
    shares = {}
    for kind, removed in sieved.removed.items():
        counts = corpus.counts_in(removed)
        shares[kind] = expected_counts(counts, proportions, beta) / totals

    # For each sentence, how many words it gives each topic across the bank.
    sentences = vocabulary.counts([boilerplate.sentence for boilerplate in sieved.sentences])
    topic_of_word = beta * totals / (beta @ totals)[:, None]
    gifts = (sentences @ topic_of_word) * np.array([s.problems for s in sieved.sentences])[:, None]

    kinds = []
    for topic in range(len(totals)):
        share = min(1, sum(by_topic[topic] for by_topic in shares.values()))
        if share < BOILERPLATE_SHARE:
            kinds.append(
                Kind(
                    SKILL, f"{percentage(100 - 100 * share)} of its words come from the problems themselves."
                )
            )
            continue
        kind = max(shares, key=lambda kind: shares[kind][topic])
        is_kind = np.array([boilerplate.kind == kind for boilerplate in sieved.sentences])
        example = sieved.sentences[int(np.argmax(gifts[:, topic] * is_kind))].sentence
        kinds.append(
            Kind(
                kind,
                f"{percentage(100 * share)} of its words come from {_SOURCES[kind]}, such as “{example}”",
            )
        )
    return tuple(kinds)
