from io import BytesIO

import docx
import pandas as pd
from playwright.sync_api import expect

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.course import Course
from eduanalytics.course.records import readings
from eduanalytics.course.records.roster import enrol
from eduanalytics.course.storage.shelf import FolderShelf
from eduanalytics.readers.documents import read_pasted
from tests.driving import click, download, open_view, settle, visit

READINGS = SAMPLES_FOLDER / "earth_science/readings"
PINNED = "Each kind leaves its own pattern of landforms, earthquakes and volcanoes."


def test_from_uploads_to_a_handout(server, tab):
    visit(tab, server.url + "summaries")
    click(tab, "Add readings")
    files = {path.name: path.read_bytes() for path in (*READINGS.glob("2_*.html"), *READINGS.glob("4_*.md"))}
    files["broken.pdf"] = b"%PDF-1.4 and nothing more"
    files["notes.txt"] = (
        b"Notes\n\nThe tag <img src=x> and ![this](y) must both stay plain text in a summary."
    )
    tab.locator("input[type=file]").first.set_input_files(
        [
            {"name": name, "mimeType": "application/octet-stream", "buffer": data}
            for name, data in files.items()
        ]
    )
    expect(tab.get_by_text("broken.pdf: The file is damaged.")).to_be_visible()
    click(tab, "Add these readings")
    expect(tab.get_by_text("of 3 readings")).to_be_visible()

    open_view(tab, "Goals")
    tab.get_by_role("textbox", name="Learning goals").fill(
        "- Compare P waves and S waves\n- Explain photosynthesis"
    )
    tab.get_by_role("button", name="Save goals").click()
    expect(tab.get_by_text("1 of 2 goals")).to_be_visible()

    open_view(tab, "Summary")
    handout, source = tab.locator(".st-key-handout"), tab.locator(".st-key-source")
    before = handout.get_by_role("listitem").count()
    tab.get_by_role("slider", name="Length").press("End")
    settle(tab)
    assert handout.get_by_role("listitem").count() > before
    expect(handout).to_contain_text("<img src=x>")
    expect(tab.get_by_role("slider", name="Length")).to_be_focused()

    handout.get_by_role("button", name="A plate boundary is the zone").click()
    settle(tab)
    source.get_by_role("button", name=PINNED).click()
    settle(tab)
    tab.get_by_role("button", name="Pin to summary").dblclick(delay=120)
    settle(tab)
    tab.get_by_role("slider", name="Length").press("Home")
    settle(tab)
    assert handout.get_by_role("listitem").count() < before
    expect(handout).to_contain_text(f"{PINNED} pinned")

    tab.get_by_role("button", name="Download").first.click()
    lines = [paragraph.text for paragraph in docx.Document(BytesIO(download(tab, "Word"))).paragraphs]
    assert {PINNED, "Source: 2_plate_boundaries.html"} <= set(lines)

    shortest = handout.get_by_role("listitem").count()
    visit(tab, server.url + "summaries")
    expect(handout).to_contain_text(f"{PINNED} pinned")
    expect(handout.get_by_role("listitem")).to_have_count(shortest)


def test_clicking_a_concept_shows_its_sentence(server, tab):
    visit(tab, server.url + "summaries?view=Map")
    tab.locator(".scatterlayer .trace").last.locator(".point").nth(2).click(force=True)
    expect(tab.get_by_role("combobox", name="Concept")).to_have_value("P wave")
    expect(tab.get_by_text("A P wave is a seismic wave that pushes").first).to_be_visible()
    assert b'label="example of"' in download(tab, "For CmapTools")


def test_projector_mode_hides_a_student_named_in_a_reading_from_its_downloads(home, server, tab):
    course, shelf = Course.new("Geology"), FolderShelf(home)
    enrol(course, "late", pd.DataFrame({"name": ["Ann Zorblat"], "id": ["90017"]}, ["90017"]))
    readings.add_reading(course, read_pasted("# By Zorblat\n\nAnn Zorblat saw a **fault** slip in 2020."))
    shelf.set_preference("last-course", shelf.add(course))
    shelf.set_preference("projector", "on")
    visit(tab, server.url + "summaries?view=Map")
    files = download(tab, "For CmapTools")
    click(tab, "Download")
    files += download(tab, "Markdown")
    assert b" saw a **fault** slip" in files and b"Zorblat" not in files
