import socket
import sys
import time
from importlib import import_module

import psutil
import pytest
from streamlit.web.server.server_util import is_url_from_allowed_origins

from benchmarks.client import Client
from eduanalytics.course import Course
from eduanalytics.course.storage.shelf import FolderShelf
from tests.driving import Server, command_after

SERVE = command_after("server.HOUSEKEEPING_SECONDS = 0.3")


def test_the_last_tab_to_close_lets_go_of_its_course(home):
    shelf = FolderShelf(home)
    shelf.set_preference("last-course", shelf.add(Course.new("Geology")))
    with Server(home, "--server.disconnectedSessionTTL=1", command=SERVE) as server:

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


def test_an_unknown_origin_is_refused_without_asking_anyone_for_our_address(monkeypatch):
    opened = []

    def refuse(*arguments, **_):
        opened.append(arguments)
        raise OSError

    for name in ("socket", "getaddrinfo"):
        monkeypatch.setattr(socket, name, refuse)
    import_module("eduanalytics.dashboard.runtime.server")
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert opened == []


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lists a process's libraries.")
def test_the_server_runs_on_the_loop_that_sends_without_delay(home):
    # The port listens before the loop starts, so wait until a client is answered.
    with Server(home) as server, Client(server.port):
        assert any("uvloop" in library.path for library in psutil.Process(server.process.pid).memory_maps())
