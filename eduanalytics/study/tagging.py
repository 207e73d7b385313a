"""Skills for an exam's questions, from what the questions and the skills say, and groups where there are no skills."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

from eduanalytics.conventions import checked, index_of
from eduanalytics.errors import InputError
from eduanalytics.text.language import detect_language
from eduanalytics.text.meaning import Embedding, Memory, embed, without_markup
from eduanalytics.text.progress import Progress, unwatched
from eduanalytics.text.terms import TermIndex
from eduanalytics.text.tokens import Tokens
from eduanalytics.text.vectors import tf_idf
from eduanalytics.text.words import content_words, root
from eduanalytics.topics.tagging.tags import CHOICES, CONFIDENCES, Tag, as_skills

SURE = 0.8
"""The confidence at which a suggestion may be accepted without a look."""
MOST_EXAMPLES = 400

# The share of a skill's mean likeness that is taken off, or a broadly worded skill would win every question.
_BREADTH = 0.8
_RIDGE = 0.3
# With meaning, and on words alone: how much a lead counts, and the likeness under which the subject is another.
_SHARPNESS = {True: 10, False: 7}
_FLOOR = {True: 0.15, False: 0.03}
_QUESTIONS_PER_GROUP, _MOST_GROUPS = 4, 12


class Group(NamedTuple):
    """Questions that seem to test one skill, by their labels, and a name to start from."""

    name: str
    questions: list


@checked
def suggest_skills(
    questions: Iterable[str],
    skills: Mapping[str, str] | Iterable[str],
    examples: Mapping[str, Tag] | None = None,
    *,
    memory: Memory | None = None,
    progress: Progress = unwatched,
) -> pd.DataFrame:
    """The likeliest skills of each of an exam's questions, given their wordings and the skills' names.

    `skills` may give each name its statement. `examples` has the skills of tagged questions or problems, by
    their wording. Columns: `skill` and its `confidence`, a probability; `second` and `third`, each with its
    confidence. A question that is blank, or like no skill, has none and a confidence of 0. `attrs["note"]`
    says if only words were compared.

    >>> suggest_skills(["Find the area of a circle.", "Toss two coins."], ["Coin tosses", "Circles"])["skill"].tolist()
    ['Circles', 'Coin tosses']
    """
    index, texts = index_of(questions), list(questions)
    statements = dict(skills) if isinstance(skills, Mapping) else dict.fromkeys(skills, "")
    names = [name for name in statements if name.strip()]
    if not names:
        raise InputError("There are no skills to choose from.", "Name at least one.")
    worded = [row for row, text in enumerate(texts) if without_markup(text)]
    asked, examples = [texts[row] for row in worded], examples or {}
    tags = dict(zip(examples, as_skills(examples.values()), strict=True))
    known = nearest_examples(asked, [text for text, own in tags.items() if statements.keys() & own])
    described = [f"{name}. {statements[name]}" if statements[name] else name for name in names]
    embedding, likeness = _likeness([*asked, *known, *described], memory, progress)

    chances = np.zeros((len(texts), len(names)))
    if asked:
        truth = np.array([[name in tags[text] for name in names] for text in known]).reshape(-1, len(names))
        chances[worded] = _chances(likeness, truth, embedding.has_meaning)
    table = pd.DataFrame(index=pd.RangeIndex(len(texts)) if index is None else index)
    order = np.argsort(-chances, axis=1, kind="stable")
    for place, (choice, confidence) in enumerate(zip(CHOICES, CONFIDENCES, strict=True)):
        column = order[:, min(place, len(names) - 1)]
        chance = chances[np.arange(len(texts)), column] * (place < len(names))
        table[choice] = pd.Series(np.array(names, object)[column], table.index, "str").where(chance > 0)
        table[confidence] = chance
    table.attrs = {"basis": embedding.basis, "note": embedding.note}
    return table


@checked
def group_questions(
    questions: Iterable[str], *, memory: Memory | None = None, progress: Progress = unwatched
) -> list[Group]:
    """Groups of like questions, about four in each, in the order of their first. Blank questions are in none."""
    from scipy.cluster.hierarchy import fcluster, linkage

    index, texts = index_of(questions), list(questions)
    labels = range(len(texts)) if index is None else index
    worded = [
        (label, plain) for label, text in zip(labels, texts, strict=True) if (plain := without_markup(text))
    ]
    if len(worded) < 2:
        return []
    texts = [text for _, text in worded]
    likeness = _likeness(texts, memory, progress)[1]
    squares = likeness.diagonal() + likeness.diagonal()[:, None] - 2 * likeness
    tree = linkage(np.sqrt(squares[np.triu_indices(len(texts), 1)].clip(0)), "ward")
    count = np.clip(round(len(texts) / _QUESTIONS_PER_GROUP), 1, _MOST_GROUPS)
    numbers = pd.factorize(fcluster(tree, count, "maxclust"))[0]
    return [
        Group(name, [worded[row][0] for row in np.flatnonzero(numbers == number)])
        for number, name in enumerate(_group_names(texts, numbers))
    ]


def nearest_examples(questions: Sequence[str], examples: Sequence[str]) -> list[str]:
    """At most MOST_EXAMPLES of them: each question's nearest by words, then each one's next, and so on."""
    if len(examples) <= MOST_EXAMPLES or not questions:
        return list(examples[:MOST_EXAMPLES])
    terms = TermIndex(examples, detect_language(examples))
    likeness = (terms.vectorise(questions) @ terms.vectors.T).toarray()
    nearest = np.argsort(-likeness, axis=1, kind="stable")[:, :MOST_EXAMPLES]
    return [examples[row] for row in pd.unique(nearest.T.ravel())[:MOST_EXAMPLES]]


def _likeness(texts: list[str], memory: Memory | None, progress: Progress) -> tuple[Embedding, np.ndarray]:
    """Texts x texts. Words are compared by their runs of 4 and 5 letters, which join their forms in any language."""
    embedding, language = embed(texts, progress, memory), detect_language(texts)
    runs = Tokens.of(
        [
            word[start : start + length]
            for word in (f" {word} " for word in content_words(without_markup(text), language))
            for length in (4, 5)
            for start in range(len(word) - length + 1)
        ]
        for text in texts
    )
    vectors = tf_idf(runs.counts(), sublinear=True) if runs.words else runs.counts()
    return embedding, embedding.blend(embedding.cosines(embedding), (vectors @ vectors.T).toarray())


def _chances(likeness: np.ndarray, truth: np.ndarray, has_meaning: bool) -> np.ndarray:
    """Questions x skills. `likeness` is among the questions, then the examples that `truth` tags, then the skills."""
    sharpness, floor = _SHARPNESS[has_meaning], _FLOOR[has_meaning]
    examples, skills = truth.shape
    texts = len(likeness) - skills
    asked = texts - examples
    among, to_skills = likeness[:texts, :texts], likeness[:texts, texts:]
    scores = to_skills - _BREADTH * to_skills[:asked].mean(axis=0)

    # Like questions test the same skill, so each leans towards the skills of the exam's others.
    peers = among[:, :asked] - among[:, :asked].mean(axis=1, keepdims=True)
    peers -= peers[:asked].mean(axis=0)
    np.fill_diagonal(peers, 0)
    first = softmax(sharpness * scores, axis=1)
    others = first[:asked].sum(axis=0) - first * (np.arange(texts) < asked)[:, None]
    chances = softmax(sharpness * (scores + peers @ first[:asked] / (1 + others)), axis=1)
    nearest = to_skills.max(axis=1)
    chances *= expit(4 * (nearest / floor - 1))[:, None]

    if examples:
        # Kernel ridge regression on what the wording got wrong about the examples.
        kernel = among[:, asked:].clip(0) ** 2
        errors = np.linalg.solve(kernel[asked:] + _RIDGE * np.eye(examples), truth - chances[asked:])
        chances += kernel @ errors
        nearest = np.maximum(nearest, among[:, asked:].max(axis=1) / 2)
    return chances[:asked].clip(0, 1) * (nearest[:asked, None] >= floor)


def _group_names(texts: list[str], numbers: np.ndarray) -> list[str]:
    """The two words that most set each group apart, as a phrase where its questions have them side by side."""
    language, names = detect_language(texts), []
    spelt = [
        {
            root(word, language): word
            for word in content_words(text, language)
            if word.isalpha() and len(word) > 3
        }
        for text in texts
    ]
    everywhere = pd.Series([term for own in spelt for term in own], dtype=object).value_counts()
    for number in range(numbers.max() + 1):
        rows = np.flatnonzero(numbers == number)
        own, said = [spelt[row] for row in rows], "\n".join(texts[row] for row in rows).casefold()
        here = pd.Series([term for one in own for term in one], dtype=object).value_counts(sort=False)
        best = (here**2 / everywhere[here.index]).nlargest(2).index
        words = [next(one[term] for one in own if term in one) for term in best]
        phrases = (phrase for phrase in (" ".join(words), " ".join(words[::-1])) if phrase in said)
        name = next(phrases, " and ".join(words)).capitalize()
        names.append(name if name and name not in names else f"Group {number + 1}")
    return names
