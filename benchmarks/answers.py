"""Segmenting beside NLTK's TextTiling, and the largest class segmented, grouped and graded."""

import random
import time
from itertools import accumulate

from benchmarks.harness import Figure, cpu_seconds, in_fresh_process
from eduanalytics.answers import (
    Comment,
    Grade,
    Grading,
    PointsLearner,
    Question,
    SegmentedClass,
    Worklist,
    common_points,
    segment_answers,
)
from eduanalytics.answers.grading.offers import next_offer
from eduanalytics.text.stop_words import STOP_WORDS

LARGEST = 20_000
FUNCTION_WORDS = ["the", "a", "of", "is", "in", "to", "and", "that", "with", "it"]


def answers(count, sentences, separator=" "):
    """Answers that reword 60 points, each of them with its own additions and omissions, so few repeat."""
    rng = random.Random(0)
    vocabulary = [
        "".join(rng.choices("bdfgklmnprst")[0] + rng.choice("aeiou") for _ in range(4)) for _ in range(5_000)
    ]
    zipf = list(accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))
    points = [rng.choices(vocabulary[:300], k=9) for _ in range(60)]

    def sentence():
        kept = [word for word in rng.choice(points) if rng.random() < 0.85]
        for word in rng.choices(vocabulary, cum_weights=zipf, k=rng.randrange(4)) + rng.choices(
            FUNCTION_WORDS, k=5
        ):
            kept.insert(rng.randint(0, len(kept)), word)
        return " ".join(kept).capitalize() + "."

    return [separator.join(sentence() for _ in range(sentences)) for _ in range(count)]


def beside_text_tiling():
    from nltk.tokenize import TextTilingTokenizer

    # TextTiling cuts only at blank lines, so each sentence is a paragraph.
    texts = answers(200, 8, "\n\n")
    tiling = TextTilingTokenizer(w=5, k=2, stopwords=STOP_WORDS["en"])
    peer = cpu_seconds(lambda: [tiling.tokenize(text) for text in texts], 3)
    for method in ("cohesion", "keywords"):
        seconds = cpu_seconds(lambda method=method: segment_answers(texts, method), 3)
        beside = f"{peer / seconds:.1f}x NLTK's TextTiling ({peer:.2f} s)"
        yield Figure(
            f"Segment by {method}",
            "200 answers of 8 sentences",
            seconds,
            None,
            beside,
            "5x",
            peer >= 5 * seconds,
        )


def grade(count):
    """The seconds to segment a class, to prepare its learner, and for one step of grading."""
    question = Question("Q1", {str(number): text for number, text in enumerate(answers(count, 4))})
    segment_answers(answers(5, 4))  # Imports are not part of the growth.
    start = time.process_time()
    segmented = SegmentedClass(question.answers)
    prepared = time.process_time() - start
    learner = PointsLearner(question.answers.values(), 1)
    learnt = time.process_time() - start - prepared
    graded = list(question.answers.items())[::10]
    grades = {student: Grade(text, ("c",) * (len(text) % 2)) for student, text in graded}

    def step():
        next_offer(
            Worklist(segmented, Grading(question, {"c": Comment("Yes", 1)}, [], grades), {}, learner), "0"
        )

    return prepared, learnt, cpu_seconds(step, 2)


def points(count):
    texts = {str(number): text for number, text in enumerate(answers(count, 4))}
    return cpu_seconds(lambda: common_points(SegmentedClass(texts, "sentences")))


def run():
    yield from beside_text_tiling()
    (tenth, _, small_step), _ = in_fresh_process(grade, LARGEST // 10)
    (whole, learnt, step), megabytes = in_fresh_process(grade, LARGEST)
    size, growth = f"{LARGEST:,} answers of 4 sentences", f"{whole / tenth:.1f}x the time for 10x the answers"
    yield Figure("Segment", size, whole, megabytes, growth, "under 1 GB", megabytes < 1024)
    yield Figure("Prepare to learn points", size, learnt, megabytes)
    yield Figure("Suggest and choose the next answer", f"{LARGEST // 10:,} answers", small_step)
    yield Figure("Suggest and choose the next answer", f"{LARGEST:,} answers", step)
    yield Figure("The commonest points", size, *in_fresh_process(points, LARGEST))
