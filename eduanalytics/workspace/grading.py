"""What grading needs beside a question's view: its learner, and what other graders have before them."""

import threading
import time
from collections.abc import Collection, Hashable
from dataclasses import replace
from weakref import WeakKeyDictionary

from eduanalytics.answers import PointsLearner, Worklist
from eduanalytics.answers.grading.comments import digest_of
from eduanalytics.course import Course
from eduanalytics.text.sentence_model import has_model
from eduanalytics.workspace import Workspace
from eduanalytics.workspace.answers import AnswersView
from eduanalytics.workspace.jobs import Job

# A class that has written more is learnt in the background, while grading goes on without suggestions.
_CHARACTERS_WAITED_FOR = 150_000
_CLAIM_SECONDS = 600

_claims: WeakKeyDictionary[Course, dict[Hashable, tuple[str, Collection[str], float]]] = WeakKeyDictionary()
_claims_lock = threading.Lock()


def learning(workspace: Workspace, view: AnswersView, *, again: bool = False) -> tuple[Worklist, Job | None]:
    """A question's worklist with its learner or, until that is ready, without it and with the job that makes it."""
    question = view.question
    texts, size, digest = workspace.cached(_texts, question.answers)
    settings = question.possible or 1.0, question.model_answer
    if size <= _CHARACTERS_WAITED_FOR:
        learner = workspace.cached(
            PointsLearner, texts, *settings, depends_on=(digest, *settings, has_model())
        )
    else:
        name = f"learning {digest_of(repr((digest, settings, has_model())))}"
        if again or not (job := workspace.job(name)):
            job = workspace.start_job(name, PointsLearner, texts, *settings)
        if job.state != "done":
            return view.worklist, job
        learner = job.result
    return workspace.cached(_with_learner, view.worklist, learner, keep=2), None


def claim(workspace: Workspace, tab: Hashable, question_id: str, students: Collection[str]) -> None:
    """Note whose answers a tab has on screen, in place of any it had."""
    with _claims_lock:
        _claims.setdefault(workspace.course, {})[tab] = question_id, students, time.monotonic()


def claimed(workspace: Workspace, tab: Hashable, question_id: str) -> list[str]:
    """The students whose answers other tabs have lately been shown."""
    with _claims_lock:
        claims, earliest = _claims.setdefault(workspace.course, {}), time.monotonic() - _CLAIM_SECONDS
        for stale in [other for other, (_, _, made) in claims.items() if made < earliest]:
            del claims[stale]
        return [
            student
            for other, (question, students, _) in claims.items()
            if other != tab and question == question_id
            for student in students
        ]


def _texts(answers: dict[str, str]) -> tuple[list[str], int, str]:
    texts = list(answers.values())
    return texts, sum(map(len, texts)), digest_of("\0".join(texts))


def _with_learner(worklist: Worklist, learner: PointsLearner) -> Worklist:
    return replace(worklist, learner=learner)
