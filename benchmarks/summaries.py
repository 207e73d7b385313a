"""Summaries at the paper's size and ten times that, and beside sumy's LexRank."""

import gc
import io
import re

import numpy as np

from benchmarks.harness import Figure, cpu_seconds, in_fresh_process
from eduanalytics.readers import read_document
from eduanalytics.summaries import evaluate, knowledge_map, prepare, select, summarize

PAPER_WORDS = 157_000
PAGE_WORDS = 7_850  # the paper has 20 readings
FUNCTION_WORDS = ["the", "of", "and", "a", "to", "in", "is", "that", "are", "by"]
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]
ENDINGS = ["", "s", "ing", "ed", "ation", "n", "t"]


def pages(words, seed=0):
    """Web pages of invented words with Zipf's frequencies, each page with favourites of its own."""
    rng = np.random.default_rng(seed)
    vocabulary = np.array(["".join(rng.choice(SYLLABLES, 3)) + rng.choice(ENDINGS) for _ in range(60_000)])
    for number in range(max(words // PAGE_WORDS, 1)):
        ranks = rng.zipf(1.25, PAGE_WORDS) + (rng.random(PAGE_WORDS) < 0.3) * 200 * number
        tokens = np.where(
            rng.random(PAGE_WORDS) < 0.4,
            rng.choice(FUNCTION_WORDS, PAGE_WORDS),
            vocabulary[ranks % len(vocabulary)],
        )
        ends = np.cumsum(rng.integers(10, 33, PAGE_WORDS // 10))
        sentences = [" ".join(part).capitalize() + "." for part in np.split(tokens, ends[ends < PAGE_WORDS])]
        body = "".join(
            f"<h2>{sentences[start][:20]}</h2>" * (start % 25 == 0)
            + "<p>{}</p>\n\n".format(
                re.sub(r"\w{9,}", r"<b>\g<0></b>", " ".join(sentences[start : start + 5]), count=1)
            )
            for start in range(0, len(sentences), 5)
        )
        yield f"<html><h1>Reading {number}</h1>{body}</html>".encode()


def read(files):
    return [read_document(io.BytesIO(content)) for content in files]


def stages(words):
    """CPU seconds of each stage, after the imports."""
    summarize(read(pages(1, seed=1)))
    files, made = list(pages(words)), {}
    work = {
        "Read the pages": lambda: made.update(documents=read(files)),
        "Prepare": lambda: made.update(collection=prepare(made["documents"])),
        "Select 5%": lambda: select(made["collection"]),
        "Select 500 words": lambda: select(made["collection"], 500),
        "Select 5% by COGENT": lambda: select(made["collection"], method="cogent"),
        "Knowledge map": lambda: knowledge_map(made["collection"]),
    }
    return {name: cpu_seconds(step) for name, step in work.items()}


class Tokenizer:
    """Lets sumy run without NLTK's downloads."""

    def to_sentences(self, text):
        return re.split(r"(?<=[.!?])\s+", text)

    def to_words(self, sentence):
        return re.findall(r"[^\W\d_]+", sentence)


def beside_lexrank():
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    peer = LexRankSummarizer(Stemmer("english"))
    peer.stop_words = get_stop_words("english")
    summarize(read(pages(1, seed=1)))
    files = list(pages(2 * PAGE_WORDS, seed=2))
    text = re.sub("<[^>]+>", "", b"\n\n".join(files).decode())
    gc.collect()  # or the full collection that the imports have earned falls on one side or the other
    theirs = cpu_seconds(lambda: peer(PlaintextParser(text, Tokenizer()).document, 25))
    ours = cpu_seconds(lambda: summarize(read(files), words=500))
    beside = f"{theirs / ours:.0f}x sumy LexRank ({theirs:.1f} s)"
    return Figure(
        "Read and summarise", f"{2 * PAGE_WORDS:,} words", ours, None, beside, "50x", theirs / ours >= 50
    )


def evaluation():
    collection = prepare(read(pages(PAPER_WORDS)))
    reference = " ".join(sentence.text for sentence in collection.sentences[::20])
    evaluate(collection, reference[:500])
    seconds = cpu_seconds(lambda: evaluate(collection, reference))
    return Figure("Evaluate five extracts", f"a reference of {len(reference.split()):,} words", seconds)


def run():
    yield beside_lexrank()
    small, small_memory = in_fresh_process(stages, PAPER_WORDS)
    large, large_memory = in_fresh_process(stages, 10 * PAPER_WORDS)
    for name in small:
        yield Figure(name, f"{PAPER_WORDS:,} words", small[name])
        yield Figure(name, f"{10 * PAPER_WORDS:,} words", large[name])
    growth = sum(large.values()) / sum(small.values())
    yield Figure("All of these", f"{PAPER_WORDS:,} words", sum(small.values()), small_memory)
    yield Figure(
        "All of these",
        f"{10 * PAPER_WORDS:,} words",
        sum(large.values()),
        large_memory,
        f"{growth:.1f}x the time for 10x the input",
        "under 12x and 1.5 GB",
        growth < 12 and large_memory < 1500,
    )
    yield evaluation()
