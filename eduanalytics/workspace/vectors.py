"""The meaning of a course's paragraphs and problems. Each is read once, by a job, and kept with the course."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from eduanalytics.course import Course, SaveError
from eduanalytics.course.records.bank import BANK
from eduanalytics.course.records.meaning import VECTORS, Vectors, digests_of
from eduanalytics.course.records.readings import READINGS
from eduanalytics.errors import InputError
from eduanalytics.summaries.documents import Document, distinct
from eduanalytics.text.meaning import Basis, Embedding, basis_for, words_alone
from eduanalytics.text.progress import Progress, unwatched
from eduanalytics.text.sentence_model import DIMENSIONS, has_model
from eduanalytics.topics import Bank
from eduanalytics.topics.tagging.tags import MOST_READ_FOR_MEANING
from eduanalytics.workspace import Workspace, jobs

Part = Literal["readings", "bank"]

# So few characters are read sooner than a worker process starts.
_QUICK_CHARACTERS, _QUICK_SECONDS = 20_000, 5
_POLL_SECONDS = 0.2
_NONE_KEPT = Vectors(np.zeros(0, "<u8"), np.zeros((0, DIMENSIONS), np.float16))


@dataclass(frozen=True, eq=False)
class _Texts:
    texts: tuple[str, ...]
    digests: np.ndarray
    basis: Basis


def ready(workspace: Workspace, part: Part) -> Embedding | None:
    """A row for each of `Layout.paragraphs`, or of the bank. It is the same under the mask.

    None while `job` reads them. That is started here, unless it has failed or was cancelled.
    """
    running, found = job(workspace, part), known(workspace, part)
    if found or (running and running.state != "done"):
        return found
    start(workspace, part)
    return known(workspace, part)


def known(workspace: Workspace, part: Part) -> Embedding | None:
    """As `ready`, but it starts nothing."""
    return workspace.cached(_embedding, _texts(workspace, part), _kept(workspace, part), keep=3)


def keep(course: Course, part: Part, texts: Sequence[str], embedding: Embedding) -> None:
    """Save a part's vectors that other work has made."""
    digests, first = np.unique(digests_of(texts), return_index=True)
    _save(course, part, _NONE_KEPT, digests, np.ones(len(digests), bool), embedding[first])


def awaited(workspace: Workspace, part: Part, progress: Progress = unwatched) -> Embedding:
    """As `ready`, however long it takes. Raises InputError if the job fails."""
    while not (found := ready(workspace, part)):
        running = start(workspace, part)
        while not running.wait(_POLL_SECONDS):
            progress(running.done, running.stage)
        if running.state != "done":
            raise InputError(running.problem or "Reading for meaning was cancelled.")
    return found


def job(workspace: Workspace, part: Part) -> jobs.Job | None:
    return workspace.job(f"meaning of the {part}")


def start(workspace: Workspace, part: Part) -> jobs.Job:
    """Read the texts that have no vector yet. A few are waited for."""
    if (running := job(workspace, part)) and running.state == "running":
        return running
    wanted, kept = _texts(workspace, part), _kept(workspace, part)
    digests, first = np.unique(wanted.digests, return_index=True)
    is_new = ~np.isin(digests, kept.digests)
    texts = [wanted.texts[row] for row in first[is_new]]
    is_quick = sum(map(len, texts)) <= _QUICK_CHARACTERS
    save = partial(_save, workspace.course, part, kept, digests, is_new)
    task = jobs.Task(words_alone(0, "meaning").embed, (texts,), save, workspace.visitor, is_quick)
    started = jobs.start(workspace.course, f"meaning of the {part}", task)
    started.wait(_QUICK_SECONDS * is_quick)
    return started


def _save(
    course: Course, part: Part, kept: Vectors, digests: np.ndarray, is_new: np.ndarray, new: Embedding
) -> Vectors | None:
    """Those of texts that are gone are dropped. A course that is full or read-only leaves them with the job."""
    vectors = np.empty((len(digests), DIMENSIONS), np.float16)
    vectors[is_new] = new.vectors
    vectors[~is_new] = kept.vectors[np.searchsorted(kept.digests, digests[~is_new])]
    try:
        with course.transaction(None):
            course.put(VECTORS, Vectors(digests, vectors), key=part)
    except SaveError:
        return Vectors(digests, vectors)
    return None


def _kept(workspace: Workspace, part: Part) -> Vectors:
    latest = job(workspace, part)
    return (latest and latest.result) or workspace.course.get(VECTORS, key=part) or _NONE_KEPT


def _texts(workspace: Workspace, part: Part) -> _Texts:
    if part == "bank":
        return workspace.cached(_problems, workspace.course.get(BANK), has_model(), keep=1)
    return workspace.cached(_paragraphs, workspace.course.items(READINGS), has_model(), keep=1)


def _paragraphs(readings: Mapping[str, Document], _has_model: bool) -> _Texts:
    texts = tuple(p.text for document in distinct(readings.values()) for p in document.paragraphs)
    return _Texts(texts, digests_of(texts), basis_for(texts))


def _problems(bank: Bank | None, _has_model: bool) -> _Texts:
    texts = bank.texts if bank else ()
    if len(texts) > MOST_READ_FOR_MEANING:
        return _Texts(texts, _NONE_KEPT.digests, "too many")
    return _Texts(texts, digests_of(texts), basis_for(texts))


def _embedding(wanted: _Texts, kept: Vectors) -> Embedding | None:
    if wanted.basis != "meaning":
        return words_alone(len(wanted.texts), wanted.basis)
    if not np.isin(wanted.digests, kept.digests).all():
        return None
    rows = np.searchsorted(kept.digests, wanted.digests)
    return Embedding(kept.vectors[rows].astype(np.float32), "meaning")
