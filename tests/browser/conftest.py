import os

import pytest
from playwright.sync_api import expect

from tests import driving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    if driving.CHROMIUM is None:
        reason = "browser tests need Chromium or Chrome on PATH"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    with driving.chromium() as browser:
        yield browser


@pytest.fixture
def server(browser, home):
    with driving.Server(home) as server:
        yield server


@pytest.fixture
def tab(browser):
    """A laptop-sized tab. The test fails if the page asks any other host for anything."""
    tab, asked = driving.new_tab(browser), []
    tab.on("request", lambda request: asked.append(request.url))
    yield tab
    tab.context.close()
    assert [url for url in asked if url.startswith("http") and not url.startswith("http://127.0.0.1:")] == []
