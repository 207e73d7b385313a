"""What the class said: its commonest points, and which points of a model answer it missed."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain, pairwise

from eduanalytics.answers.grading.segmented import Excerpt, SegmentedClass
from eduanalytics.answers.matching.grouping import Grouping
from eduanalytics.answers.matching.lexicon import NEGATING
from eduanalytics.answers.matching.statements import Statement, have_antonyms, overlap
from eduanalytics.answers.questions import is_blank
from eduanalytics.answers.segmenting.pieces import sentence_pieces
from eduanalytics.conventions import checked
from eduanalytics.text.blocks import has_gap
from eduanalytics.text.progress import Progress, part_of, reported, unwatched
from eduanalytics.text.stop_words import STOP_WORDS
from eduanalytics.text.words import root

# An overview may join looser paraphrases than a grade may. The guards against opposites are the same.
_PARAPHRASE_OVERLAP = 0.4
# A student made a model answer's point if one sentence has this share of its words, by weight.
_COVERED = 0.3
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
    reading = reported(excerpts, part_of(progress, 0, 0.3), "Reading each sentence")
    statements = [sentences.statement(excerpt.text) for excerpt in reading]
    points = []
    for members in Grouping(statements, _are_paraphrases, part_of(progress, 0.3, 1)).groups:
        wordings = Counter(excerpts[position].text for position in members)
        by_student = {excerpts[position].student: excerpts[position] for position in members}
        points.append(Point(wordings.most_common(1)[0][0], tuple(by_student.values())))
    return sorted(points, key=lambda point: -len(point.excerpts))


@checked
def model_points(sentences: SegmentedClass, model_answer: str, question: str = "") -> list[Point]:
    """Each sentence or list item of a model answer, with the students who seem to have made its point.

    That is judged by shared words. The question's own count little, and so do those that the class does not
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
    for start, end in sentence_pieces(model_answer, language):
        text = model_answer[start:end]
        wanted = sentences.statement(_MARKING_NOTE.sub("", text))
        weights = {
            term: math.log(2 + 30 * uses[term] / len(sentences.answers))
            * (_QUESTION_WORD_WEIGHT if term in asked else 1)
            for term in _roots(wanted, language)
        }
        if text.endswith(":") or not any(map(str.isalnum, text)) or not weights:
            continue
        needed = _COVERED * sum(weights.values())
        making = {
            said
            for said, own in roots.items()
            if sum(weights[term] for term in own & weights.keys()) >= needed
            and not _contradicts(sentences.statement(said), wanted)
        }
        found = (
            next((one for one in own if one.text in making), None) for own in sentences.excerpts.values()
        )
        points.append(Point(text, tuple(filter(None, found))))
    return points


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
