"""A book is made ready for study packs on a real server: its progress, the other pages meanwhile, and a restart.

The book is invented words, which the sentence model cuts into more pieces than real ones, so it is slower here.
"""

import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import psutil

from benchmarks import courses
from benchmarks.client import Client
from benchmarks.harness import Figure, peak_megabytes
from benchmarks.stress import move_sliders
from eduanalytics.text.sentence_model import has_model
from tests.driving import Server

WORDS = 200_000
MOST_SECONDS = 900


def slider_times(port, seconds, counts=lambda: True):
    return move_sliders(port, 0, seconds, counts, pauses=(0.2, 0.3))


def run():
    assert has_model(), "Run `eduanalytics download-model` first."
    course, size = courses.course_with_marks(300), f"{WORDS:,} words"
    courses.add_readings(course, WORDS)
    with tempfile.TemporaryDirectory() as folder:
        courses.shelve(course, Path(folder))
        with Server(folder) as server:
            process, lone = psutil.Process(server.process.pid), median(slider_times(server.port, 5))
            shown, meanwhile, start = set(), [], time.perf_counter()
            with Client(server.port) as client:
                client.open("study")
                while "Approve all" not in client.widgets and time.perf_counter() - start < MOST_SECONDS:
                    shown.add(client.progress)
                    meanwhile += slider_times(server.port, 2, process.children)
                    client.open("study")
                seconds, is_ready = time.perf_counter() - start, "Approve all" in client.widgets
            beside, holds = f"{len(shown)} steps of progress seen", is_ready and len(shown - {None}) > 2
            yield Figure(
                "A book ready for packs",
                size,
                seconds,
                peak_megabytes(process.pid),
                beside,
                "progress",
                holds,
            )
            slow = quantiles(meanwhile, n=20)[-1]
            beside = f"{slow / lone:.1f}x an idle server ({1000 * lone:.0f} ms)"
            feature, moves = "95th percentile of a slider meanwhile", f"{len(meanwhile)} moves"
            yield Figure(feature, moves, slow, None, beside, "3x", slow <= 3 * lone)

            server.restart()
            with Client(server.port) as client:
                seconds = client.open("study")
                is_kept = (
                    "Approve all" in client.widgets and not psutil.Process(server.process.pid).children()
                )
            yield Figure("Its first pack after a restart", size, seconds, None, "", "not read again", is_kept)
