"""Visiting every view of every page, with its menus open, and taking every download."""

import io
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from eduanalytics.bundled import APP_FOLDER
from tests.driving import settle, visit

PAGES = sorted(page.stem for page in (APP_FOLDER / "pages").glob("*.py"))

_DOWNLOADS = "[data-testid=stDownloadButton] button:enabled:visible"


def crawl(tab, url, page, inspect):
    """Call `inspect()` on each screen of a page. Returns its files by name, with archives unpacked."""
    visit(tab, url + page.removeprefix("overview"))
    main, files = tab.get_by_test_id("stMain"), {}
    # A bank's topics and tags are being worked out for as long as they can be cancelled.
    expect(main.get_by_role("button", name="Cancel", exact=True)).to_have_count(0, timeout=180_000)
    views = main.get_by_role("radiogroup", name="View").first.get_by_role("radio")
    seen = set()
    for view in views.all_inner_texts() or [None]:
        if view:
            views.filter(has_text=view).first.click()
            settle(tab)
        inspect()
        files |= _take_downloads(tab, main, seen)
        for menu in main.locator("[data-testid=stPopoverButton]:visible").all():
            if (name := menu.inner_text()) not in seen:
                seen.add(name)
                menu.click()
                settle(tab)
                inspect()
                files |= _take_downloads(tab, tab.get_by_test_id("stPopoverBody"), seen)
                tab.keyboard.press("Escape")
                settle(tab)
    return files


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
