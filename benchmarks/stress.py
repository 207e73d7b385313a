"""Servers on loopback under load, and killed. Visitors are WebSocket clients, timed until the page has run.

- Crowd: 20 sessions on the Skills page of 3,000 students each move a threshold every 1 to 5 seconds, while
  another fits the topics of 100,000 problems. Their 95th percentile, over the moves made while the fit ran, is
  set beside the median of a lone session moving alike.
- Memory: the server's resident size before any crowd, its peak after each of three crowds, and its size once
  they have left. It levels off if the third adds under 5% to the peak, and is released if it ends within 10%
  of where it began. Sessions expire after 5 seconds here, not 120, and housekeeping runs every 10, not 60, so
  that each crowd spans whole rounds of it.
- Kills: a visitor saves scenarios, and the server gets SIGKILL up to a millisecond after SQLite's journal
  appears. A copy of what it left must pass the check of every row and hold every save whose page had
  run; the next server recovers the original. Servers are forked with their imports done, to fit in 100.
- Worker: one is killed, the page must offer a retry, and the retry's worker must end with a killed server.
"""

import multiprocessing
import os
import random
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles

import psutil

from benchmarks import courses
from benchmarks.client import Client
from benchmarks.harness import Figure, peak_megabytes
from eduanalytics.course import Course
from eduanalytics.course.records import exams, scenarios
from eduanalytics.dashboard.runtime import command
from tests.driving import Server, command_after

SESSIONS, CROWD_SECONDS, KILLS = 20, 20, 100
# The server imports its text libraries once it is idle, which is no part of what sessions cost.
HOUSEKEEPING_SECONDS = 10
HASTY_SERVER = command_after(f"server.HOUSEKEEPING_SECONDS = {HOUSEKEEPING_SECONDS}")
SLIDERS = {"good": (65, 95), "weak": (20, 55), "pass_mark": (30, 90)}
_IMPORTED = [
    __name__,
    "eduanalytics.dashboard.runtime.frame",
    "eduanalytics.dashboard.pages.exam.scenarios",
    "streamlit.web.bootstrap",
    "streamlit.web.server.starlette.starlette_app",
    "uvicorn",
]


def until(condition, seconds, pause=0.05):
    """The first true value of `condition()`, or None if there is none in time."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if value := condition():
            return value
        time.sleep(pause)
    return None


def megabytes(process):
    return process.memory_info().rss / 2**20


def move_sliders(port, seed, seconds, counts=lambda: True, pauses=(1, 5)):
    """The times of one visitor's moves, of those during which `counts()` held."""
    rng, times = random.Random(seed), []
    time.sleep(rng.uniform(0, pauses[1]))
    with Client(port) as client:
        client.open("skills")
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            time.sleep(rng.uniform(*pauses))
            setting = rng.choice(list(SLIDERS))
            taken = client.slide(setting, rng.randint(*SLIDERS[setting]))
            times += [taken] * bool(counts())
    return times


def crowd(port, number, counts=lambda: True):
    with ThreadPoolExecutor(SESSIONS) as pool:
        seeds = range(number * SESSIONS, (number + 1) * SESSIONS)
        visitors = pool.map(lambda seed: move_sliders(port, seed, CROWD_SECONDS, counts), seeds)
        return [taken for times in visitors for taken in times]


def crowd_beside_fit(server, process):
    lone = median(move_sliders(server.port, -1, 8, pauses=(0.2, 0.3)))
    with Client(server.port) as fitter:
        fitter.open("topics")
        until(process.children, 30)
        before, times = megabytes(process), crowd(server.port, 0, process.children)
    slow = quantiles(times, n=20)[-1]
    size, beside = f"{len(times)} moves", f"{slow / lone:.1f}x a lone session ({1000 * lone:.0f} ms)"
    feature = f"95th percentile of {SESSIONS} sessions beside a fit"
    return before, Figure(feature, size, slow, None, beside, "3x", slow <= 3 * lone)


def killed_worker(server, process):
    with Client(server.port) as client:
        client.open("topics")
        until(process.children, 30)[0].kill()
        start = time.perf_counter()
        offered = until(lambda: client.open("topics") and "Try again" in client.widgets, 10)
        taken, left = time.perf_counter() - start, process.children(recursive=True)
        client.wait(client.send("Try again"))
        retried = until(process.children, 30)
        time.sleep(1)
        server.kill()
    left += [worker for worker in retried if not until(lambda worker=worker: _has_ended(worker), 20)]
    beside, holds = f"{len(left)} processes left", bool(offered and not left)
    return Figure("A killed worker, until a retry is offered", "", taken, None, beside, "none left", holds)


def _has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def serve(home, port):
    os.environ["EDUANALYTICS_HOME"] = str(home)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.argv[1:] = ["--server.port", str(port), "--server.headless", "true"]
    command.main()


def save_until_killed(process, port, journal, names, rng):
    """Save under each name, and kill the server during the last. Returns the names that were confirmed."""
    with Client(port) as client:
        client.open("exam", "view=Scenarios")
        for name in names:
            client.fill("Save the sliders as a scenario", string_value=name)
            asked = client.send("Save scenario")
            if name != names[-1]:
                client.wait(asked)
        until(journal.exists, 1, pause=0)
        time.sleep(rng.choice((0, rng.uniform(0, 0.001))))
        process.kill()
        process.join()
    return names[:-1]


def saved_scenarios(file, scratch):
    shutil.rmtree(scratch, ignore_errors=True)
    left_behind = Course.open(shutil.copytree(file.parent, scratch) / file.name)
    course = Course.from_bytes(left_behind.to_bytes())
    left_behind.close()
    return set(scenarios.scenarios_of(course, *exams.exam_names(course)))


def killed_servers(folder, kills=KILLS):
    home, rng, start = folder / "kills", random.Random(0), time.perf_counter()
    file = home / f"{courses.shelve(courses.course_with_marks(300, exam_names=['Final']), home)}.course"
    journal, confirmed, lost, halfway = Path(f"{file}-journal"), set(), set(), 0
    forking = multiprocessing.get_context("forkserver")
    forking.set_forkserver_preload(_IMPORTED)
    for kill in range(kills):
        server = Server(home)
        process = forking.Process(target=serve, args=(home, server.port), daemon=True)
        process.start()
        until(server.is_listening, 60, pause=0.01)
        names = [f"Scenario {kill}.{number}" for number in range(rng.randint(2, 3))]
        confirmed.update(save_until_killed(process, server.port, journal, names, rng))
        halfway += journal.exists()
        lost |= confirmed - saved_scenarios(file, folder / "copy")
    beside = f"{halfway} left a journal; {len(lost)} of {len(confirmed)} confirmed saves lost"
    taken, holds = time.perf_counter() - start, halfway > 0 and not lost
    return Figure("The server killed while saving", f"{kills} kills", taken, None, beside, "none lost", holds)


def run():
    with tempfile.TemporaryDirectory() as name:
        folder, course = Path(name), courses.course_with_marks(3_000)
        courses.add_bank(course, 100_000)
        for home in ("crowd", "worker"):
            courses.shelve(course, folder / home)

        with Server(folder / "crowd", "--server.disconnectedSessionTTL", "5", command=HASTY_SERVER) as server:
            process = psutil.Process(server.process.pid)
            before, figure = crowd_beside_fit(server, process)
            yield figure
            sizes = [peak_megabytes(process.pid)]
            for number in (1, 2):
                crowd(server.port, number)
                sizes.append(peak_megabytes(process.pid))
            left = time.monotonic()
            yield killed_servers(folder)
            time.sleep(max(0, left + HOUSEKEEPING_SECONDS + 10 - time.monotonic()))
            after, waited = megabytes(process), time.monotonic() - left
        beside = (
            f"{before:.0f} MB before, peaks of {', '.join(f'{size:.0f}' for size in sizes)}, then {after:.0f}"
        )
        holds = sizes[2] <= 1.05 * sizes[1] and after <= 1.1 * before
        yield Figure(
            "Memory, this long after", "3 crowds", waited, max(sizes), beside, "level, released", holds
        )

        with Server(folder / "worker") as server:
            yield killed_worker(server, psutil.Process(server.process.pid))
