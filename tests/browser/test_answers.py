import io
import zipfile

import pandas as pd
from playwright.sync_api import expect

from tests.driving import click, download, open_view, settle, visit

IMAGE = "![x](x.png) <img src=y.png>"
CLASS = f"""Name,ID,Q7: Why does the slab sink? (2 pts)
Ann Zorblat,90017,The cold slab sinks into the mantle.
Bo Quimby,90018,the cold slab sinks deep into the mantle
Cy Vexley,90019,The cold slab does not sink into the mantle.
Di Wrenk,90020,=1+1
Ed Yarrow,90021,{IMAGE}
Flo Xanth,90022,🌋🌋 Ann Zorblat says heat matters most
"""


def upload(tab, table):
    click(tab, "Add answers")
    tab.locator("input[type=file]").set_input_files(
        {"name": "quiz.csv", "mimeType": "text/csv", "buffer": table.encode()}
    )
    click(tab, "Add these answers")
    expect(tab.get_by_role("dialog")).to_have_count(0)


def table_of(tab, label):
    return pd.read_csv(io.BytesIO(download(tab, label)), dtype=str, keep_default_na=False)


def test_upload_comment_accept_restart_and_download(server, tab):
    visit(tab, server.url + "answers")
    upload(tab, CLASS)
    expect(tab.locator(".cards")).to_contain_text(IMAGE)

    tab.locator(".segment").first.click()
    tab.get_by_label("Comment on the highlighted").fill("Yes, it is cold.")
    tab.get_by_label("Points", exact=True).fill("2")
    click(tab, "Give")
    suggested = tab.locator("article", has_text="Bo Quimby")
    expect(suggested.locator("mark")).to_have_text("deep")
    expect(tab.get_by_text("Graded: 1 of 6 answers")).to_be_visible()
    suggested.get_by_role("button", name="Accept").click()
    expect(tab.get_by_text("Graded: 2 of 6 answers")).to_be_visible()

    server.restart()
    visit(tab, server.url + "answers")
    upload(tab, CLASS + "Gus Late,90023,A cold slab sinks into the mantle\n")
    expect(tab.locator("article", has_text="Gus Late")).to_contain_text("Suggested: +2 Yes, it is cold.")
    click(tab, "Download")
    points = table_of(tab, "Points and feedback")
    assert points["Points"].tolist() == ["2.0", "2.0", "", "", "", "", ""]
    assert points["Answer"].tolist()[3:5] == ["'=1+1", IMAGE]
    archive = zipfile.ZipFile(io.BytesIO(download(tab, "A file for each student")))
    assert archive.namelist() == ["Ann Zorblat 90017.html", "Bo Quimby 90018.html"]
    assert b"Yes, it is cold." in archive.read("Bo Quimby 90018.html")


def test_splitting_by_hand_follows_the_real_text_under_emoji_and_pseudonyms(server, tab):
    visit(tab, server.url + "answers")
    upload(tab, CLASS)
    tab.get_by_text("Projector mode").click()
    settle(tab)
    tab.get_by_text("Split or merge").click()
    card = tab.locator("article", has_text="🌋")
    card.get_by_role("button", name="matters").click()
    expect(card.locator(".segment")).to_have_count(2)
    expect(card.locator(".segment").last).to_have_text("matters most")
    expect(card).not_to_contain_text("Zorblat")

    click(tab, "Download")
    expect(tab.get_by_text("Switch projector mode off")).to_be_visible()
    segments = table_of(tab, "Segments (CSV)")
    assert segments.loc[segments["Text"] == "matters most", "Start"].tolist() == [
        str(len("🌋🌋 Ann Zorblat says heat "))
    ]
    assert not segments.map(lambda cell: "Zorblat" in cell or "9001" in cell).any(axis=None)
    tab.keyboard.press("Escape")
    settle(tab)
    card.get_by_role("button", name="Merge").click()
    expect(card.locator(".segment")).to_have_count(1)


def test_a_second_tab_overwrites_neither_a_grade_nor_a_comments_points(server, tab):
    visit(tab, server.url + "answers")
    upload(tab, CLASS)
    open_view(tab, "Grade")
    visit(other := tab.context.new_page(), tab.url)
    for page, comment in ((tab, "Yes"), (other, "No")):
        page.get_by_label("Comment on the highlighted").fill(comment)
        click(page, "Give")
    expect(other.get_by_test_id("stAlertContentError")).to_be_visible()
    expect(other.locator(".chip").first).to_have_text("0 Yes")

    for page in (tab, other):
        open_view(page, "Comments")
    for page, role, name, value in (
        (tab, "spinbutton", "Points", "2"),
        (other, "textbox", "Comment", "Right"),
    ):
        page.get_by_role(role, name=name).fill(value)
        page.keyboard.press("Enter")
        settle(page)
    expect(other.get_by_role("spinbutton", name="Points")).to_have_value("2")
    expect(other.get_by_role("textbox", name="Comment")).to_have_value("Right")
