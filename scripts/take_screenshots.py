"""Walk the tutorial on the sample course, and write its pictures to docs/images.

Run it from the project's root: python -m scripts.take_screenshots
"""

import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect

from tests.driving import Server, chromium, click, download, go_to, new_tab, open_view, settle, visit

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "images"


def shoot(tab: Page, name: str, height: int = 768) -> None:
    tab.set_viewport_size({"width": 1366, "height": height})
    tab.get_by_role("heading", level=1).evaluate("title => title.scrollIntoView({ block: 'end' })")
    tab.mouse.move(1000, 5)
    expect(tab.get_by_test_id("stToast")).to_have_count(0, timeout=30_000)
    settle(tab, 1000)
    tab.screenshot(path=FOLDER / f"{name}.png")


def walk(tab: Page, server: Server) -> None:
    visit(tab, server.url)
    shoot(tab, "overview")
    click(tab, "See the evidence", "link")
    shoot(tab, "skills", 900)
    tab.get_by_role("slider", name="Good: at least").focus()
    for _ in range(15):
        tab.keyboard.press("ArrowLeft")
    shoot(tab, "what-if")
    click(tab, "Reset")
    click(tab, "What to read and practise", "link")
    shoot(tab, "study")

    go_to(tab, "Topics")
    expect(tab.get_by_text("Most typical problems")).to_be_visible(timeout=120_000)
    expect(tab.get_by_role("button", name="Cancel")).to_have_count(0, timeout=120_000)
    shoot(tab, "topics")
    go_to(tab, "Summaries")
    shoot(tab, "summaries")

    go_to(tab, "Answers")
    open_view(tab, "Rubric")
    click(tab, "from the model answer")
    open_view(tab, "Grade")
    for key in "13":
        tab.keyboard.press(key)
    shoot(tab, "answers")

    go_to(tab, "Students")
    open_view(tab, "One student")
    shoot(tab, "student")
    sheet = server.home / "sheet.html"
    sheet.write_bytes(download(tab, "Their sheet"))
    tab.goto(sheet.as_uri())
    tab.set_viewport_size({"width": 800, "height": 600})
    tab.screenshot(path=FOLDER / "sheet.png", full_page=True)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, Server(home) as server, chromium() as browser:
        walk(new_tab(browser), server)


if __name__ == "__main__":
    main()
