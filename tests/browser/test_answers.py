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


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)
        settle(tab, 300)


def table_of(tab, label):
    return pd.read_csv(io.BytesIO(download(tab, label)), dtype=str, keep_default_na=False)


def test_upload_comment_accept_restart_and_download(server, tab):
    visit(tab, server.url + "answers")
    upload(tab, CLASS)
    expect(tab.locator(".cards")).to_contain_text(IMAGE)

    tab.locator(".segment").first.click()
    settle(tab)
    press(tab, "n")
    tab.keyboard.type("Yes, 0 and 1 fire no shortcut: it is cold.")
    tab.keyboard.press("Enter")
    tab.keyboard.type("0,5\n")
    expect(tab.get_by_text("Graded: 1 of 6 answers")).to_be_visible()

    server.restart()
    visit(tab, server.url + "answers")
    upload(tab, CLASS + "Gus Late,90023,the cold slab sinks into the mantle\n")
    open_view(tab, "Grade")
    expect(tab.locator(".row")).to_contain_text("Gus Late")
    press(tab, "1")
    expect(tab.locator(".row.out")).to_have_count(1)
    press(tab, "1", "a")
    expect(tab.get_by_text("Graded: 2 of 7 answers")).to_be_visible()
    click(tab, "Download")
    points = table_of(tab, "Points and feedback")
    assert points["Points"].tolist() == ["0.5", "", "", "", "", "", "0.5"]
    assert points["Accepted suggestion"].tolist() == [""] * 6 + ["Yes"]
    assert points["Answer"].tolist()[3:5] == ["'=1+1", IMAGE]
    archive = zipfile.ZipFile(io.BytesIO(download(tab, "A file for each student")))
    assert archive.namelist() == ["Ann Zorblat 90017.html", "Gus Late 90023.html"]
    assert b"it is cold." in archive.read("Gus Late 90023.html")


def test_splitting_by_hand_follows_the_real_text_under_emoji_and_pseudonyms(server, tab):
    visit(tab, server.url + "answers")
    upload(tab, CLASS)
    tab.get_by_text("Projector mode").click()
    settle(tab)
    tab.get_by_text("Split or merge").click()
    card = tab.locator("article", has_text="🌋")
    # Until the cards are redrawn, the whole segment is a button whose name has this word.
    card.get_by_role("button", name="matters", exact=True).click()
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


def test_a_run_of_keys_grades_only_the_answer_in_sight_and_half_typed_text_stays_with_it(server, tab):
    visit(tab, server.url + "answers")
    upload(tab, CLASS)
    open_view(tab, "Grade")
    # The page's own clock spaces the keys, however busy the machine is.
    tab.evaluate("""async () => {
      for (let count = 0; count < 40; count++) {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "f", bubbles: true }));
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
    }""")
    settle(tab)
    expect(tab.get_by_text("Graded: 1 of 6 answers")).to_be_visible()

    press(tab, "n")
    tab.keyboard.type("Half typed")
    press(tab, "Escape", "n")
    expect(tab.get_by_label("Item", exact=True)).to_have_value("Half typed")
    click(tab, "No points")
    expect(tab.get_by_text("Graded: 2 of 6 answers")).to_be_visible()
    press(tab, "n")
    expect(tab.get_by_label("Item", exact=True)).to_have_value("")
    press(tab, "Escape", "u")
    expect(tab.get_by_text("Graded: 1 of 6 answers")).to_be_visible()


def test_the_keys_work_as_soon_as_another_question_is_chosen(server, tab):
    visit(tab, server.url + "answers")
    upload(
        tab,
        "Name,Q1: Why?,Q2: How?\nAnn Zorblat,It is cold.,It sinks down.\nBo Quimby,It is hot.,It rises up.\n",
    )
    open_view(tab, "Grade")
    tab.get_by_role("combobox", name="Question").click()
    tab.get_by_role("option", name="Q2").click()
    settle(tab)
    press(tab, "0")
    expect(tab.get_by_text("Graded: 1 of 2 answers")).to_be_visible()


def test_everyone_who_said_it_is_graded_but_one_left_out(server, tab):
    visit(tab, server.url + "answers")
    upload(tab, "Name,Q1: Why? (2 pts)\nAnn Zorblat,It is cold.\nBo Quimby,It is cold.\n")
    open_view(tab, "What the class said")
    click(tab, "Who said it")
    click(tab, "Leave out")
    tab.get_by_label("Points").fill("0,5")
    click(tab, "Give it to 1 answer")
    click(tab, "Download")
    assert table_of(tab, "Points and feedback")["Points"].tolist() == ["", "0.5"]
    sheet = download(tab, "All students, to print").decode()
    assert (
        sheet.index("You wrote") < sheet.index("It is cold.") < sheet.rindex("Feedback") < sheet.index("+0.5")
    )
