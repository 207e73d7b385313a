import random
import subprocess
import sys
import time

from eduanalytics.course import Course, Record

NUMBER, PADDING = Record[int]("test.number", int), Record[str]("test.padding", str)
# Each save is too large for SQLite's cache, so the file itself is half written for most of the time.
SAVER = """
import itertools, sys
from eduanalytics.course import Course, Record
NUMBER, PADDING = Record[int]("test.number", int), Record[str]("test.padding", str)
course = Course.open(sys.argv[1])
for number in itertools.count(len(course.items(NUMBER))):
    with course.transaction():
        course.put(PADDING, f"{number:8}" * 400_000)
        course.put(NUMBER, number, key=str(number))
    print(number, flush=True)
"""


def test_a_killed_save_is_whole_or_absent_and_confirmed_ones_stay(tmp_path):
    path, rng, interrupted = tmp_path / "a.course", random.Random(0), 0
    path.write_bytes(Course.new("Geology").to_bytes())
    for _ in range(6):
        with subprocess.Popen([sys.executable, "-c", SAVER, path], stdout=subprocess.PIPE) as saver:
            first = saver.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            while saver.poll() is None and not (tmp_path / "a.course-journal").exists():
                time.sleep(0)
            time.sleep(rng.uniform(0, 0.004))
            saver.kill()
            confirmed = int((first + saver.stdout.read()).split()[-1])
        interrupted += (tmp_path / "a.course-journal").exists()
        course = Course.open(path)
        numbers = list(Course.from_bytes(course.to_bytes()).items(NUMBER).values())
        assert numbers in (list(range(confirmed + 1)), list(range(confirmed + 2)))
        assert course.get(PADDING) == f"{numbers[-1]:8}" * 400_000
        course.close()
    assert interrupted
