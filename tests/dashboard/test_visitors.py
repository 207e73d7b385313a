import sys
import threading
import time
from contextlib import ExitStack
from io import BytesIO
from types import SimpleNamespace

import numpy as np
import pytest
import streamlit as st

from eduanalytics import limits
from eduanalytics.course import Course, SaveError
from eduanalytics.course.storage.store import Record
from eduanalytics.dashboard.runtime import uploads, visitors
from eduanalytics.errors import InputError
from eduanalytics.readers import read_marks, read_skills
from eduanalytics.skills import Sitting, assess, build_lattice, pool_exams
from eduanalytics.workspace import Workspace, memory

DIRECT = {"Host": "localhost:8501", "Origin": "http://localhost:8501"}
LOCAL_SETTINGS = {
    "server.address": "127.0.0.1",
    "server.allowedHosts": ["localhost"],
    "server.enableCORS": True,
    "server.corsAllowedOrigins": [],
    "browser.serverAddress": "localhost",
}


@pytest.mark.parametrize(
    ("headers", "address", "local"),
    [
        ({}, None, True),
        ({}, "192.0.2.1", False),
        ({"X-Forwarded-For": "192.0.2.1"}, None, False),
        ({"Forwarded": "for=192.0.2.1"}, None, False),
        ({"Host": "demo.example.org", "Origin": "https://demo.example.org"}, None, False),
        ({"Origin": "https://demo.example.org"}, None, False),
        ({"Origin": "http://localhost:3000"}, None, False),
    ],
)
def test_only_a_direct_visit_is_local(headers, address, local):
    assert visitors.visit_is_local(DIRECT | headers, address) is local


@pytest.mark.parametrize(
    ("settings", "local"),
    [
        ({}, True),
        ({"server.address": "0.0.0.0"}, False),
        ({"server.address": None}, False),
        ({"server.allowedHosts": []}, False),
        ({"server.allowedHosts": ["localhost", "demo.example.org"]}, False),
        ({"server.enableCORS": False}, False),
        ({"server.corsAllowedOrigins": ["https://demo.example.org"]}, False),
        ({"browser.serverAddress": "demo.example.org"}, False),
    ],
)
def test_any_setting_that_lets_others_in_makes_everyone_a_guest(monkeypatch, settings, local):
    monkeypatch.setattr(st, "get_option", (LOCAL_SETTINGS | settings).__getitem__)
    assert visitors.server_is_local() is local


def test_a_guest_keeps_their_shelf_until_idle(monkeypatch):
    shelf = visitors.guest_shelf("a")
    visitors.forget_idle_guests()
    assert visitors.guest_shelf("a") is shelf is not visitors.guest_shelf("b")
    later = time.time() + visitors.GUEST_HOURS * 3600 + 1
    monkeypatch.setattr(time, "time", lambda: later)
    visitors.forget_idle_guests()
    assert visitors.guest_shelf("a") is not shelf


@pytest.fixture
def arrive(monkeypatch):
    """Open a guest's tab on a course of their own, on a server that has no other guest."""
    monkeypatch.setattr(visitors, "_guests", {})
    monkeypatch.setattr(visitors, "connected", {})

    def open_tab(token):
        shelf = visitors.guest_shelf(token)
        visitors.connected[f"tab of {token}"] = token
        return Workspace(shelf.open(shelf.add(Course.new(token))), visitor=token)

    return open_tab


def test_a_full_server_turns_a_newcomer_away_and_drops_nobodys_work(arrive, monkeypatch):
    monkeypatch.setattr(limits, "GUESTS", 2)
    arrive("worked")
    visitors.guest_shelf("only looked")
    with pytest.raises(InputError, match="takes 2 guests"):
        arrive("third")
    visitors.connected.clear()
    visitors.keep_guests_in_bounds()
    arrive("third")
    with pytest.raises(InputError, match="takes 2 guests"):
        arrive("fourth")
    assert visitors.guest_shelf("worked").ids()


def endless(progress):
    while True:
        progress(0, "Working")
        time.sleep(0.01)


def test_jobs_hold_up_nobody_and_outlast_a_reload_but_not_their_guest(arrive):
    running = {token: arrive(token).start_job("fit", endless, in_process=True) for token in "ab"}
    quick = arrive("c").start_job("fit", lambda progress: 7, in_process=True)
    assert quick.wait(60) and quick.result == 7
    visitors.connected.clear()
    visitors.keep_guests_in_bounds()
    visitors.connected["reloaded"] = "a"
    visitors.keep_guests_in_bounds()
    assert running["b"].wait(60) and [job.state for job in running.values()] == ["running", "cancelled"]
    running["a"].cancel()


def test_a_guests_oldest_results_go_first_and_all_go_with_them(arrive, monkeypatch):
    monkeypatch.setattr(limits, "GUEST_RESULT_BYTES", 20_000_000)
    workspace, sizes = arrive("a"), [10**6 + n for n in range(3)]
    first = [workspace.cached(np.zeros, size) for size in sizes]
    visitors.keep_guests_in_bounds()
    kept = [workspace.cached(np.zeros, size) is old for size, old in zip(sizes, first, strict=True)]
    assert kept == [False, True, True]
    visitors.connected.clear()
    for _ in range(2):
        visitors.keep_guests_in_bounds()
    assert workspace.cached(np.zeros, sizes[-1]) is not first[-1]


def test_guests_share_room_for_courses_but_each_keeps_a_little(arrive, monkeypatch):
    monkeypatch.setattr(limits, "SHARED_COURSE_BYTES", 2**20)
    monkeypatch.setattr(limits, "RESERVED_BYTES", 400_000)
    first, second, note = arrive("a").course, arrive("b").course, Record[str]("test.long-note", str)
    first.put(note, "x" * 900_000)
    with pytest.raises(SaveError, match="guests share 1 MB"):
        second.put(note, "x" * 500_000)
    second.put(note, "x" * 300_000)
    assert len(first.get(note)) == 900_000


def test_guests_share_room_for_results_even_of_unsaved_courses(arrive, monkeypatch):
    monkeypatch.setattr(limits, "SHARED_RESULT_BYTES", 12_000_000)
    workspaces = [Workspace(Course.new("Unsaved"), visitor=arrive(token).visitor) for token in "ab"]
    first = [workspace.cached(np.zeros, 10**6) for workspace in workspaces]
    visitors.keep_guests_in_bounds()
    assert [one.cached(np.zeros, 10**6) is old for one, old in zip(workspaces, first, strict=True)] == [
        False,
        True,
    ]


def test_guests_share_room_for_files_and_a_closed_tabs_count_for_a_while(arrive, monkeypatch):
    is_open = {"open": True, "closed": False}.get
    monkeypatch.setattr(uploads.runtime, "get_instance", lambda: SimpleNamespace(is_active_session=is_open))
    monkeypatch.setattr(uploads, "_closed", [])
    first, second = (visitors.known_guest(arrive(token).visitor) for token in "ab")
    first.uploads |= {("open", "a"): 90 * 2**20, ("closed", "b"): 109 * 2**20}
    assert uploads.room_of(first) == 2**20 and uploads.room_of(second) == limits.RESERVED_BYTES
    later = time.monotonic() + 3600
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert uploads.room_of(first) == 10 * 2**20 and uploads.room_of(second) == limits.GUEST_FILE_BYTES


@pytest.mark.parametrize(
    ("spare", "at_work", "waits"),
    [
        (0, "bc", False),
        (0, "bcd", True),
        (1, "bcd", False),
        (0, "a", True),
        (2, "a", False),
        (2, "bb", False),
    ],
)
def test_a_guest_waits_for_a_turn_only_while_memory_is_short(monkeypatch, spare, at_work, waits):
    monkeypatch.setattr(memory, "resident_bytes", lambda: limits.SERVER_BYTES - spare * limits.TURN_BYTES)
    has_run = threading.Event()

    def run():
        with visitors.turn("a"):
            has_run.set()

    with ExitStack() as others:
        for token in at_work:
            others.enter_context(visitors.turn(token))
        threading.Thread(target=run).start()
        assert has_run.wait(0.2 if waits else 60) is not waits
    assert has_run.wait(60)


def test_guests_have_a_tenth_of_the_limits_or_what_the_demo_needs_and_are_told_so(monkeypatch):
    for name, value in vars(limits).copy().items():
        monkeypatch.setattr(limits, name, value)
    marks = "ID,Q1\n" + "".join(f"S{number},{number % 2}\n" for number in range(10_001))
    limits.lower_for_guests(marks=3_000_000, ratings=100)
    assert (limits.MARKS, limits.RATINGS) == (3_000_000, 10_000_000)
    with pytest.raises(InputError, match=r"10,000 students.* more on your own computer"):
        read_marks(BytesIO(marks.encode()))


def test_guests_are_told_of_a_lower_limit_only_where_theirs_is_lower(monkeypatch):
    for name, value in (vars(limits) | {"MARKS": 50, "RATINGS": 30}).items():
        monkeypatch.setattr(limits, name, value)
    limits.lower_for_guests()
    marks = read_marks(BytesIO(b"ID,Q1,Q2\nS1,1,0\nS2,0,1\n"))
    skills = read_skills(BytesIO(b"Question,Skills\nQ1,Plates\nQ2,Rocks\n"))
    with pytest.raises(InputError, match=r"3 ratings.* more on your own computer"):
        assess(marks, build_lattice(skills))
    with pytest.raises(InputError, match=r"5 marks.* more on your own computer"):
        pool_exams([Sitting(name, marks, skills) for name in ("Midterm", "Final")])
    monkeypatch.setattr(limits, "CONCEPTS", 3)
    with pytest.raises(InputError, match=r"3 skill sets.*erge skills\.$"):
        build_lattice(skills)


def hoard(size, progress):
    held = bytearray(size)
    progress(0.5, "Holding")
    time.sleep(300)
    return len(held)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a process's memory")
def test_the_largest_job_gives_way_when_guests_jobs_pass_their_total(arrive, monkeypatch):
    monkeypatch.setattr(limits, "SHARED_JOB_BYTES", 700 * 2**20)
    large, small = (arrive(token).start_job("fit", hoard, mb << 20) for token, mb in (("a", 450), ("b", 150)))
    assert large.wait(120) and "700 MB of memory" in large.problem
    assert not small.wait(0.5)
    small.cancel()


def greedy(progress):
    return len(bytearray(2 * limits.SHARED_JOB_BYTES))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_guests_job_is_refused_more_memory_than_the_limit(arrive):
    job = arrive("a").start_job("fit", greedy)
    assert job.wait(120) and "1,400 MB of memory" in job.problem
