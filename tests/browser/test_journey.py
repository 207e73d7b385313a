"""A new course, from an export to handouts, through every system."""

import io
import re
import zipfile

from playwright.sync_api import expect

from eduanalytics.bundled import SAMPLES_FOLDER
from tests.driving import choose, click, download, go_to, open_view, settle, upload, visit

SAMPLE = SAMPLES_FOLDER / "earth_science"
WRITTEN = "Why does the slab sink at a subduction plate boundary?"
EXPORT = f"""First Name,Last Name,SID,Total Score,Max Points,Status,\
1: Which seismic wave arrives first? (1.0 pts),2: Which seismic wave travels fastest? (1.0 pts),\
3: Which seismic waves shake the surface most? (1.0 pts),4: {WRITTEN} (2.0 pts)
Ann,Zorblat,00917,0,5,Graded,0,0,0,0
Bo,Quimby,00918,1,5,Ungraded,1,0,0,
Cy,Vexley,00919,2,5,Ungraded,1,0,1,
"""
ANSWERS = f"""Name,ID,Q4: {WRITTEN} (2 pts)
Ann Zorblat,00917,The cold slab is denser than the mantle.
Bo Quimby,00918,It is pushed by the wind.
"""


def ratings_of(tab, student):
    return tab.get_by_role("row").filter(has=tab.get_by_role("rowheader", name=student)).locator("td[role]")


def test_from_an_export_to_handouts(server, tab):
    main = tab.get_by_test_id("stMain")
    visit(tab, server.url)
    click(tab, "Use my own marks")
    upload(tab, "Quiz_1_scores.csv", EXPORT)
    expect(main).to_contain_text("Gradescope export: 3 students, 4 questions")

    go_to(tab, "Topics")
    upload(tab, "bank.csv", (SAMPLE / "problems.csv").read_bytes())
    click(tab, "Add these problems")
    go_to(tab, "Add files")
    expect(main.locator("input.suggested")).to_have_count(4)
    expect(main.locator("input[type=checkbox]:checked")).to_have_count(0)
    click(tab, re.compile("Accept (all|the 4)"))
    expect(tab.get_by_label("4 needs Plate boundaries")).to_be_checked()

    go_to(tab, "Skills")
    expect(main.get_by_role("group", name="The lattice")).to_contain_text("Seismic waves")
    expect(ratings_of(tab, "Ann Zorblat")).to_have_text(["▼0/1", "▼0/3"])
    go_to(tab, "Summaries")
    upload(tab, "waves.md", (SAMPLE / "readings/4_seismic_waves.md").read_bytes())
    click(tab, "Add these readings")
    go_to(tab, "Overview")
    click(tab, "Study pack", "link")
    expect(main.get_by_test_id("stMultiSelect")).to_contain_text("Plate boundaries")
    click(tab, "Remove Plate boundaries")
    choose(tab, "Skills", "Seismic waves")
    tab.keyboard.press("Escape")
    expect(main.get_by_test_id("stMultiSelect")).to_contain_text("Seismic waves")
    expect(main).to_contain_text("P wave")
    expect(main.get_by_text(re.compile(r"^Problem ES\d+$"))).to_have_count(5)
    click(tab, "Approve all")

    go_to(tab, "Answers")
    upload(tab, "answers.csv", ANSWERS)
    click(tab, "Add these answers")
    tab.locator(".segment").first.click()
    settle(tab)
    click(tab, "New item")
    tab.get_by_label("Item", exact=True).fill("Yes: density drives it.")
    tab.get_by_label("Points", exact=True).fill("2")
    click(tab, "Give")
    open_view(tab, "To marks")
    click(tab, "Enter 1 mark")
    click(tab, "Undo: ")
    click(tab, "Enter 1 mark")

    go_to(tab, "Skills")
    expect(ratings_of(tab, "Ann Zorblat")).to_have_text(["▲1/1", "▼0/3"])
    expect(ratings_of(tab, "Bo Quimby")).to_have_text(["–", "●1/3"])

    go_to(tab, "Handouts")
    sheets = zipfile.ZipFile(io.BytesIO(download(tab, "Zip of sheets")))
    ann, bo = (sheets.read(name).decode() for name in ("Ann Zorblat 00917.html", "Bo Quimby 00918.html"))
    for part in (
        "Study pack: Seismic waves",
        "<h3>Read</h3>",
        "<h3>Practise</h3>",
        "Yes: density drives it.",
    ):
        assert part in ann
        assert part not in bo
