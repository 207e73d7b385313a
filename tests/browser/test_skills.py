import csv
import io
import re

import openpyxl
from playwright.sync_api import expect

from eduanalytics.bundled import SAMPLES_FOLDER
from tests.driving import choose, download, go_to, settle, visit


def open_the_papers_example(tab, server):
    visit(tab, server.url + "skills")
    tab.get_by_role("button", name="See the paper's example").click()
    expect(tab.get_by_role("rowheader", name="S5")).to_be_visible()
    settle(tab)


def move(tab, slider, steps):
    tab.get_by_role("slider", name=slider).focus()
    for _ in range(abs(steps)):
        tab.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")
    settle(tab, 900)


def node(tab, label):
    return tab.get_by_role("group", name="The lattice").get_by_role("button", name=re.compile(f"^{label}:"))


def click_node(tab, label):
    node(tab, label).click()
    settle(tab)


def fills(tab):
    slices = tab.get_by_role("group", name="The lattice").locator("circle[stroke]")
    slices.first.wait_for(state="attached")
    return slices.evaluate_all("slices => slices.map(slice => slice.getAttribute('stroke-dasharray'))")


def cell(tab, student, column):
    return (
        tab.get_by_role("row")
        .filter(has=tab.get_by_role("rowheader", name=student))
        .locator("td[role]")
        .nth(column)
    )


def test_the_papers_numbers_follow_a_threshold_a_node_and_a_cell(tab, server):
    open_the_papers_example(tab, server)
    main = tab.get_by_test_id("stMain")
    click_node(tab, "Mental")
    expect(main).to_contain_text("2 good   ● 2 average   ▼ 1 weak")
    click_node(tab, "Analytical")
    expect(main).to_contain_text("2 good   ● 3 average   ▼ 0 weak")
    expect(cell(tab, "S1", 0)).to_have_text("●8/13")

    before = fills(tab)
    move(tab, "Good: at least", -15)
    tried = fills(tab)
    assert tried != before
    expect(node(tab, "Analytical")).to_have_accessible_name("Analytical: 13 questions, 4 good, 1 average")
    expect(node(tab, "Analytical").locator("circle").nth(1)).to_have_attribute(
        "stroke-dasharray", "0 0.8 0.2 1"
    )
    for page in ("Overview", "Skills"):
        go_to(tab, page)
    assert fills(tab) == tried
    expect(cell(tab, "S1", 0)).to_have_text("▲8/13")
    expect(main).to_contain_text("4 good   ● 1 average   ▼ 0 weak")
    expect(tab.get_by_text("3 students move from average to good in Mental + Mathematical.")).to_be_visible()
    cell(tab, "S1", 0).click()
    expect(tab.get_by_role("dialog")).to_contain_text(
        "8 of 13 questions passed is 61.54%, which is at least 60%: good."
    )
    tab.keyboard.press("Escape")

    tab.get_by_role("button", name="Reset").click()
    expect(cell(tab, "S1", 0)).to_have_text("●8/13")
    settle(tab)
    assert fills(tab) == before
    assert not list(server.home.glob("*.course")), "trying a threshold is not an edit"


def test_a_trial_follows_the_pages_and_kept_thresholds_outlast_the_server(tab, server):
    open_the_papers_example(tab, server)
    move(tab, "Weak: at most", 60)
    expect(tab.get_by_role("slider", name="Weak: at most")).to_have_value("74")
    for page in ("Add files", "Skills"):
        go_to(tab, page)
    tab.get_by_role("button", name="Keep").click()
    expect(tab.get_by_test_id("stSidebar")).to_contain_text("my copy")
    server.restart()
    visit(tab, server.url + "skills")
    expect(tab.get_by_role("slider", name="Weak: at most")).to_have_value("74")
    expect(cell(tab, "S1", 0)).to_have_text("▼8/13")


def test_the_heatmap_sorts_pages_searches_and_filters(tab, server):
    with (SAMPLES_FOLDER / "earth_science/final.csv").open(encoding="utf-8") as file:
        roster = list(csv.DictReader(file))
    visit(tab, server.url + "skills")
    names = tab.locator("tbody th.name")
    tab.get_by_role("button", name="Student", exact=True).click()
    expect(names.first).to_have_text(min(f"{row['First Name']} {row['Last Name']}" for row in roster))
    tab.get_by_role("button", name="Next students").click()
    expect(tab.get_by_text(f"26–50 of {len(roster)} students")).to_be_visible()
    choose(tab, "Section", "Evening")
    expect(
        tab.get_by_text(f"of {sum(row['Sections'] == 'Evening' for row in roster)} students")
    ).to_be_visible()
    wanted = next(row for row in roster if row["Sections"] == "Evening")
    tab.get_by_role("textbox", name="Find a student").fill(wanted["SID"])
    expect(names).to_have_text([f"{wanted['First Name']} {wanted['Last Name']}"])


def test_downloads(tab, server):
    open_the_papers_example(tab, server)
    tab.get_by_test_id("stMain").get_by_test_id("stPopoverButton").click()
    assert "S1,S1,,56.0,average,good,weak" in download(tab, "Ratings (CSV)").decode()
    page = server.home / "charts.html"
    page.write_bytes(download(tab, "Both charts"))
    visit(tab, tab.url.replace("view=Questions", "view=Threshold+curve"))
    sheet = openpyxl.load_workbook(io.BytesIO(download(tab, "Table 3"))).active
    assert [cell.value for cell in sheet[2][:6]] == ["S1", 2, 1, 3, 1, 3]
    tab.goto(page.as_uri())
    expect(tab.locator(".js-plotly-plot")).to_have_count(1)
    expect(tab.get_by_role("img", name="The lattice")).to_contain_text("Analytical")
