"""Fit the weights of the cohesion method, and print its boundary F1 on questions left out of the fit.

    python scripts/fit_segment_weights.py ../shared/data/boundaries

The folder holds one JSON Lines file for each set, made from the Short Answer Feedback corpus (Filighera et
al., ACL 2022, MIT licence). A record has the `group` (its class, named by its question numbers joined with
"+"), the `text`, its sentences as `units`, and as `gold` the positions of the units that begin a point, or
null where they are unknown.
"""

import argparse
import json
import warnings
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from eduanalytics.answers import Segment, segment_answers
from eduanalytics.answers.segmenting.boundary_features import describe_gaps
from eduanalytics.answers.segmenting.cohesion import WEIGHTS_FILE, segment_by_cohesion
from eduanalytics.answers.segmenting.pieces import sentence_pieces
from eduanalytics.text.language import detect_language

NETWORKS = 4
HIDDEN_UNITS = 24
EPOCHS = 40


@dataclass(frozen=True, eq=False)
class MarkedClass:
    """A class's answers. `marked` says, for each answer's gaps by offset, whether a point begins there."""

    set_name: str
    questions: frozenset[str]
    language: str
    texts: list[str]
    marked: list[dict[int, bool]]


def read_classes(folder: Path) -> list[MarkedClass]:
    classes = []
    for path in sorted(folder.glob("*.jsonl")):
        groups = defaultdict(list)
        for line in path.read_text(encoding="utf-8").splitlines():
            record = json.loads(line)
            groups[record["group"]].append(record)
        for group, records in groups.items():
            texts = [record["text"] for record in records]
            marked = [
                {} if record["gold"] is None else marked_gaps(record["units"], record["gold"])
                for record in records
            ]
            classes.append(
                MarkedClass(path.stem, frozenset(group.split("+")), detect_language(texts), texts, marked)
            )
    return classes


def marked_gaps(units: list[str], gold: list[int]) -> dict[int, bool]:
    offsets = accumulate(len(unit) + 1 for unit in units[:-1])
    return {offset: unit in gold for unit, offset in enumerate(offsets, 1)}


def examples(group: MarkedClass) -> pd.DataFrame:
    """The features of the class's marked gaps, indexed by set and by whether a point begins."""
    pieces = [sentence_pieces(text, group.language) for text in group.texts]
    labels = [
        marked.get(start) for own, marked in zip(pieces, group.marked, strict=True) for start, _ in own[1:]
    ]
    known = describe_gaps(group.texts, pieces, group.language)[[label is not None for label in labels]]
    index = [(group.set_name, label) for label in labels if label is not None]
    return known.set_axis(pd.MultiIndex.from_tuples(index, names=["set", "begins"]))


def fit(table: pd.DataFrame) -> pd.DataFrame:
    """A few small networks as one wide one that averages their log-odds, with the scaling folded in."""
    sets, begins = table.index.get_level_values("set"), table.index.get_level_values("begins")
    # A small set counts for more than its share, though not for as much as a large one.
    emphasis = 1 / np.sqrt(sets.value_counts()[sets].to_numpy())
    centre, scale = table.mean().to_numpy(), table.std().clip(lower=0.01).to_numpy()
    blocks = []
    for seed in range(NETWORKS):
        network = MLPClassifier(
            (HIDDEN_UNITS,), alpha=1, max_iter=EPOCHS, learning_rate_init=0.002, random_state=seed
        )
        network.fit(
            (table.to_numpy() - centre) / scale, begins, sample_weight=1.25 * emphasis / emphasis.mean()
        )
        block = pd.DataFrame(network.coefs_[0] / scale[:, None], table.columns)
        block.loc["bias"] = network.intercepts_[0] - centre @ block.to_numpy()
        block.loc["output"] = network.coefs_[1][:, 0] / NETWORKS
        block.loc["output bias"] = network.intercepts_[1][0] / NETWORKS / HIDDEN_UNITS
        blocks.append(block)
    return pd.concat(blocks, axis=1, ignore_index=True).round(4).rename_axis("feature")


def tally(group: MarkedClass, segmented: list[list[Segment]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for segments, marked in zip(segmented, group.marked, strict=True):
        cuts = [marked[start] for start, _ in segments if start in marked]
        counts.update(hits=sum(cuts), cuts=len(cuts), wanted=sum(marked.values()))
    return counts


def held_out_f1(classes: list[MarkedClass], tables: list[pd.DataFrame]) -> pd.DataFrame:
    """Each class is segmented with weights fitted on the classes that share no question with it."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for group in classes:
        unrelated = [
            table
            for other, table in zip(classes, tables, strict=True)
            if not other.questions & group.questions
        ]
        weights = fit(pd.concat(unrelated))
        counts["cohesion", group.set_name] += tally(
            group, segment_by_cohesion(group.texts, group.language, weights)
        )
        for method in ("keywords", "sentences"):
            counts[method, group.set_name] += tally(group, segment_answers(group.texts, method))
    return pd.Series(
        {key: 2 * own["hits"] / (own["cuts"] + own["wanted"]) for key, own in counts.items()}
    ).unstack()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    # Stopping after a fixed number of epochs is part of the regularisation.
    warnings.simplefilter("ignore", ConvergenceWarning)
    classes = read_classes(parser.parse_args().folder)
    tables = [examples(group) for group in classes]
    fit(pd.concat(tables)).to_csv(WEIGHTS_FILE)
    print(held_out_f1(classes, tables).round(3))


if __name__ == "__main__":
    main()
