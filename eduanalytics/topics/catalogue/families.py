"""Families of correlated topics: the hierarchy that the paper leaves as future work."""

import numpy as np
import pandas as pd

from eduanalytics.text.vectors import unit_rows
from eduanalytics.topics.model.comparison import BROWSABLE

LEAST_CORRELATION = 0.1
NEIGHBOURS = 3
# Where there are too many topics to browse.
MOST_FAMILIES = 15
_TOPICS_PER_FAMILY = 4
# The power of its cosine with its family by which a topic's size is weighed, to choose the family's head.
_CENTRALITY = 6

Links = dict[tuple[int, int], float]


def link_topics(correlations: pd.DataFrame, problems: int) -> Links:
    """Each topic's few strongest correlations, if they are three standard errors clear of chance."""
    least, topics = max(LEAST_CORRELATION, 3 / problems**0.5), correlations.index.tolist()
    others = correlations.to_numpy() - 2 * np.eye(len(topics))
    return {
        (topics[min(row, column)], topics[max(row, column)]): float(others[row, column])
        for row in range(len(topics))
        for column in np.argsort(-others[row])[:NEIGHBOURS]
        if others[row, column] >= least
    }


def group_families(links: Links, sizes: pd.Series) -> pd.Series:
    """Each topic's family, by the number of its largest topic. Families are the links' Louvain communities.

    >>> group_families({(1, 3): 0.6}, pd.Series({1: 10, 2: 20, 3: 30})).to_dict()
    {1: 3, 2: 2, 3: 3}
    """
    import networkx as nx

    graph = nx.Graph()
    graph.add_nodes_from(sizes.index)
    graph.add_weighted_edges_from((*pair, weight) for pair, weight in links.items())
    # A finer resolution keeps the families of a large model small enough to have a theme.
    communities = nx.community.louvain_communities(graph, resolution=max(1, len(sizes) / 150), seed=0)
    heads: dict[int, int] = {}
    for family in communities:
        heads |= dict.fromkeys(family, sizes[sorted(family)].idxmax())
    return pd.Series(heads).reindex(sizes.index)


def fold_families(
    families: pd.Series, sizes: pd.Series, word_counts: pd.DataFrame, is_skill: pd.Series
) -> pd.Series:
    """Few enough families to browse: again and again, the smallest joins the one with the most similar words.

    Skills and reminders stay apart.
    """
    if len(families) <= BROWSABLE:
        return families
    totals = sizes.groupby(families).sum()
    members = (totals.index.to_numpy()[:, None] == families.to_numpy()).astype(np.float32)
    # Dividing by a word's use overall keeps the commonest words and signs from deciding.
    words = members @ (word_counts.to_numpy() / np.sqrt(word_counts.to_numpy().sum(axis=0) + 1))
    words = unit_rows(words) * np.sqrt(totals.to_numpy(np.float32) + 1)[:, None]
    products = pd.DataFrame(words @ words.T, totals.index, totals.index)
    while len(totals) > MOST_FAMILIES:
        kinds = is_skill[totals.index]
        smallest = totals[kinds.duplicated(keep=False)].idxmin()
        likeness = products[smallest] / np.sqrt(np.diag(products))
        home = likeness[kinds == kinds[smallest]].drop(smallest).idxmax()
        products[home] += products[smallest]
        products.loc[home] += products.loc[smallest]
        totals[home] += totals[smallest]
        products, totals = products.drop(index=smallest, columns=smallest), totals.drop(smallest)
        families = families.replace(smallest, home)
    return sizes.groupby(families).transform("idxmax")


def families_by_meaning(centres: np.ndarray, sizes: pd.Series, is_skill: pd.Series) -> pd.Series:
    """Each topic's family, by the topic that best stands for it: Ward's clusters of the topics' `centres`.

    In a bank of several subjects, correlations join topics that only share their signs and numbers.
    Reminders and system messages are one family.
    """
    from scipy.cluster.hierarchy import fcluster, ward

    clusters, skills = np.zeros(len(sizes), int), is_skill.to_numpy()
    most = min(MOST_FAMILIES - (not skills.all()), skills.sum() // _TOPICS_PER_FAMILY)
    clusters[skills] = fcluster(ward(centres[skills]), most, "maxclust") if most > 1 else 1
    together = clusters[:, None] == clusters
    middles = unit_rows((together * sizes.to_numpy()) @ centres)
    fitness = sizes * np.einsum("ij,ij->i", centres, middles).clip(0) ** _CENTRALITY
    return fitness.groupby(clusters).transform("idxmax")
