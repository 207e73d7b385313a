"""The topic model beside its peers on the same words, and its growth. `real` times what the page runs.

A peer's time counts only if our fit is as good: perplexity within 5%, and agreement with the skills within 0.01.
"""

import itertools
import re
import time

import numpy as np
import pandas as pd
from scipy import sparse
from threadpoolctl import threadpool_limits

from benchmarks.harness import Figure, cpu_seconds, in_fresh_process
from eduanalytics.bundled import APP_FOLDER
from eduanalytics.readers import read_problems
from eduanalytics.topics import (
    catalogue_topics,
    fit_topics,
    measure_agreement,
    suggest_tags,
    survey_bank,
)

REAL_BANKS = APP_FOLDER.parent / "shared" / "data" / "topics"


def invented_bank(problems, skills=200):
    """Texts and their skills. Each text mixes its skill's words, a neighbour's, common words and numbers."""
    rng = np.random.default_rng(0)
    syllables = [a + b for a in "bdfgklmnprtvz" for b in "aou"]
    words = rng.permutation(["".join(parts) for parts in itertools.product(syllables, repeat=3)])
    own, common = rng.choice(words[500:], (skills, 60)), words[:500]

    def draw(choices, size):
        return choices[(len(choices) * rng.random(size) ** 3).astype(int)]

    tags, texts = rng.integers(skills, size=problems), []
    for skill in tags:
        parts = [*draw(own[skill], rng.integers(3, 12)), *draw(own[skill - 1], 3), *draw(common, 8)]
        texts.append(" ".join(rng.permutation([*parts, f"{rng.integers(99)}", f"$x + {rng.integers(9)}/7$"])))
    return texts, [f"skill {skill}" for skill in tags]


def labelled_banks():
    """Real banks where they are present, less the problems that differ only in numbers; else an invented one."""
    found = [name for name in ("talscq", "oatutor") if (REAL_BANKS / name).is_dir()]
    for name in found:
        bank = read_problems(REAL_BANKS / name / "problems.csv")
        distinct = list({re.sub(r"[\d.]+", "0", problem.text): problem for problem in bank}.values())
        order = np.random.default_rng(0).permutation(len(distinct))
        yield name, [distinct[row].text for row in order], [distinct[row].skills for row in order]
    if not found:
        yield "invented", *invented_bank(5_000, 40)


def tomotopy_lda(documents, counts, vocabulary, k):
    import tomotopy

    peer = tomotopy.LDAModel(k=k, seed=1)
    for words in documents:
        peer.add_doc(words)
    peer.train(500, workers=1)
    table = pd.DataFrame(map(peer.get_topic_word_dist, range(k)), columns=list(peer.used_vocabs))
    return table.reindex(columns=vocabulary, fill_value=0).to_numpy(), [d.get_topic_dist() for d in peer.docs]


def gensim_lda(documents, counts, vocabulary, k):
    from gensim.matutils import Sparse2Corpus
    from gensim.models import LdaModel

    corpus = list(Sparse2Corpus(sparse.csr_matrix(counts), documents_columns=False))
    peer = LdaModel(corpus, k, dict(enumerate(vocabulary)), passes=10, eval_every=None, random_state=0)
    return peer.get_topics(), peer.inference(corpus)[0]


def scikit_learn_lda(documents, counts, vocabulary, k):
    from sklearn.decomposition import LatentDirichletAllocation

    peer = LatentDirichletAllocation(k, random_state=0)
    mixtures = peer.fit_transform(counts)
    return peer.components_, mixtures


def held_out_perplexity(topic_words, frequencies, seen, unseen):
    """Document completion, with one plain inference for every model, so that only their topics are compared."""
    beta = (0.99 * topic_words / topic_words.sum(axis=1, keepdims=True) + 0.01 * frequencies).T
    mixtures = np.ones((seen.shape[0], beta.shape[1]))

    def likelihoods(counts):
        entries = counts.tocoo()
        return np.einsum("ik,ik->i", mixtures[entries.row], beta[entries.col])

    for _ in range(25):
        ratios = sparse.csr_array((seen.data / likelihoods(seen), seen.indices, seen.indptr), seen.shape)
        mixtures = mixtures * (ratios @ beta) + 2 / beta.shape[1]
        mixtures /= mixtures.sum(axis=1, keepdims=True)
    return np.exp(-np.average(np.log(likelihoods(unseen)), weights=unseen.data))


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def beside_peers(name, texts, skills, k):
    held = len(texts) // 10
    model, ours = timed(fit_topics, texts[held:], k)
    documents, reading = timed(model.tokens, texts[held:])
    used = np.flatnonzero([bool(words) for words in documents])
    counts, test = model.vocabulary.counts(texts[held:])[used], model.vocabulary.counts(texts[:held])
    seen = test.copy()
    seen.data = np.random.default_rng(0).binomial(test.data.astype(int), 0.5).astype(np.float32)
    unseen = test - seen

    def quality(topic_words, mixtures):
        agreement = measure_agreement(np.argmax(mixtures, axis=1) + 1, [skills[held + row] for row in used])
        frequencies = counts.sum(axis=0) / counts.sum()
        return held_out_perplexity(topic_words, frequencies, seen, unseen), agreement.information

    fit, agreement = quality(model.word_probabilities.to_numpy(), model.proportions.to_numpy()[used])
    peers = [("tomotopy", tomotopy_lda), ("gensim", gensim_lda), ("scikit-learn", scikit_learn_lda)]
    for label, peer in peers:
        result, theirs = timed(peer, [documents[row] for row in used], counts, model.vocabulary.words, k)
        their_fit, their_agreement = quality(*result)
        speed = (reading + theirs) / ours
        yield Figure(
            "Fit topics",
            f"{len(texts) - held:,} {name} problems, {k} topics",
            ours,
            beside=f"{speed:.0f}x {label} LDA ({reading + theirs:.1f} s)",
            target="5x, with as good a fit",
            holds=speed >= 5 and fit <= 1.05 * their_fit and agreement >= their_agreement - 0.01,
        )


def warm_up():
    texts, skills = invented_bank(100, 5)
    catalogue_topics(survey_bank(texts))
    suggest_tags(texts, skills)


def seconds_for(feature, problems, k):
    texts, skills = invented_bank(problems)
    tags = [skill if row < 3_000 else None for row, skill in enumerate(skills)]
    work = {
        "Fit topics": lambda: fit_topics(texts, k),
        "Find topics, their number included": lambda: survey_bank(texts),
        "Suggest tags": lambda: suggest_tags(texts, tags),
    }
    warm_up()
    with threadpool_limits(1):
        return cpu_seconds(work[feature])


def growth(feature, k):
    size = "invented problems" + (f", {k} topics" if k else ", 3,000 tagged" * (feature == "Suggest tags"))
    small, megabytes = in_fresh_process(seconds_for, feature, 10_000, k)
    yield Figure(feature, f"10,000 {size}", small, megabytes)
    large, megabytes = in_fresh_process(seconds_for, feature, 100_000, k)
    beside, holds = (
        f"{large / small:.1f}x the time for 10x the input",
        large <= 12 * small and megabytes <= 1500,
    )
    yield Figure(feature, f"100,000 {size}", large, megabytes, beside, "12x, 1,500 MB", holds)


def run():
    warm_up()
    with threadpool_limits(1):
        for (name, texts, skills), k in zip(labelled_banks(), (25, 200), strict=False):
            yield from beside_peers(name, texts, skills, k)
    yield from growth("Fit topics", 200)
    yield from growth("Find topics, their number included", None)
    yield from growth("Suggest tags", None)
