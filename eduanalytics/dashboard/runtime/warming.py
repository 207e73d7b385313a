"""Getting the text pages ready while nobody is clicking, so that neither a launch nor a first visit waits."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module

from streamlit.runtime.scriptrunner import add_script_run_ctx

from eduanalytics.dashboard.runtime import session

_IDLE_SECONDS = 2
# In small steps, since a click waits for the step that is under way.
_MODULES = (
    "eduanalytics.dashboard.pages.skills.lattice",
    "eduanalytics.dashboard.pages.upload.files",
    "eduanalytics.dashboard.pages.answers.grading",
    "eduanalytics.dashboard.pages.summaries.sources",
    "eduanalytics.dashboard.pages.study.pack",
    "eduanalytics.dashboard.pages.topics.overview",
    "scipy.linalg",
    "scipy.optimize",
    "scipy.stats",
    "sklearn",
    "nltk",
)


class Warming:
    """Runs its steps once, after the first page, and never while a page runs.

    Two threads that import one package from different ends can deadlock, so they take turns.
    """

    def __init__(self) -> None:
        self._steps: list[Callable[[], object]] = []
        self._turn = threading.Lock()
        self._running, self._last_run = 0, 0.0

    def plan(self, steps: list[Callable[[], object]]) -> None:
        self._steps = steps

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Run a page inside this."""
        with self._turn:
            self._running += 1
        try:
            yield
        finally:
            with self._turn:
                self._running, self._last_run = self._running - 1, time.monotonic()
                steps, self._steps = self._steps, []
            if steps:
                add_script_run_ctx(threading.Thread(target=self._work, args=(steps,), daemon=True)).start()

    def _work(self, steps: list[Callable[[], object]]) -> None:
        while steps:
            # Also lets a waiting page take its turn.
            time.sleep(0.05)
            with self._turn:
                if not self._running and time.monotonic() - self._last_run > _IDLE_SECONDS:
                    steps.pop(0)()


WARMING = Warming()


def plan_warming() -> None:
    WARMING.plan([*(partial(import_module, name) for name in _MODULES), _find_sample_topics])


def _find_sample_topics() -> None:
    """A newcomer's first look at Topics would otherwise wait for a worker to start."""
    from eduanalytics.dashboard.pages.topics import state

    if session.course().read_only and (shown := state.load()):
        state.start_missing(shown, wants_tags=False)
