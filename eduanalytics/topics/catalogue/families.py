"""Families of correlated topics: the hierarchy that the paper leaves as future work."""

import numpy as np
import pandas as pd

LEAST_CORRELATION = 0.1
NEIGHBOURS = 3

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
