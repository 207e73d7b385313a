import io
import re

import pandas as pd
import psutil
from playwright.sync_api import expect

from eduanalytics.bundled import SAMPLES_FOLDER
from tests.driving import download, menu_link, open_view, settle, visit

ODD = r"Halve $\frac{1}{2}$ of $5 ![a](b) [link](c) $\href{d}{e}$ <img src=f onerror=alert(1)> zebra"


def test_upload_fit_leave_return_rename_and_download(server, tab, tmp_path):
    sample = SAMPLES_FOLDER / "earth_science" / "problems.csv"
    table = pd.read_csv(sample, dtype=str, keep_default_na=False, usecols=["id", "text", "skill"], nrows=200)
    table.loc[200] = ["007", ODD, ""]
    table.set_axis(["No.", "Question", "Tags"], axis="columns").to_csv(tmp_path / "bank.csv", index=False)
    main = tab.get_by_test_id("stMain")

    def workers():
        return psutil.Process(server.process.pid).children()

    visit(tab, server.url + "topics")
    expect(main.get_by_text("Most typical problems")).to_be_visible(timeout=120_000)
    expect(main.get_by_role("progressbar")).to_have_count(0, timeout=120_000)
    main.get_by_role("radio", name="Map").click()
    settle(tab)
    tab.locator(".st-key-topic-map .point").last.click(force=True)
    number = tab.locator(".st-key-topic-map .textpoint").last.text_content().split(".")[0]
    expect(main.get_by_role("combobox", name="Topic")).to_have_value(re.compile(rf"^{number}\. "))

    main.get_by_role("button", name="Add problems").click()
    tab.locator("input[type=file]").set_input_files(tmp_path / "bank.csv")
    expect(tab.get_by_text("201 problems")).to_be_visible()
    tab.get_by_role("button", name="Add these problems").click()

    expect(main.get_by_role("button", name="Cancel")).to_be_visible()
    for worker in workers():
        worker.kill()
    expect(main.get_by_text("stopped from outside")).to_be_visible()
    tab.get_by_role("button", name="Try again").click()
    expect(main.get_by_role("button", name="Cancel")).to_be_visible()

    # The fit ends, and is saved, while nobody is on the page.
    fitting = workers()
    menu_link(tab, "Skills").click()
    assert len(fitting) == 1
    assert not psutil.wait_procs(fitting, timeout=120)[1]
    visit(tab, server.url + "topics")
    expect(main.get_by_text("topics in 201 problems")).to_be_visible()

    tab.get_by_role("button", name="Edit").click()
    tab.get_by_role("textbox", name="Name").fill("=Mine <b>")
    tab.keyboard.press("Enter")
    settle(tab)
    server.restart()
    visit(tab, server.url + "topics")
    expect(main.get_by_role("progressbar")).to_have_count(0, timeout=120_000)
    tab.get_by_test_id("stPopoverButton").filter(has_text="Download").click()
    saved = pd.read_csv(io.BytesIO(download(tab, "CSV")), dtype=str, keep_default_na=False)
    assert saved[["id", "text"]].equals(table[["id", "text"]].astype(str))
    assert "'=Mine <b>" in set(saved["topic name"])

    tab.keyboard.press("Escape")
    main.get_by_role("radio", name="Problems").click()
    tab.get_by_role("textbox", name="Search").fill("zebra")
    tab.keyboard.press("Enter")
    shown = main.get_by_test_id("stMarkdown").filter(has_text="zebra")
    expect(shown.locator(".katex")).to_have_count(1)
    expect(shown).to_contain_text("of $5")
    expect(shown.locator("a, img")).to_have_count(0)


def test_a_second_tab_and_a_second_click_undo_nothing(server, tab):
    def edit(page):
        page.get_by_role("button", name="Edit").click()
        settle(page)
        return page.get_by_role("textbox", name="Name")

    def rename(name):
        edit(tab).fill(name)
        tab.keyboard.press("Enter")
        settle(tab)
        tab.keyboard.press("Escape")

    visit(tab, server.url + "topics")
    rename("First")
    visit(other := tab.context.new_page(), tab.url)
    rename("Second")
    edit(other).click()
    other.keyboard.press("Escape")
    open_view(other, "Map")
    expect(other.get_by_role("combobox", name="Topic")).to_have_value(re.compile("Second"))

    open_view(tab, "Tags")
    count = tab.get_by_text(re.compile("of 365 problems tagged"))
    before = int(count.text_content().split()[0])
    for _ in range(2):
        tab.get_by_role("button", name=re.compile(r"%\)")).first.dblclick(delay=120)
        settle(tab)
    tab.get_by_role("button", name="Undo: Tag problem").dblclick(delay=120)
    settle(tab)
    assert int(count.text_content().split()[0]) == before + 1
