"""Marks at the limits, through the dashboard, on a server that is capped at 4 GB.

A WebSocket client opens every view of the pages about marks, then tries three pass marks on each page, each of
which counts every mark again. The time is the slowest of those runs, and the memory is the server's peak.
"""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks import courses
from benchmarks.client import Client
from benchmarks.harness import MOST_MEGABYTES, Figure, cap_memory, peak_megabytes
from eduanalytics import limits
from eduanalytics.dashboard.pages.students.choice import VIEWS
from eduanalytics.skills import build_lattice
from tests.driving import Server
from tests.skills.simulated_classes import random_design

# Questions, skills and the density of tags: for the most students and marks, and for the most skill sets.
DESIGNS = ((200, 14, 0.25), (2_000, 24, 0.247))
PAGES = {
    "": [""],
    "skills": ["Questions", "Students", "Method"],
    "students": VIEWS,
    "exam": ["Questions", "What it cannot tell", "Scenarios"],
    "handouts": [""],
}


def use_every_page(client):
    """The seconds of each run, with what it was."""
    pass_marks = iter(range(51, 100))
    for page, views in PAGES.items():
        # The first view has the thresholds, so it comes last.
        for view in reversed(views):
            yield client.open(page, f"view={view}"), f"/{page} {view}"
        for _ in range(3):
            yield client.slide("pass_mark", next(pass_marks)), f"a pass mark on /{page}"


def run():
    for design in (random_design(np.random.default_rng(0), *shape) for shape in DESIGNS):
        skill_sets = len(build_lattice(design).parameters)
        students = min(limits.STUDENTS, limits.MARKS // len(design), limits.RATINGS // skill_sets)
        with tempfile.TemporaryDirectory() as home:
            courses.shelve(courses.course_with_marks(students, design, ["Final"]), Path(home))
            with Server(home) as server, Client(server.port) as client:
                cap_memory(server.process.pid)
                seconds, slowest = max(use_every_page(client))
                peak = peak_megabytes(server.process.pid)
        size = f"{students:,} students, {len(design):,} questions, {skill_sets:,} skill sets"
        yield Figure(f"Slowest: {slowest}", size, seconds, peak, "", "4 GB", peak <= MOST_MEGABYTES)
