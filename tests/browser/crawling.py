"""Visiting every view of every page, with its menus open, and taking every download."""

import io
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from eduanalytics.bundled import APP_FOLDER
from tests.driving import settle, visit

PAGES = sorted(page.stem for page in (APP_FOLDER / "pages").glob("*.py"))

_DOWNLOADS = "[data-testid=stDownloadButton] button:enabled:visible"


def screens(tab, url, page):
    """Bring up each view of a page, each view within it and each menu. Yields the place that is new."""
    visit(tab, url + page.removeprefix("overview"))
    main, seen = tab.get_by_test_id("stMain"), set()
    # A bank's topics and tags are being worked out for as long as they can be cancelled.
    expect(main.get_by_role("button", name="Cancel", exact=True)).to_have_count(0, timeout=180_000)
    for _ in _views(tab, main.get_by_role("radiogroup", name="View")):
        yield main
        for menu in tab.locator("[data-testid=stPopoverButton]:enabled:visible").all():
            if (name := menu.inner_text()) not in seen:
                seen.add(name)
                menu.click()
                settle(tab)
                yield tab.get_by_test_id("stPopoverBody")
                tab.keyboard.press("Escape")
                settle(tab)


def crawl(tab, url, page, inspect):
    """Call `inspect()` on each screen of a page. Returns its files by name, with archives unpacked."""
    files, seen = {}, set()
    for place in screens(tab, url, page):
        inspect()
        files |= _take_downloads(tab, place, seen)
    return files


def _views(tab, selectors, depth=0):
    if selectors.count() <= depth:
        yield
        return
    views = selectors.nth(depth).get_by_role("radio")
    for position in range(views.count()):
        if not views.nth(position).is_checked():
            views.nth(position).click()
            settle(tab)
        yield from _views(tab, selectors, depth + 1)


def _take_downloads(tab, place, seen):
    files = {}
    for button in place.locator(_DOWNLOADS).all():
        if (label := f"download {button.inner_text()}") not in seen:
            seen.add(label)
            with tab.expect_download() as started:
                button.click()
            files |= _unpacked(started.value.suggested_filename, Path(started.value.path()).read_bytes())
    return files


def _unpacked(name, content):
    if not content.startswith(b"PK"):
        return {name: content}
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {f"{name}!{member}": archive.read(member) for member in archive.namelist()}
