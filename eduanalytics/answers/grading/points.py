"""What the class said: its commonest points, and which points of a model answer it missed."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from eduanalytics.answers.grading.segmented import Excerpt, SegmentedClass
from eduanalytics.answers.matching.grouping import Grouping
from eduanalytics.answers.matching.lexicon import NEGATING
from eduanalytics.answers.matching.statements import Statement, are_opposed, have_antonyms, overlap
from eduanalytics.answers.questions import is_blank
from eduanalytics.answers.segmenting.pieces import sentence_pieces
from eduanalytics.conventions import checked
from eduanalytics.text.blocks import has_gap
from eduanalytics.text.meaning import Embedding
from eduanalytics.text.progress import Progress, part_of, reported, unwatched
from eduanalytics.text.stop_words import STOP_WORDS
from eduanalytics.text.words import root

# An overview may join looser paraphrases than a grade may. The guards against opposites are the same.
_PARAPHRASE_OVERLAP = 0.4
_SAME_MEANING, _CANDIDATES, _WORDINGS_COMPARED = 0.75, 5, 20
# A sentence makes a model answer's point if its share of the point's weightiest words reaches the first of these
# or, with its cosine added, the second. Likeness to the question is taken off the cosine.
_COVERED, _MADE = 0.3, 0.65
_KEY_WORDS, _QUESTION_LIKENESS = 5, 0.3
_QUESTION_WORD_WEIGHT = 0.3
_MARKING_NOTE = re.compile(r"\(\s*\d[\d.,\s–-]*(?:p|pts?|points?|marks?|punkte?)\.?\s*\)", re.IGNORECASE)


@dataclass(frozen=True)
class Point:
    """Something that students said. `excerpts` has one sentence from each student who said it."""

    text: str
    excerpts: tuple[Excerpt, ...]


@checked
def common_points(sentences: SegmentedClass, progress: Progress = unwatched) -> list[Point]:
    """The points that the class made, each in a student's typical words, the commonest first.

    `sentences` is the class segmented by the method "sentences". Headings and blank answers are no points.

    >>> answers = {"a": "Ridges are young. Slabs sink.", "b": "The ridge is young", "c": "Ridges are old."}
    >>> [(point.text, len(point.excerpts)) for point in common_points(SegmentedClass(answers, "sentences"))]
    [('Ridges are young.', 2), ('Ridges are old.', 1), ('Slabs sink.', 1)]
    """
    excerpts = [
        excerpt
        for excerpt in chain.from_iterable(sentences.excerpts.values())
        if not (is_blank(excerpt.text) or has_gap(excerpt.text) or excerpt.text.endswith(":"))
    ]
    meaning = sentences.meaning(part_of(progress, 0, 0.3))
    reading = reported(excerpts, part_of(progress, 0.3, 0.5), "Reading each sentence")
    statements = [sentences.statement(excerpt.text) for excerpt in reading]
    by_words = Grouping(statements, _are_paraphrases, part_of(progress, 0.5, 1)).groups
    points = []
    for members in _joined_by_meaning(
        sentences, meaning, [[excerpts[at] for at in group] for group in by_words]
    ):
        wordings = Counter(excerpt.text for excerpt in members)
        by_student = {excerpt.student: excerpt for excerpt in members}
        points.append(Point(wordings.most_common(1)[0][0], tuple(by_student.values())))
    return sorted(points, key=lambda point: -len(point.excerpts))


@checked
def model_points(sentences: SegmentedClass, model_answer: str, question: str = "") -> list[Point]:
    """Each sentence or list item of a model answer, with the students who seem to have made its point.

    That is judged by meaning and words. The question's own count little, and so do those that the class does not
    use, which are mostly the instructor's phrasing. A sentence that negates the point, or has an antonym in
    place of one of its words, does not make it.

    >>> answers = {"a": "The slab stays cold.", "b": "The slab stays hot.", "c": "A slab isn't cold."}
    >>> [point] = model_points(SegmentedClass(answers, "sentences"), "The slab is cold.")
    >>> [excerpt.student for excerpt in point.excerpts]
    ['a']
    """
    language = sentences.language
    roots = {
        excerpt.text: _roots(sentences.statement(excerpt.text), language)
        for excerpt in chain.from_iterable(sentences.excerpts.values())
    }
    uses = Counter(
        term for own in sentences.excerpts.values() for term in set().union(*(roots[one.text] for one in own))
    )
    asked = _roots(sentences.statement(question), language)
    points = []
    meaning = sentences.meaning()
    to_question = meaning.cosines(meaning.embed([question]))[:, 0]
    for text in model_sentences(model_answer, language):
        wanted = sentences.statement(_MARKING_NOTE.sub("", text))
        weights = {
            term: math.log(2 + 30 * uses[term] / len(sentences.answers))
            * (_QUESTION_WORD_WEIGHT if term in asked else 1)
            for term in _roots(wanted, language)
        }
        if not weights:
            continue
        cosines = (
            meaning.cosines(meaning.embed([_MARKING_NOTE.sub("", text)]))[:, 0]
            - _QUESTION_LIKENESS * to_question
        )
        whole = sum(sorted(weights.values(), reverse=True)[:_KEY_WORDS])
        making = set()
        for said, own in roots.items():
            covered = sum(weights[term] for term in own & weights.keys()) / whole
            is_read = meaning.has_meaning and said in sentences.rows
            is_close = cosines[sentences.rows[said]] + covered >= _MADE if is_read else covered >= _COVERED
            if is_close and not _contradicts(sentences.statement(said), wanted):
                making.add(said)
        found = (
            next((one for one in own if one.text in making), None) for own in sentences.excerpts.values()
        )
        points.append(Point(text, tuple(filter(None, found))))
    return points


def model_sentences(model_answer: str, language: str) -> list[str]:
    """A model answer's sentences and list items, without its headings."""
    texts = (model_answer[start:end] for start, end in sentence_pieces(model_answer, language))
    return [text for text in texts if any(map(str.isalnum, text)) and not text.endswith(":")]


def _joined_by_meaning(
    sentences: SegmentedClass, meaning: Embedding, groups: list[list[Excerpt]]
) -> list[list[Excerpt]]:
    """Each group joins the closest larger one that means the same, unless one of its wordings is opposed."""
    if not meaning.has_meaning:
        return groups
    joined: list[list[Excerpt]] = []
    unread, leaders, wordings = [], np.empty_like(meaning.vectors), list[list[Statement]]()
    for group in sorted(groups, key=len, reverse=True):
        if (row := sentences.rows.get(group[0].text)) is None:
            unread.append(group)
            continue
        cosines, own = leaders[: len(joined)] @ meaning.vectors[row], sentences.statement(group[0].text)
        close = sorted(np.flatnonzero(cosines >= _SAME_MEANING), key=lambda at: -cosines[at])[:_CANDIDATES]
        at = next(
            (at for at in close if not any(are_opposed(own, other) for other in wordings[at])), len(joined)
        )
        if at == len(joined):
            leaders[at] = meaning.vectors[row]
            joined.append([])
            wordings.append([])
        joined[at] += group
        wordings[at] = [*wordings[at][:_WORDINGS_COMPARED], own]
    return joined + unread


def _are_paraphrases(one: Statement, other: Statement) -> bool:
    return overlap(one, other) >= _PARAPHRASE_OVERLAP


def _roots(statement: Statement, language: str) -> set[str]:
    return {
        root(term.removesuffix("+ed"), language)
        for term in statement.terms
        if " " not in term and term not in STOP_WORDS[language]
    }


def _contradicts(said: Statement, wanted: Statement) -> bool:
    disputed = (_negated(said) ^ _negated(wanted)) & said.bag & wanted.bag
    return bool(disputed) or have_antonyms(said.bag - wanted.bag, wanted.bag - said.bag)


def _negated(statement: Statement) -> set[str]:
    """The terms that directly follow a negation. One in another clause is no contradiction."""
    return {term for before, term in pairwise(statement.terms) if before.partition(" ")[0] in NEGATING}
