import pytest
from playwright.sync_api import expect

from tests import driving
from tests.conftest import do_without

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    if driving.CHROMIUM is None:
        do_without("browser tests need Chromium or Chrome on PATH")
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
