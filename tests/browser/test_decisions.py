import io
import re
import zipfile
from urllib.parse import urlsplit

import numpy as np
from PIL import Image, ImageColor
from playwright.sync_api import expect
from scipy import ndimage

from eduanalytics import charts
from eduanalytics.course.records.roster import load_roster
from eduanalytics.workspace import samples
from tests import driving


def everything_in(content):
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return content.decode()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return " ".join(name + archive.read(name).decode() for name in archive.namelist())


def test_findings_lead_to_their_evidence(server, tab):
    driving.visit(tab, server.url)
    tab.get_by_role("link", name="See the evidence").nth(1).click()
    expect(tab.get_by_role("combobox", name="Skill set")).to_have_value("Rock cycle")

    driving.visit(tab, server.url)
    tab.locator("a[href*='question=Q17']").click()
    expect(tab.get_by_role("button", name="Leave out Q17")).to_be_visible()
    driving.settle(tab)
    tab.locator(".scatterlayer .point").nth(26).click(force=True)
    expect(tab.get_by_role("button", name="Leave out Q27")).to_be_visible()


def test_from_the_help_list_to_a_students_marks_and_sheet(server, tab):
    driving.visit(tab, server.url)
    first = re.search(r"The lowest: ([^,]+),", tab.inner_text("body"))[1]
    tab.get_by_role("link", name="See who").nth(1).click()
    driving.settle(tab)
    tab.get_by_role("rowheader").first.click()
    expect(tab.get_by_role("combobox", name="Student")).to_have_value(re.compile(first))
    assert set(urlsplit(tab.url).query.split("&")) == {
        "course=sample",
        "exam=final",
        "view=One+student",
        "list=Furthest+behind",
    }
    assert f"<h1>{first}</h1>" in driving.download(tab, "Their sheet").decode()
    driving.settle(tab)
    tab.get_by_role("group", name="The lattice").get_by_role("button").nth(2).click()
    expect(tab.get_by_role("dialog")).to_contain_text(first)


def test_handouts_hold_names_only_outside_projector_mode(server, tab):
    roster = load_roster(samples.earth_science()).students
    real = re.compile("|".join([*roster["id"], *(name.split()[-1] for name in roster["name"])]))
    for_staff = ("Class report", "Excel workbook", "Zip of lists", "Plain CSV")
    driving.visit(tab, f"{server.url}handouts")
    for label in (*for_staff, "Zip of sheets", "One file to print", "Canvas", "Moodle"):
        assert real.search(everything_in(driving.download(tab, label)))
    tab.get_by_text("Projector mode", exact=True).click()
    expect(tab.get_by_text("real names. Turn projector mode off")).to_be_visible()
    driving.settle(tab)
    for label in for_staff:
        assert not real.search(everything_in(driving.download(tab, label)))


def test_the_panels_over_time_are_saved_as_an_image(server, tab):
    driving.visit(tab, server.url + "students?view=Over time")
    image = Image.open(io.BytesIO(driving.download(tab, "Download plot as a PNG"))).convert("RGB")
    panels = tab.locator(".panels").bounding_box()
    assert image.width == 2 * round(panels["width"]) and image.height >= 2 * panels["height"]
    is_dot = (np.array(image) == ImageColor.getrgb(charts.GOOD)).all(axis=2)
    assert ndimage.label(ndimage.binary_erosion(is_dot, iterations=3))[1] == tab.locator(".plot i").count()
