"""A survey as the instructor sees it: topics with names, after any renames, merges and changes of kind."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from eduanalytics.conventions import brief_repr, checked
from eduanalytics.topics.catalogue.families import Links, fold_families, group_families, link_topics
from eduanalytics.topics.catalogue.naming import name_topics, relevant_words
from eduanalytics.topics.catalogue.survey import Survey
from eduanalytics.topics.words.boilerplate import SKILL
from eduanalytics.topics.words.maths import has_image, plain_text

LEAST_SHARE = 0.05
LEAST_SKILL_SHARE = 0.15
# "Round to the nearest tenth" is only two of a problem's words.
_LEAST_REMINDER_SHARE = 0.08


@dataclass(frozen=True)
class TopicEdit:
    """What the instructor decided about a topic. An empty field leaves the model's own answer."""

    name: str = ""
    kind: str = ""
    merged_into: int = 0


@dataclass(frozen=True, eq=False)
class Catalogue:
    """The topics that remain after merging. Each keeps the number that the fit gave it.

    Attributes:
        table: By topic: name, kind, reason, family, and its problems: those that a skill is the main
            topic of, or that any other kind is a fair part of.
        word_counts: Topics x words, in proportion to how often each topic uses each word.
        links: The pairs of topics that clearly go together, with their correlations.
        members: Fitted topics x remaining topics: 1 where the first is part of the second.
        mixtures: Problems x topics, in the table's order: the shares of each problem's leading topics.
        main: Each problem's main topic, or 0. A skill comes before a larger scaffold, unless it is slight.
        named: The topics that the instructor named.
    """

    survey: Survey
    table: pd.DataFrame
    word_counts: pd.DataFrame
    correlations: pd.DataFrame
    links: Links
    members: pd.DataFrame
    mixtures: sparse.csr_array
    main: np.ndarray
    named: frozenset[int]

    __repr__ = brief_repr

    def words(self, topic: int, distinctiveness: float = 0.4, most: int = 15) -> pd.DataFrame:
        """A topic's words, from the most frequent at 0 to the most particular to it at 1.

        The order is the relevance of Sievert and Shirley's LDAvis. Columns are the word's share of the
        topic (`frequency`), and the share of the word's uses that fall in this topic (`exclusivity`).
        """
        own, overall = self.word_counts.loc[topic], self.word_counts.sum()
        order = relevant_words(own.to_numpy(), overall.to_numpy(), distinctiveness)[:most]
        return pd.DataFrame({"frequency": own / own.sum(), "exclusivity": own / overall}).iloc[order]

    def label(self, topic: int) -> str:
        """A topic's number and name, as every table and chart shows them."""
        return f"{topic}. {self.table.at[topic, 'name']}"

    def family_name(self, family: int) -> str:
        """The names of the topic that heads a family, and of the largest of the rest that differs."""
        members = self.table[self.table["family"] == family].sort_values(
            "problems", ascending=False, kind="stable"
        )
        names = (self.table.at[family, "name"], *members["name"])
        return " · ".join(list(dict.fromkeys(name.partition(": ")[0] for name in names))[:2])

    def mixture(self, row: int) -> pd.Series:
        """One problem's topics and their shares, largest first, without the slight ones."""
        return _notable(pd.Series(self.mixtures[[row]].toarray()[0], self.table.index))

    @checked
    def classify(self, text: str) -> pd.Series:
        """As `mixture`, for a new problem. It is empty if the bank has none of the problem's words."""
        return _notable(self.survey.topics.transform([text]).iloc[0] @ self.members)

    def typical(self, topic: int) -> np.ndarray:
        """The rows of the problems that hold a topic, the most typical first."""
        shares = self.mixtures[:, [self.table.index.get_loc(topic)]].toarray().ravel()
        least = LEAST_SKILL_SHARE if self.table.at[topic, "kind"] == SKILL else _LEAST_REMINDER_SHARE
        rows = np.flatnonzero((self.main == topic) | (shares >= least))
        rows = rows[np.argsort(-shares[rows], kind="stable")]
        # Problems that differ only in their numbers have the very same share: one of each comes first.
        return rows[np.argsort(pd.Series(shares[rows]).duplicated().to_numpy(), kind="stable")]


@checked
def catalogue_topics(survey: Survey, edits: Mapping[int, TopicEdit] | None = None) -> Catalogue:
    """Name and count a survey's topics, and group them into families, after the edits by topic number."""
    numbers = survey.topics.numbers
    decided = {number: (edits or {}).get(number, TopicEdit()) for number in numbers}
    homes = np.array([edit.merged_into or number for number, edit in decided.items()])
    remaining, column_of = np.unique(homes, return_inverse=True)
    index = pd.Index(remaining, name="topic")
    members = np.eye(len(index), dtype=np.float32)[column_of]

    rows, places = np.nonzero(survey.leading)
    fitted, shares = survey.leading[rows, places] - 1, survey.shares[rows, places]
    mixtures = sparse.csr_array((shares, (rows, column_of[fitted])), shape=(len(survey.leading), len(index)))
    sizes = np.bincount(fitted, shares, len(numbers)).astype(np.float32) + 1e-3
    parts = sparse.csr_array(members.T * sizes)
    word_counts = pd.DataFrame(parts @ survey.topics.parameters.beta.T, index, survey.topics.vocabulary.words)
    covariance = parts @ (parts @ survey.topics.parameters.correlations).T
    deviations = np.sqrt(covariance.diagonal())
    correlations = pd.DataFrame(covariance / np.outer(deviations, deviations), index, index)

    kinds = [decided[n].kind or survey.kinds[n - 1].name for n in index]
    names = name_topics(word_counts, kinds, survey.boilerplate_words)
    chosen = [_chosen_name(topic, decided) or name for topic, name in zip(index, names, strict=True)]
    table = pd.DataFrame({"name": chosen}, index)
    table["kind"] = kinds
    table["reason"] = [
        "You chose its kind." if decided[n].kind else survey.kinds[n - 1].reason for n in index
    ]
    main = _main_topics(mixtures, table)
    is_skill = (table["kind"] == SKILL).to_numpy()
    led = np.bincount(main, minlength=len(numbers) + 1)[index]
    table["problems"] = np.where(is_skill, led, (mixtures >= _LEAST_REMINDER_SHARE).sum(axis=0))
    # A reminder turns up beside many skills, and would join them all into one family.
    # Two topics also correlate if they merely use the same signs, so a link takes a problem that holds both.
    holds = (mixtures >= LEAST_SHARE).astype(np.int32)
    can_link = (is_skill == is_skill[:, None]) & ((holds.T @ holds).toarray() > 0)
    links = link_topics(correlations * can_link, int(np.count_nonzero(main)))
    table["family"] = fold_families(
        group_families(links, table["problems"]), table["problems"], word_counts, table["kind"] == SKILL
    )
    named = frozenset(topic for topic in index if _chosen_name(topic, decided))
    return Catalogue(
        survey,
        table,
        word_counts,
        correlations,
        links,
        pd.DataFrame(members, numbers, index),
        mixtures,
        main,
        named,
    )


def why_no_topic(text: str) -> str:
    """Why a problem that got no topic has none.

    >>> why_no_topic("<p><img src='a.png'></p>")
    'It is only an image.'
    """
    if any(character.isalnum() for character in plain_text(text)):
        return "It has only very common words, or words that the rest of the bank lacks."
    return "It is only an image." if has_image(text) else "It has no text."


def _chosen_name(topic: int, edits: Mapping[int, TopicEdit]) -> str:
    """The instructor's names for a topic and for those merged into it, so that a merge hides none."""
    names = [edits[topic].name, *(edit.name for edit in edits.values() if edit.merged_into == topic)]
    return " / ".join(dict.fromkeys(filter(None, names)))


def _notable(shares: pd.Series) -> pd.Series:
    return shares[shares >= min(LEAST_SHARE, shares.max())].loc[lambda s: s > 0].sort_values(ascending=False)


def _main_topics(mixtures: sparse.csr_array, table: pd.DataFrame) -> np.ndarray:
    is_skill = (table["kind"] == SKILL).to_numpy()[mixtures.indices]
    merit = mixtures.data + (is_skill & (mixtures.data >= LEAST_SKILL_SHARE))
    lengths = np.diff(mixtures.indptr)
    starts = mixtures.indptr[:-1][lengths > 0]
    is_best = merit == np.repeat(np.maximum.reduceat(merit, starts), lengths[lengths > 0])
    main = np.zeros(len(lengths), int)
    main[lengths > 0] = table.index[np.maximum.reduceat(mixtures.indices * is_best, starts)]
    return main
