"""Skill tags for the untagged problems of a bank, learnt from the tagged ones.

The classifier is kernel ridge regression, whose prediction for an example with that example left out has a
closed form. Those predictions calibrate the confidence and reveal the tags that look wrong.
"""

from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd
from scipy import sparse

from eduanalytics.conventions import checked, index_of
from eduanalytics.errors import InputError
from eduanalytics.text.meaning import Embedding, embed, words_alone
from eduanalytics.text.progress import Progress, part_of, unwatched
from eduanalytics.text.vectors import document_frequency
from eduanalytics.topics.tagging.features import Features, describe
from eduanalytics.topics.words.corpus import as_texts

Tag = str | float | Iterable[str | float | None] | None

CHOICES = ("skill", "second", "third")
CONFIDENCES = ("confidence", "second_confidence", "third_confidence")
MOST_EXAMPLES = 6_000
MOST_READ_FOR_MEANING = 20_000
RIDGE = 0.35
SUSPECT_CONFIDENCE = 0.8
_BALANCE = 0.15  # Targets shrink with this power of a skill's size, or large skills swallow small ones.
_NAME_WEIGHT = 0.4  # Of the likeness of a text to a skill's name, which is what the examples correct.
# A text that scores as well as this quantile of the examples is taken to have a known skill.
_SURELY_KNOWN = 0.35
_BLOCK = 1_000


@checked
def suggest_tags(
    texts: Iterable[str | None],
    tags: Iterable[Tag],
    progress: Progress = unwatched,
    *,
    embedding: Embedding | None = None,
) -> pd.DataFrame:
    """The likeliest skills of every text, given a skill, several or None for each.

    Columns: `skill` and its `confidence`, the probability that it is right; `second` and `third`, each with
    its confidence; and `suspect`. A tagged text is judged without its own tags, and is suspect if they lose
    clearly to another skill. A text that shares nothing with a tagged one has no skill and a confidence of 0.
    Two Series are joined on their labels. Raises InputError unless there is one tag for each text and two
    skills are in use. `attrs["note"]` says if only words were compared. Give the texts' `embedding` if you have it.

    >>> texts = ["Area of a circle", "Radius of a circle", "Toss a coin", "Toss two coins", "A circle's arc"]
    >>> suggest_tags(texts, ["Geometry", "Geometry", "Chance", "Chance", None])["skill"][4]
    'Geometry'
    """
    from sklearn.preprocessing import MultiLabelBinarizer

    index = index_of(texts)
    texts, own = as_texts(texts), as_skills(_aligned(tags, index))
    if len(texts) != len(own):
        raise InputError(f"There are {len(texts):,} texts but {len(own):,} tags.", "Give None for no tag.")
    if not can_suggest(own):
        raise InputError(
            "Suggesting tags takes examples of at least two skills.", "Tag a few problems first."
        )
    progress(0, "Suggesting tags")
    examples = choose_examples(texts, own)
    binarizer = MultiLabelBinarizer().fit(own)
    names, truth = binarizer.classes_, binarizer.transform([own[row] for row in examples]).astype(bool)
    if not embedding and len(texts) > MOST_READ_FOR_MEANING:
        embedding = words_alone(len(texts), "too many")
    if not embedding:
        embedding = embed(texts, part_of(progress, 0, 0.85))
        progress = part_of(progress, 0.85 * embedding.has_meaning, 1)
    features = describe(texts, embedding)
    named = embedding.embed(name.replace("_", " ") for name in names).vectors
    ridge = _Ridge(features.take(examples), truth, named)
    best, scores = _rank(features, examples, ridge, lambda done: progress(done, "Suggesting tags"))
    confidence = _calibrate(scores, examples, np.take_along_axis(truth, best[examples], axis=1))
    is_untagged = np.array([not skills for skills in own]) & ~np.isnan(scores[:, 0])
    confidence[is_untagged] *= _chance_of_known_skill(scores[examples, 0], scores[is_untagged, 0])[:, None]
    disagrees = [
        bool(skills) and names[top] not in skills for skills, top in zip(own, best[:, 0], strict=True)
    ]
    suspect = (confidence[:, 0] >= SUSPECT_CONFIDENCE) & np.array(disagrees)
    # One wrong tag makes its look-alikes seem wrong too, so the suspects are judged again without each other.
    doubted = np.flatnonzero(suspect[examples])
    suspect[examples[doubted]] = ~truth[doubted, ridge.without(doubted).argmax(axis=1)]

    table = pd.DataFrame(index=pd.RangeIndex(len(texts)) if index is None else index)
    is_known = ~np.isnan(scores[:, 0])
    for place, (choice, sureness) in enumerate(zip(CHOICES, CONFIDENCES, strict=True)):
        exists = place < best.shape[1]
        chosen = names[best[:, place]] if exists else None
        table[choice] = pd.Series(chosen, table.index, dtype="str").where(is_known)
        table[sureness] = confidence[:, place] if exists else 0.0
    table.attrs = {"basis": embedding.basis, "note": embedding.note}
    return table.assign(suspect=suspect)


def as_skills(tags: Iterable[Tag]) -> list[tuple[str, ...]]:
    """Each text's tags as a tuple.

    >>> as_skills(["Maps", None, float("nan"), " ", ["Maps", "Units"]])
    [('Maps',), (), (), (), ('Maps', 'Units')]
    """
    several = (tag if pd.api.types.is_list_like(tag) else [tag] for tag in tags)
    return [
        tuple(str(name) for name in names if pd.notna(name) and str(name).strip())  # type: ignore[union-attr]
        for names in several
    ]


def _aligned(tags: Iterable[Tag], index: pd.Index | None) -> Iterable[Tag]:
    if index is None or not isinstance(tags, pd.Series) or tags.index.equals(index):
        return tags
    if not (tags.index.is_unique and tags.index.isin(index).all()):
        raise InputError(
            "The tags are not labelled as the texts are.", "Give both the same index, or a list."
        )
    return tags.reindex(index)


def can_suggest(skills: Iterable[tuple[str, ...]]) -> bool:
    """Whether problems with these skills give the classifier anything to tell apart."""
    return len({name for names in skills for name in names}) >= 2


def choose_examples(texts: list[str], own: list[tuple[str, ...]]) -> np.ndarray:
    """The tagged rows. Past MOST_EXAMPLES, the skills take turns, and repeated texts come last."""
    tagged = np.random.default_rng(0).permutation([row for row, skills in enumerate(own) if skills])
    taken, seen, turns = Counter[tuple[str, ...]](), set(), []
    for row in tagged:
        taken[own[row]] += 1
        turns.append(taken[own[row]] + len(tagged) * (texts[row] in seen))
        seen.add(texts[row])
    return np.sort(tagged[np.argsort(turns, kind="stable")[:MOST_EXAMPLES]])


class _Ridge:
    """Scores for every skill, near 1 where a text has it and near 0 where it does not."""

    def __init__(self, known: Features, truth: np.ndarray, named: np.ndarray) -> None:
        """`named` has the meaning of each skill's name."""
        from scipy.linalg import inv

        kernel = np.vstack([known.take(rows).similarity(known) for rows in _blocks(len(truth))])
        kernel[np.diag_indices_from(kernel)] += RIDGE
        # It is symmetric, and only in Fortran's order is it inverted without copies.
        self.known, self.inverse = known, inv(kernel.T, overwrite_a=True, assume_a="pos").T
        self.targets = (truth / truth.sum(axis=0).clip(1) ** _BALANCE).astype(np.float32)
        self.named, self.centre = _NAME_WEIGHT * named.T, known.meaning.mean(axis=0)
        # The inverse times the targets less `_by_name`, in two parts: one is sparse, and the other of low rank.
        self.weights = np.ascontiguousarray((sparse.csr_array(self.targets.T) @ self.inverse.T).T)
        self.weights -= self.inverse @ (known.meaning - self.centre) @ self.named

    def predict(self, features: Features) -> np.ndarray:
        return self._by_name(features) + features.similarity(self.known) @ self.weights

    def left_out(self) -> np.ndarray:
        """Each example's scores, had it alone been left out."""
        return self.targets - self.weights / self.inverse.diagonal()[:, None]

    def without(self, examples: np.ndarray) -> np.ndarray:
        """Some examples' scores, had they all been left out."""
        errors = np.linalg.solve(self.inverse[np.ix_(examples, examples)], self.weights[examples])
        return self.targets[examples] - errors

    def _by_name(self, features: Features) -> np.ndarray:
        return (features.meaning - self.centre) @ self.named


def _rank(
    features: Features, examples: np.ndarray, ridge: _Ridge, progress: Callable[[float], None]
) -> tuple[np.ndarray, np.ndarray]:
    """Each text's leading skills and their scores, best first. NaN where it is like no example."""
    texts, known, left_out = len(features.themes), ridge.known, ridge.left_out()
    best = np.empty((texts, min(len(CHOICES), left_out.shape[1])), int)
    scores = np.empty(best.shape)

    def keep_leading(rows: np.ndarray, all_scores: np.ndarray) -> None:
        for place in range(best.shape[1]):
            leaders = np.arange(len(rows)), all_scores.argmax(axis=1)
            best[rows, place], scores[rows, place] = leaders[1], all_scores[leaders]
            all_scores[leaders] = -np.inf

    keep_leading(examples, left_out)
    others = np.setdiff1d(np.arange(texts), examples)
    for done, block in enumerate(blocks := _blocks(len(others)), 1):
        keep_leading(others[block], ridge.predict(features.take(others[block])))
        progress(0.3 + 0.7 * done / len(blocks))
    # An example is not evidence for itself.
    uses = document_frequency(known.words)
    has_match = features.words @ (uses > 0) > 0
    has_match[examples] = known.words @ (uses > 1) > 0
    scores[~has_match] = np.nan
    return best, scores


def _calibrate(scores: np.ndarray, examples: np.ndarray, is_right: np.ndarray) -> np.ndarray:
    """The probability of each choice, by logistic regression on its score and its lead over its best rival."""
    from sklearn.linear_model import LogisticRegression

    known = np.nan_to_num(scores)
    leads = known - known[:, :1]
    leads[:, 0] = known[:, 0] - known[:, 1]
    evidence = np.stack([known, leads, leads.clip(0)], axis=2)
    # Two made-up cases, a clear win and a text like no other, keep a handful of tags from claiming certainty.
    cases = np.vstack([*evidence[examples], [[1, 1, 1], [0, 0, 0]]])
    outcomes = np.append(is_right, [True, False])
    # Heavier cases mean a lighter penalty. Its own parameter has another name in each version.
    model = LogisticRegression().fit(cases, outcomes, np.full(len(cases), 10))
    confidence = model.predict_proba(evidence.reshape(-1, 3))[:, 1].reshape(scores.shape)
    return np.where(np.isnan(scores), 0, np.minimum.accumulate(confidence, axis=1))


def _chance_of_known_skill(tagged: np.ndarray, untagged: np.ndarray) -> np.ndarray:
    """For each untagged text, given the best scores of both kinds, the chance that some example has its skill.

    The examples cannot show this: all of them have such a skill. But where only some skills have been tagged, low
    scores are commoner among the untagged, and that excess is the texts on other skills.
    """
    from sklearn.linear_model import LogisticRegression

    if not len(untagged):
        return np.ones(0)
    tagged = np.nan_to_num(tagged)
    is_tagged = np.arange(len(tagged) + len(untagged)) < len(tagged)
    slope = LogisticRegression().fit(np.append(tagged, untagged)[:, None], is_tagged).coef_[0, 0]
    return np.exp(max(slope, 0) * (untagged - np.quantile(tagged, _SURELY_KNOWN)).clip(max=0))


def _blocks(rows: int) -> list[np.ndarray]:
    return np.array_split(np.arange(rows), rows // _BLOCK + 1)
