"""Study packs for a class beside the distinct packs among them, and the other joins as they grow.

Readings and problems are invented words. A skill is named after a heading of the readings. Paragraphs get random
vectors: `book` times reading them for meaning.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks import summaries, topics
from benchmarks.harness import Figure, cpu_seconds, in_fresh_process
from eduanalytics import study
from eduanalytics.skills import Marks, assess, build_lattice, next_steps
from eduanalytics.skills.lattice import skills_in_label
from eduanalytics.study.relevance import PassageIndex
from eduanalytics.summaries import prepare
from eduanalytics.text.meaning import Embedding
from eduanalytics.text.sentence_model import DIMENSIONS
from eduanalytics.text.vectors import unit_rows
from eduanalytics.topics import Bank

SKILLS, STUDENTS, QUESTIONS = 12, 300, 40


def course(words, problems):
    """Prepared readings, a tagged bank, and the names of the skills."""
    collection = prepare(summaries.read(summaries.pages(words)))
    names = list(dict.fromkeys(path[-1] for path in collection.layout.headings))[:SKILLS]
    texts, tags = topics.invented_bank(problems, SKILLS)
    skills = tuple((names[int(tag.split()[-1])],) for tag in tags)
    return collection, Bank(tuple(map(str, range(problems))), tuple(texts), skills), names


def gathered(collection, bank):
    vectors = np.random.default_rng(0).normal(size=(len(collection.layout.paragraphs), DIMENSIONS))
    meaning = Embedding(unit_rows(vectors.astype(np.float32)), "meaning")
    return replace(study.gather(None, bank), readings=PassageIndex(collection, meaning))


def needs_of_a_class(names):
    rng = np.random.default_rng(0)
    tags = pd.DataFrame(rng.random((QUESTIONS, SKILLS)) < 0.15, columns=names).add_prefix("Q", axis=0)
    marks = Marks.from_frame(pd.DataFrame(rng.integers(2, size=(STUDENTS, QUESTIONS)), columns=tags.index))
    steps = next_steps(assess(marks, build_lattice(tags)))
    return {student: [skills_in_label(label) for label in labels] for student, labels in steps.items()}


def time_joins(words, problems):
    collection, bank, names = course(words, problems)
    materials = gathered(collection, bank)
    # A copy has the indexes, and none of the scores that materials remember.
    features = {
        "One study pack": lambda: study.make_pack(replace(materials), names[:2]),
        "Coverage": lambda: study.skill_coverage(names, [], replace(materials)),
    }
    return {feature: cpu_seconds(work, 2) for feature, work in features.items()}


def run():
    for words, problems in ((16_000, 300), (160_000, 3_000), (1_600_000, 30_000)):
        times, megabytes = in_fresh_process(time_joins, words, problems)
        for feature, seconds in times.items():
            yield Figure(feature, f"{words:,} words, {problems:,} problems", seconds, megabytes)

    collection, bank, names = course(160_000, 3_000)
    materials, needs = gathered(collection, bank), needs_of_a_class(names)
    distinct = {skills for wanted in needs.values() for skills in wanted}
    alone = cpu_seconds(lambda: [study.make_pack(materials, skills) for skills in distinct], 2)
    shared = cpu_seconds(lambda: study.packs_for_class(materials, needs), 2)
    size = f"{STUDENTS} students, {sum(map(len, needs.values()))} packs"
    beside = f"{shared / alone:.2f}x the time of the {len(distinct)} distinct packs"
    yield Figure("Packs for a class", size, shared, None, beside, "at most 2x", shared <= 2 * alone)
