"""Study packs: what to read and what to practise for a skill set."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from eduanalytics.conventions import checked
from eduanalytics.errors import InputError
from eduanalytics.skills.lattice import skill_set_label, skills_in_label
from eduanalytics.study.materials import Materials, Problems, Readings, as_bank, as_collection
from eduanalytics.study.passages import Passage, choose_passages, ranked_passages
from eduanalytics.study.practice import ProblemIndex, choose_problems
from eduanalytics.study.relevance import PassageIndex
from eduanalytics.study.subjects import Query
from eduanalytics.summaries import Sentence
from eduanalytics.text.meaning import Basis, Embedding, basis_for, words_alone
from eduanalytics.text.phrasing import listed
from eduanalytics.text.terms import TermIndex
from eduanalytics.topics import Problem

WORDS, PROBLEMS = 150, 5
# The texts that a single pack reads for meaning, which takes about a second.
_SHORTLIST = 120


@dataclass(frozen=True)
class StudyPack:
    """Passages and problems.

    Attributes:
        answers: One for each problem, empty where the bank has none.
        notes: They name the skills that nothing was found for.
    """

    skills: tuple[str, ...]
    passages: tuple[Passage, ...] = ()
    problems: tuple[Problem, ...] = ()
    answers: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    basis: Basis = "meaning"

    @property
    def label(self) -> str:
        return skill_set_label(self.skills)

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(sentence for passage in self.passages for sentence in passage.sentences)

    @property
    def is_empty(self) -> bool:
        return not (self.passages or self.problems)


@checked
def study_pack(
    skills: str | Sequence[str],
    documents: Readings = None,
    problems: Problems = None,
    words: int = WORDS,
    *,
    most_problems: int = PROBLEMS,
    descriptions: Mapping[str, str] | None = None,
    exam_texts: Iterable[str] = (),
    questions: Mapping[str, Sequence[str]] | None = None,
) -> StudyPack:
    """The passages that teach these skills, and problems to practise them. Nothing is padded.

    `skills` is a name, several, or a skill set's label. Of a book or a large bank, only what is nearest in words
    is read for meaning. To search it all, or for many packs, `gather` once and call `make_pack`.

    >>> from eduanalytics.summaries import Document, Paragraph
    >>> texts = ("A fault is a crack along which rock has slipped.", "Basalt is a dark volcanic rock.")
    >>> reading = Document("a.txt", "Geology", tuple(map(Paragraph, texts)))
    >>> pack = study_pack("Faults", [reading], ["Sketch a normal fault.", "Name a mineral."])
    >>> [sentence.text for sentence in pack.sentences], [problem.text for problem in pack.problems]
    (['A fault is a crack along which rock has slipped.'], ['Sketch a normal fault.'])
    >>> study_pack("Verbs", [reading]).notes
    ('The readings have nothing on Verbs.',)
    """
    names = _named(skills_in_label(skills) if isinstance(skills, str) else skills)
    known = Materials(None, None, descriptions or {}, tuple(exam_texts), questions or {})
    queries, readings, index = list(map(known.query, names)), None, None
    if collection := as_collection(documents):
        texts = [paragraph.text for paragraph in collection.layout.paragraphs]
        by_words = PassageIndex(collection, words_alone(len(texts), "too many"))
        readings = PassageIndex(collection, _nearest_meaning(texts, (by_words.scores(q)[0] for q in queries)))
    if bank := as_bank(problems):
        index = ProblemIndex(bank, lambda terms: _nearest_meaning(bank.texts, _in_words(terms, queries)))
    return make_pack(replace(known, readings=readings, problems=index), names, words, most_problems)


@checked
def make_pack(
    materials: Materials, skills: Sequence[str], words: int = WORDS, most_problems: int = PROBLEMS
) -> StudyPack:
    """One skill set's pack, of at most `words` words. Raises InputError without a skill."""
    names = _named(skills)
    passages: list[Passage] = []
    pack, notes = StudyPack(names, basis=materials.basis(names)), []
    if readings := materials.readings:
        scores = {skill: materials.teaching_of(skill) for skill in names}
        rankings = (ranked_passages(readings, found, skill) for skill, found in scores.items())
        passages = choose_passages(list(filter(None, rankings)), words)
        if untaught := [skill for skill, found in scores.items() if not found.any()]:
            notes.append(f"The readings have nothing on {listed(untaught)}.")
        elif not passages:
            notes.append(
                "The readings touch on this, but in no passage that can be read alone at this length."
            )
    if index := materials.problems:
        scores = {skill: materials.practice_on(skill) for skill in names}
        rows = choose_problems(index, list(scores.values()), most_problems, materials.exam_texts)
        problems, answers = tuple(index.bank[row] for row in rows), tuple(map(index.bank.answer, rows))
        pack = replace(pack, problems=problems, answers=answers)
        if lacking := [skill for skill, found in scores.items() if not found.any()]:
            notes.append(f"The bank has no problem on {listed(lacking)}.")
        elif most_problems and not rows:
            notes.append("The bank has no problem on this that is new to the class and needs no picture.")
    return replace(pack, passages=tuple(passages), notes=tuple(notes))


@checked
def packs_for_class(
    materials: Materials,
    needs: Mapping[str, Iterable[tuple[str, ...]]],
    words: int = WORDS,
    most_problems: int = PROBLEMS,
) -> dict[str, tuple[StudyPack, ...]]:
    """Each student's packs, given their skill sets. Students who share a skill set share its pack."""
    pack = cache(lambda skills: make_pack(materials, skills, words, most_problems))
    return {student: tuple(map(pack, skill_sets)) for student, skill_sets in needs.items()}


def _named(skills: Iterable[str]) -> tuple[str, ...]:
    if not (names := tuple(dict.fromkeys(skill for skill in skills if skill.strip()))):
        raise InputError("A study pack needs a skill.", "Name one.")
    return names


def _in_words(terms: TermIndex, queries: Iterable[Query]) -> list[np.ndarray]:
    return [terms.vectors @ terms.vectorise(query.texts).T @ query.weights for query in queries]


def _nearest_meaning(texts: Sequence[str], scores: Iterable[np.ndarray]) -> Embedding:
    """The meaning of the texts with the best scores. The others count as blank."""
    wanted = {row for own in scores for row in np.argsort(-own, kind="stable")[:_SHORTLIST].tolist()}
    return words_alone(0, basis_for(texts)).embed(text * (row in wanted) for row, text in enumerate(texts))
