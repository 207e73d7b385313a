import gc
import os
import subprocess
import sys
import time
import weakref

import psutil
import pytest

from eduanalytics import InputError
from eduanalytics.course import Course
from eduanalytics.workspace import Workspace, jobs


class Owner:
    """Stands in for a course."""


def double(number, progress):
    print("Stray output must not disturb the reports.")
    progress(0.5, "Doubling")
    return 2 * number, os.getpriority(os.PRIO_PROCESS, 0)


def linger(progress):
    progress(0.25, str(os.getpid()))
    time.sleep(120)


def refuse(progress):
    raise InputError("Too few.", "Add more.")


def crash(progress):
    raise KeyError("private detail")


def start(course, name, work, *arguments, save, visitor=""):
    return jobs.start(course, name, jobs.Task(work, arguments, save, visitor))


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def worker_of(job):
    until(lambda: job.stage.isdigit())
    return psutil.Process(int(job.stage))


def test_the_result_is_saved_by_a_worker_of_low_priority():
    saved = []
    job = start(Owner(), "sum", double, 21, save=saved.append)
    assert job.wait(60)
    assert (job.state, saved) == ("done", [(42, min(19, os.getpriority(os.PRIO_PROCESS, 0) + 5))])


def test_a_job_is_found_only_through_its_course_and_cancels():
    course, saved = Owner(), []
    job = start(course, "fit", linger, save=saved.append)
    worker = worker_of(job)
    assert start(course, "fit", linger, save=saved.append) is jobs.find(course, "fit") is job
    assert jobs.find(Owner(), "fit") is None
    job.cancel()
    assert job.wait(10)
    assert (job.state, job.done, saved, worker.is_running()) == ("cancelled", 0.25, [], False)


def test_a_course_is_held_only_while_its_job_runs():
    course = Owner()
    job, held = start(course, "fit", linger, save=print), weakref.ref(course)
    del course
    gc.collect()
    assert jobs.find(held(), "fit") is job
    job.cancel()
    until(lambda: held() is None)


def test_a_visitor_waits_for_their_own_jobs_and_not_for_anothers():
    running = [start(Owner(), "fit", linger, save=print) for _ in range(jobs.SHARED_PLACES)]
    for job in running:
        worker_of(job)
    waiting = start(Owner(), "sum", double, 1, save=print)
    assert not waiting.wait(0.5)
    assert waiting.stage.startswith("Waiting")
    other = start(Owner(), "sum", double, 1, save=print, visitor="guest")
    assert (other.wait(60), other.state, waiting.state) == (True, "done", "running")
    for job in running:
        job.cancel()
    assert waiting.wait(60)
    assert waiting.state == "done"


def test_a_killed_worker_fails_and_can_be_started_again():
    course = Owner()
    job = start(course, "fit", linger, save=print)
    worker_of(job).kill()
    assert job.wait(10)
    assert (job.state, "stopped from outside" in job.problem) == ("failed", True)
    again = start(course, "fit", double, 1, save=print)
    assert again.wait(60)
    assert again.state == "done"


@pytest.mark.parametrize(
    ("task", "save", "problem"),
    [
        ((refuse,), print, "Too few. Add more."),
        ((crash,), print, "Something went wrong"),
        ((double, 1), refuse, "Too few"),
    ],
)
def test_failures_become_plain_sentences(task, save, problem):
    job = start(Owner(), "fit", *task, save=save)
    assert job.wait(60)
    assert (job.state, job.problem[: len(problem)]) == ("failed", problem)


def test_no_worker_outlives_a_killed_server():
    script = (
        "from tests.workspace.test_jobs import *\n"
        "print(worker_of(start(Owner(), 'fit', linger, save=print)).pid, flush=True)\n"
        "time.sleep(120)"
    )
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, env=environment) as server:
        worker = psutil.Process(int(server.stdout.readline()))
        server.kill()

    def is_gone():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(is_gone)


def test_work_in_this_process_keeps_its_result_and_stops_at_its_next_report():
    workspace, reports = Workspace(Course.new("Geology")), []
    job = workspace.start_job("sum", lambda number, progress: 2 * number, 21, in_process=True)
    assert (job.wait(10), job.result) == (True, 42)

    def count(progress):
        for done in range(6000):
            reports.append(progress(done / 6000, "Counting"))
            time.sleep(0.01)

    job = workspace.start_job("count", count, in_process=True)
    until(lambda: reports)
    job.cancel()
    assert (job.wait(10), job.state, len(reports) < 6000) == (True, "cancelled", True)
