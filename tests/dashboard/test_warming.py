import threading
import time

from eduanalytics.dashboard.runtime import warming


def test_steps_run_once_after_the_first_page_and_never_during_one(monkeypatch):
    monkeypatch.setattr(warming, "_IDLE_SECONDS", 0.2)
    work, done, finished = warming.Warming(), [], threading.Event()
    work.plan([lambda: done.append("first"), lambda: done.append("second"), finished.set])
    for _ in range(2):
        with work.paused():
            time.sleep(0.4)
            assert done == []
    assert finished.wait(10)
    with work.paused():
        pass
    time.sleep(0.4)
    assert done == ["first", "second"]
