"""Families of correlated topics: the hierarchy that the paper leaves as future work."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

if TYPE_CHECKING:
    import networkx as nx

LEAST_CORRELATION = 0.1
NEIGHBOURS = 3


def topic_graph(correlations: pd.DataFrame) -> "nx.Graph":
    """Each topic, linked to the few that it is most correlated with. An edge's `weight` is the correlation."""
    import networkx as nx

    graph, topics = nx.Graph(), correlations.index.tolist()
    graph.add_nodes_from(topics)
    others = correlations.to_numpy() - 2 * np.eye(len(topics))
    for topic, row in zip(topics, others, strict=True):
        for column in np.argsort(-row)[:NEIGHBOURS]:
            if row[column] >= LEAST_CORRELATION:
                graph.add_edge(topic, topics[column], weight=float(row[column]))
    return graph


def group_families(correlations: pd.DataFrame, sizes: pd.Series) -> pd.Series:
    """Each topic's family, by the number of its largest topic. Families are the graph's Louvain communities.

    >>> correlations = pd.DataFrame([[1, 0, 0.6], [0, 1, 0], [0.6, 0, 1]], [1, 2, 3], [1, 2, 3])
    >>> group_families(correlations, pd.Series({1: 10, 2: 20, 3: 30})).to_dict()
    {1: 3, 2: 2, 3: 3}
    """
    from networkx.algorithms.community import louvain_communities

    communities = louvain_communities(topic_graph(correlations), seed=0)
    heads = {topic: sizes[sorted(family)].idxmax() for family in communities for topic in family}
    return pd.Series(heads).reindex(correlations.index)
