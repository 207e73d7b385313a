"""How a bank's topics agree with the skills that its problems already have."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from eduanalytics.conventions import checked
from eduanalytics.topics.tagging.tags import Tag, as_skills


@dataclass(frozen=True, eq=False)
class Agreement:
    """Counts over the problems that have both a topic and a skill.

    Attributes:
        counts: Topics x skills. A problem with two skills counts under both.
        by_topic: Each topic's commonest `skill`, its `tagged` problems, and the `share` that have that skill.
        purity: The share of all these problems that have their topic's commonest skill.
        information: Normalised mutual information, from 0 to 1. Unlike purity, more topics do not inflate it.
    """

    counts: pd.DataFrame
    by_topic: pd.DataFrame
    purity: float
    information: float


@checked
def measure_agreement(main_topics: np.ndarray, tags: Iterable[Tag]) -> Agreement | None:
    """Compare each problem's main topic (0 for none) with its tags. None if no problem has both.

    >>> measure_agreement(np.array([1, 1, 1, 2, 2]), ["Maps", "Maps", "Units", "Units", None]).purity
    0.75
    """
    problems = pd.DataFrame({"topic": main_topics, "skill": as_skills(tags)})
    problems = problems[(problems["topic"] > 0) & problems["skill"].map(bool)]
    if problems.empty:
        return None
    counts = problems.explode("skill").groupby(["topic", "skill"]).size().unstack(fill_value=0)
    tagged, commonest = problems.groupby("topic").size(), counts.max(axis=1)
    by_topic = pd.DataFrame({"skill": counts.idxmax(axis=1), "tagged": tagged, "share": commonest / tagged})
    joint = counts.to_numpy() / counts.to_numpy().sum()
    apart = _entropy(joint.sum(axis=0)) + _entropy(joint.sum(axis=1))
    information = 2 * (apart - _entropy(joint)) / apart if apart else 1.0
    return Agreement(counts, by_topic, float(commonest.sum() / tagged.sum()), information)


def _entropy(probabilities: np.ndarray) -> float:
    present = probabilities[probabilities > 0]
    return float(-present @ np.log(present))
