import sys
import time

import psutil

from benchmarks.client import Client
from eduanalytics.course import Course
from eduanalytics.course.shelf import FolderShelf
from tests.driving import Server

SERVE = (
    "from eduanalytics.dashboard import command, server; server.HOUSEKEEPING_SECONDS = 0.3; command.main()"
)


def test_the_last_tab_to_close_lets_go_of_its_course(home):
    shelf = FolderShelf(home)
    shelf.set_preference("last-course", shelf.add(Course.new("Geology")))
    with Server(home, "--server.disconnectedSessionTTL=1", command=(sys.executable, "-c", SERVE)) as server:

        def is_open():
            return any(
                file.path.endswith(".course") for file in psutil.Process(server.process.pid).open_files()
            )

        with Client(server.port) as client:
            client.open("courses")
            assert is_open()
        deadline = time.monotonic() + 30
        while is_open() and time.monotonic() < deadline:
            time.sleep(0.2)
        assert not is_open()
