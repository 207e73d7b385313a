"""Study packs: what to read and what to practise for a skill set."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from eduanalytics.conventions import checked, index_of
from eduanalytics.errors import InputError
from eduanalytics.skills.lattice import skill_set_label, skills_in_label
from eduanalytics.study.passages import PassageIndex, best_passages, relevance
from eduanalytics.study.practice import ProblemIndex, choose_problems
from eduanalytics.summaries import Collection, Document, Sentence, prepare, select
from eduanalytics.summaries.documents import distinct
from eduanalytics.text.phrasing import listed
from eduanalytics.topics import Bank, Problem
from eduanalytics.topics.words.corpus import as_texts

WORDS, PROBLEMS = 150, 5


@dataclass(frozen=True, eq=False)
class Materials:
    """What packs are made from. `exam_texts` is the wording of questions that must not be handed out."""

    readings: PassageIndex | None = None
    problems: ProblemIndex | None = None
    descriptions: Mapping[str, str] = field(default_factory=dict)
    exam_texts: tuple[str, ...] = ()


@dataclass(frozen=True)
class StudyPack:
    """Sentences in reading order, and problems. `notes` name the skills that nothing was found for."""

    skills: tuple[str, ...]
    sentences: tuple[Sentence, ...]
    problems: tuple[Problem, ...]
    notes: tuple[str, ...]

    @property
    def label(self) -> str:
        return skill_set_label(self.skills)


@checked
def study_pack(
    skills: str | Sequence[str],
    documents: Iterable[Document] | Collection | None = None,
    problems: Bank | Iterable[str | None] | None = None,
    words: int = WORDS,
    *,
    most_problems: int = PROBLEMS,
    descriptions: Mapping[str, str] | None = None,
    exam_texts: Iterable[str] = (),
) -> StudyPack:
    """A summary of the readings on just these skills, and problems to practise them. Nothing is padded.

    `skills` is a name, several, or a skill set's label. For many packs, `gather` once and call `make_pack`.

    >>> from eduanalytics.summaries import Paragraph
    >>> texts = ("A fault is a crack along which rock has slipped.", "Basalt is a dark volcanic rock.")
    >>> reading = Document("a.txt", "Geology", tuple(map(Paragraph, texts)))
    >>> pack = study_pack("Faults", [reading], ["Sketch a normal fault.", "Name a mineral."])
    >>> [sentence.text for sentence in pack.sentences], [problem.text for problem in pack.problems]
    (['A fault is a crack along which rock has slipped.'], ['Sketch a normal fault.'])
    >>> study_pack("Verbs", [reading]).notes
    ('The readings have nothing on Verbs.',)
    """
    names = skills_in_label(skills) if isinstance(skills, str) else skills
    return make_pack(gather(documents, problems, descriptions, exam_texts), names, words, most_problems)


@checked
def gather(
    documents: Iterable[Document] | Collection | None = None,
    problems: Bank | Iterable[str | None] | None = None,
    descriptions: Mapping[str, str] | None = None,
    exam_texts: Iterable[str] = (),
) -> Materials:
    """Index readings and problems for any number of packs. Either may be left out."""
    if not isinstance(documents, Collection):
        readable = () if documents is None else distinct(documents)
        documents = prepare(readable) if readable else None
    if not isinstance(problems, Bank):
        texts, labels = as_texts(() if problems is None else problems), index_of(problems)
        ids = range(1, len(texts) + 1) if labels is None else labels
        problems = Bank(tuple(map(str, ids)), tuple(texts), ((),) * len(texts))
    return Materials(
        PassageIndex.of(documents) if documents else None,
        ProblemIndex(problems) if problems else None,
        descriptions or {},
        tuple(exam_texts),
    )


@checked
def make_pack(
    materials: Materials, skills: Sequence[str], words: int = WORDS, most_problems: int = PROBLEMS
) -> StudyPack:
    """One skill set's pack, of at most `words` words. Raises InputError without a skill."""
    described = {skill: materials.descriptions.get(skill, "") for skill in skills if skill.strip()}
    if not described:
        raise InputError("A study pack needs a skill.", "Name one.")
    sentences: tuple[Sentence, ...] = ()
    problems: tuple[Problem, ...] = ()
    notes = []
    if readings := materials.readings:
        scores = {skill: relevance(readings, skill, text) for skill, text in described.items()}
        sentences = _summarise(readings.collection, [s for s in scores.values() if s.any()], words)
        if untaught := [skill for skill, found in scores.items() if not found.any()]:
            notes.append(f"The readings have nothing on {listed(untaught)}.")
        elif not sentences:
            notes.append(
                "The readings touch on this, but in no sentence that can be read alone at this length."
            )
    if index := materials.problems:
        rows = {skill: index.rows(skill, text) for skill, text in described.items()}
        problems = tuple(
            index.bank[row] for row in choose_problems(index, rows, most_problems, materials.exam_texts)
        )
        if lacking := [skill for skill, found in rows.items() if not len(found)]:
            notes.append(f"The bank has no problem on {listed(lacking)}.")
        elif most_problems and not problems:
            notes.append("The bank has no problem on this that is new to the class and needs no picture.")
    return StudyPack(tuple(described), sentences, problems, tuple(notes))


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


def _summarise(collection: Collection, relevances: list[np.ndarray], words: int) -> tuple[Sentence, ...]:
    """Each skill in turn gets its share of the words, leaning towards passages that serve the others too."""
    chosen: tuple[int, ...] = ()
    together = sum(scores / scores.max() for scores in relevances)
    for turn, scores in enumerate(relevances, 1):
        emphasis = best_passages(collection, scores, words // len(relevances)) * together
        chosen = select(
            collection, words * turn // len(relevances), pinned=chosen, emphasis=emphasis
        ).positions
    return tuple(collection.sentences[position] for position in chosen)
