"""A real server and a real browser, for the browser tests, the benchmarks and the screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

COMMAND = (str(Path(sys.executable).with_name("eduanalytics")),)
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
LAPTOP = {"width": 1366, "height": 768}
MENU = {
    "See results": ("Skills", "Students", "Exam"),
    "Give feedback": ("Answers", "Handouts"),
    "Plan practice": ("Study", "Topics", "Summaries"),
}

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
# `sent` is when the first request since it was zeroed left; `done` is when the browser was next free
# after the latest reply or change to a chart. A request is given three seconds to be answered.
_STOPWATCH = """
window.sent = window.done = window.busy = window.replyDue = 0;
const tick = () => {
  busy = performance.now();
  requestAnimationFrame(() => setTimeout(() => { done = busy = performance.now(); }));
};
window.WebSocket = class extends WebSocket {
  constructor(...parts) { super(...parts); this.addEventListener("message", () => { replyDue = 0; tick(); }); }
  send(request) { sent ||= performance.now(); replyDue = performance.now() + 3000; tick(); super.send(request); }
};
new MutationObserver((changes) => changes.some((change) => change.target.closest?.(".js-plotly-plot")) && tick())
  .observe(document, { subtree: true, childList: true, attributes: true });
"""
_SETTLED = """([since, quiet]) => done > 0 && performance.now() - Math.max(busy, since) > quiet
  && performance.now() > replyDue
  && document.querySelector("[data-test-script-state=notRunning]")
  && !document.querySelector("[data-testid=stSkeleton]")"""


def command_after(setup):
    """The dashboard's command, run after a line of Python that can patch `limits`, `server` and `visitors`."""
    imports = "from eduanalytics import limits; from eduanalytics.dashboard.runtime import command, server, visitors"
    return sys.executable, "-c", f"{imports}; {setup}; command.main()"


class Server:
    """The dashboard on a free loopback port, with its courses in `home`."""

    def __init__(self, home, *options, command=COMMAND, environment=None):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.home, self.url = Path(home), f"http://127.0.0.1:{self.port}/"
        self._command = [*command, *options, "--server.port", str(self.port), "--server.headless", "true"]
        self._environment = {**os.environ, "EDUANALYTICS_HOME": str(home), **(environment or {})}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        self.home.mkdir(parents=True, exist_ok=True)
        self.process = subprocess.Popen(
            self._command, cwd=self.home, env=self._environment, stdout=subprocess.DEVNULL
        )
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            if self.is_listening():
                return
            time.sleep(0.02)
        self.kill()
        raise RuntimeError("The server did not start.")

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield browser
        browser.close()


def new_tab(browser, **options):
    """A tab with cookies of its own. Options are Playwright's, such as `color_scheme` and `viewport`."""
    context = browser.new_context(**{"viewport": LAPTOP} | options)
    context.set_default_timeout(60_000)
    context.add_init_script(_STOPWATCH)
    return context.new_page()


def settle(tab, quiet=500):
    """Wait until the page has run and nothing has changed for `quiet` milliseconds."""
    tab.wait_for_function(_SETTLED, arg=[tab.evaluate("performance.now()"), quiet])


def visit(tab, url):
    tab.goto(url)
    settle(tab)


def timed(tab, action, quiet=500):
    """The milliseconds from the request that `action` causes until the page is painted."""
    tab.evaluate("sent = 0")
    action()
    tab.wait_for_function("sent")
    settle(tab, quiet)
    return tab.evaluate("done - sent")


def click(tab, name, role="button"):
    tab.get_by_role(role, name=name).and_(tab.locator(":not(header *)")).first.click()
    settle(tab)


def open_view(tab, name):
    tab.get_by_role("radio", name=name, exact=True).click()
    settle(tab)


def menu_link(tab, page):
    """A page's link, with its group of the menu opened."""
    for group, pages in MENU.items():
        if page in pages:
            tab.get_by_test_id("stTopNavSection").filter(has_text=group, visible=True).first.click()
    return tab.locator("a[data-testid*=Nav]").filter(has_text=page, visible=True).first


def go_to(tab, page):
    """Change page by the menu, which keeps the session."""
    menu_link(tab, page).click()
    settle(tab)


def upload(tab, name, content, box=0):
    file = {
        "name": name,
        "mimeType": "application/octet-stream",
        "buffer": content.encode() if isinstance(content, str) else content,
    }
    tab.locator("input[type=file]").nth(box).set_input_files(file)
    settle(tab)


def choose(tab, label, option):
    """Pick an option of a selectbox."""
    box = tab.get_by_role("combobox", name=label)
    box.click()
    box.fill(option)
    tab.get_by_role("option", name=option, exact=True).click()
    settle(tab)


def download(tab, label):
    """Click a download button, and return the file's content."""
    with tab.expect_download() as started:
        tab.get_by_role("button", name=label).click()
    return Path(started.value.path()).read_bytes()
