"""Every guest's place taken, and each guest at their limits at once, on a server that is capped at 4 GB.

Each first saves a small exam, which must still be there at the end. The kernel caps each process. The memory
is the peak of the server and its workers together, sampled ten times a second, and must be under the cap too.
"""

import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial

import numpy as np
import psutil

from benchmarks import courses
from benchmarks.client import Client
from benchmarks.files import marks_file
from benchmarks.harness import MOST_MEGABYTES, Figure, cap_memory
from benchmarks.largest import DESIGNS, PAGES
from benchmarks.stress import until
from eduanalytics import limits
from eduanalytics.course import Course
from tests.driving import Server
from tests.skills.simulated_classes import random_design

STUDENTS, PROBLEMS = limits.STUDENTS // 10, limits.PROBLEMS // 10
FITTERS = 4


def exam(name, students, design):
    header, rows = marks_file(students, len(design)).split(b"\n", 1)
    maxima = b"Max" + b",5" * len(design)
    skills = (
        design.set_axis([f"Q{n + 1}" for n in range(len(design))]).astype(int).to_csv(index_label="Question")
    )
    return {f"{name}.csv": b"\n".join([header, maxima, rows]), "skills.csv": skills.encode()}


def watch(server, sizes):
    with suppress(psutil.NoSuchProcess):
        while True:
            size = server.memory_info().rss
            for worker in server.children():
                with suppress(psutil.NoSuchProcess):
                    size += worker.memory_info().rss
            sizes.append(size / 2**20)
            time.sleep(0.1)


def add(files):
    return lambda guest: guest.drop(files) and guest.alerts


def fit(guest, bank):
    guest.drop({"bank.course": bank})
    guest.wait(guest.send("Open this course"))
    guest.open("topics")
    return guest.alerts


def await_fit(guest):
    until(lambda: guest.open("topics") and guest.progress is None, 600, pause=1)
    return guest.alerts


def retry_fit(fitters):
    guest = next(guest for guest in fitters if "Try again" in guest.widgets)
    guest.wait(guest.send("Try again"))
    # The other guests have filled the room for courses, so its result may yet be refused.
    if told := [alert for alert in await_fit(guest) if "for courses" not in alert]:
        raise RuntimeError(f"A job that had the memory to itself ended with {told}")


def open_tabs(guest):
    """Each has a pass mark of its own, and so holds ratings of its own."""
    with ExitStack() as tabs:
        for pass_mark in range(51, 61):
            tab = tabs.enter_context(guest.new_tab())
            tab.open("skills")
            with suppress(RuntimeError, KeyError):  # A page that is refused has no handle to move.
                tab.slide("pass_mark", pass_mark)
            if any("busy" in alert for alert in tab.alerts):
                return tab.alerts
    return []


def fill_tabs(guest):
    while guest.drop({"photo.png": b"\x89PNG\r\n\x1a\n" + bytes(limits.RESERVED_BYTES // 2)}):
        pass
    guest.open("upload")
    return guest.alerts


def tour(guest):
    return [alert for page in PAGES for alert in guest.open(page) and guest.alerts]


def find_first_exam(guest):
    guest.exams = []
    guest.open("upload")
    if "Quiz" not in guest.exams:
        raise RuntimeError("A guest's exam was lost.")


def stages(guests, late):
    """What is done and its size, by whom, and the refusal that some of them must meet."""
    design, bank = random_design(np.random.default_rng(0), *DESIGNS[0]), Course.new("Bank")
    courses.add_bank(bank, PROBLEMS)
    fitters, others = guests[:FITTERS], guests[FITTERS:]
    yield "All add a small exam", f"{len(guests)} guests", add(exam("Quiz", 30, design[:10])), guests, ""
    yield "One guest too many", f"{len(guests) + 1} guests", tour, [late], f"takes {limits.GUESTS} guests"
    act, refusal = add(exam("More", STUDENTS + 1, design[:10])), f"{STUDENTS:,} students"
    yield "One student too many", f"{STUDENTS + 1:,} students", act, others[:1], refusal
    act = partial(fit, bank=bank.to_bytes())
    yield "Some start to fit topics", f"{FITTERS} banks of {PROBLEMS:,}", act, fitters, ""
    act, refusal = add(exam("Final", STUDENTS, design)), f"{limits.SHARED_COURSE_BYTES >> 20} MB for courses"
    yield "The rest add an exam", f"{STUDENTS * len(design):,} marks each", act, others, refusal
    refusal = f"{limits.SHARED_UPLOAD_BYTES >> 20} MB for files"
    yield "All fill their tabs with files", "", fill_tabs, guests, refusal
    yield "All open every page about marks", "", tour, guests, ""
    yield "The fits end", "", await_fit, fitters, f"{limits.SHARED_JOB_BYTES >> 20:,} MB of memory"
    yield "One tries again, alone", f"{PROBLEMS:,} problems", retry_fit, [fitters], ""
    yield "The rest still have their first exam", "", find_first_exam, others, ""
    yield "They open more tabs", "10 each", open_tabs, others, f"{limits.SERVER_BYTES >> 20:,} MB of memory"


def run():
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        server, sizes = stack.enter_context(Server(home, environment={"EDUANALYTICS_GUESTS": "1"})), []
        cap_memory(server.process.pid)
        threading.Thread(target=watch, args=(psutil.Process(server.process.pid), sizes), daemon=True).start()
        late, *guests = (
            stack.enter_context(Client(server.port, guest=True)) for _ in range(limits.GUESTS + 1)
        )
        pool = stack.enter_context(ThreadPoolExecutor(len(guests)))
        for feature, size, act, who, refusal in stages(guests, late):
            sizes[:-1], start = [], time.perf_counter()
            told = [" ".join(alerts or ()).replace("\\", "") for alerts in pool.map(act, who)]
            seconds, peak = time.perf_counter() - start, max(sizes)
            refused = sum(bool(refusal) and refusal in said for said in told)
            holds = peak <= MOST_MEGABYTES and bool(refused) == bool(refusal)
            target = "4 GB" + ", refused by name" * bool(refusal)
            yield Figure(feature, size, seconds, peak, f"{refused} of {len(who)} refused", target, holds)
