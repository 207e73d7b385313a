import io
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from eduanalytics.course import Course, exams
from eduanalytics.readers import read_skills
from tests import driving
from tests.readers.sheets import export

CHANGES = Path(__file__).parents[1] / "readers" / "changes"


def drop(tab, name):
    driving.upload(tab, name, (CHANGES / name).read_bytes())


def test_upload_an_export_tag_it_restart_and_find_it_all_there(server, tab):
    driving.visit(tab, server.url + "upload")
    tab.locator("input[type=file]").first.set_input_files(export("canvas_classic"))
    receipt = tab.get_by_text("Canvas classic quiz: 6 students, 5 questions, totals match.")
    expect(receipt).to_be_visible()
    tab.get_by_text("Last", exact=True).click()
    expect(tab.get_by_text("the last counts")).to_be_visible()
    # The sample's grid stays on screen until the run ends.
    driving.settle(tab)
    expect(tab.get_by_label("Wording of Q1")).to_have_value("Solve 3x + 4 = 19.")

    tab.get_by_placeholder("New skills").fill("Algebra, <b>Proof</b>")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("columnheader", name="<b>Proof</b>")).to_be_visible()
    # All in one instant, faster than the server can answer.
    tab.get_by_label("needs Algebra").evaluate_all("boxes => boxes.forEach((box) => box.click())")
    tab.get_by_label("Q2 needs Algebra").uncheck()
    tab.get_by_label("Q3 needs <b>Proof</b>").check()
    tab.get_by_label("Wording of Q2").fill("Which graph is a straight line?")
    tab.keyboard.press("Tab")
    expect(tab.get_by_text("in no rating: Q2.")).to_be_visible()
    driving.settle(tab)

    server.restart()
    driving.visit(tab, server.url + "upload")
    expect(receipt).to_be_visible()
    expect(tab.get_by_role("radio", name="Last")).to_be_checked()
    expect(tab.get_by_label("Wording of Q2")).to_have_value("Which graph is a straight line?")
    expect(tab.get_by_label("Q5 needs Algebra")).to_be_checked()
    table = read_skills(io.BytesIO(driving.download(tab, "Download tags")))
    assert table.astype(int).to_dict("list") == {"Algebra": [1, 0, 1, 1, 1], "<b>Proof</b>": [0, 0, 1, 0, 0]}

    tab.get_by_role("button", name="See the ratings").click()
    expect(tab.get_by_role("rowheader", name="Alpha Sampleton")).to_be_visible()


def test_two_files_dropped_at_once_make_one_tagged_exam(server, tab, tmp_path):
    marks, skills = tmp_path / "big.csv", tmp_path / "skills.csv"
    marks.write_text("Name,Q1,Q2\n" + "".join(f"S{n},1,0\n" for n in range(30_000)))
    skills.write_text("Question,Skills\nQ1,Proof")
    driving.visit(tab, server.url + "upload")
    tab.locator("input[type=file]").first.set_input_files([marks, skills])
    expect(tab.get_by_label("Q1 needs Proof")).to_be_checked()
    expect(tab.get_by_role("heading", name="Big", exact=True)).to_be_visible()


def test_a_tick_in_the_sample_is_kept_in_a_copy_and_the_next_one_too(server, tab):
    driving.visit(tab, server.url + "upload")
    for question in ("Q1", "Q2"):
        tab.get_by_label(f"{question} needs Maps").check()
    driving.settle(tab)
    driving.visit(tab, server.url + "upload")
    expect(tab.get_by_test_id("stSidebar")).to_contain_text("my copy")
    for question in ("Q1", "Q2"):
        expect(tab.get_by_label(f"{question} needs Maps")).to_be_checked()


def test_a_sheet_with_letter_ids_goes_straight_to_the_right_heatmap(server, tab):
    marks = {"Ann Lee": "1,1,1,1,0", "Bo Chen": "0,0,1,1,1", "Cy Dunn": "1,0,0,0,0", "Di Evans": "1,1,0,1,1"}
    rows = [f"{name},S441002{n},s{n}@example.org,{row}" for n, (name, row) in enumerate(marks.items(), 1)]
    driving.visit(tab, server.url + "upload")
    driving.upload(tab, "quiz.csv", "\n".join(["Name,Student ID,Email,Q1,Q2,Q3,Q4,Q5", *rows]))
    driving.upload(tab, "skills.csv", "Question,Skills\nQ1,Maps\nQ2,Maps\nQ3,Units\nQ4,Units\nQ5,Units")
    driving.click(tab, "See the ratings")
    expected = {"Ann Lee": "▲●", "Bo Chen": "▼▲", "Cy Dunn": "●▼", "Di Evans": "▲●"}
    expect(tab.get_by_role("rowheader")).to_have_count(len(expected))
    for name, symbols in expected.items():
        row = tab.get_by_role("row").filter(has=tab.get_by_role("rowheader", name=name))
        assert "".join(symbol for symbol in row.inner_text() if symbol in "▲●▼") == symbols


def test_a_maximum_typed_just_before_the_tap_is_kept(server, tab):
    driving.visit(tab, server.url + "upload")
    drop(tab, "nomax.csv")
    button = tab.get_by_role("button", name="These maxima are right")
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    tab.get_by_role("spinbutton", name="Q3").fill("12")
    tab.mouse.click(box["x"] + 10, box["y"] + 10)
    expect(button).to_be_hidden()
    [exam] = exams.load_exams(Course.open(next(server.home.rglob("*.course"))))
    assert exam.marks.possible.tolist() == [4, 6, 12, 6]


@pytest.mark.parametrize("pause", [60, 350])
def test_a_double_click_leaves_out_one_question(server, tab, pause):
    driving.visit(tab, server.url + "exam")
    box = tab.get_by_role("button", name="Leave out Q17").bounding_box()
    tab.mouse.move(box["x"] + 20, box["y"] + 10)
    for count in (1, 2):
        tab.mouse.down(click_count=count)
        tab.mouse.up(click_count=count)
        tab.wait_for_timeout(pause)
    driving.settle(tab)
    expect(tab.get_by_role("button", name="Bring back")).to_have_text([re.compile("Bring back Q17")])


def test_a_correction_in_a_second_tab_does_not_undo_a_regrade(server, tab):
    driving.visit(tab, server.url + "upload")
    drop(tab, "nomax.csv")
    other = tab.context.new_page()
    driving.visit(other, tab.url)
    driving.click(tab, "Replace marks")
    driving.upload(
        tab, "regraded.csv", (CHANGES / "nomax.csv").read_text().replace("Bo Chen,2", "Bo Chen,3"), 1
    )
    expect(tab.get_by_text("Changes 1 mark, for Bo Chen.")).to_be_visible()
    driving.click(tab, "Replace the marks of Nomax")
    driving.click(other, "These maxima are right")
    expect(other.get_by_role("alert").filter(has_text="another tab").first).to_be_visible()
    [exam] = exams.load_exams(Course.open(next(server.home.rglob("*.course"))))
    assert exam.marks.earned.at["Bo Chen", "Q1"] == 3


def test_a_refused_rename_is_retried_on_the_same_skill_and_a_deletion_undone(server, tab):
    driving.visit(tab, server.url + "upload")
    driving.open_view(tab, "Edit the skills")
    driving.click(tab, "Rename a skill")
    driving.choose(tab, "Skill", "Units")
    for name in ("Maps", "Conversions"):
        tab.get_by_label("New name").fill(name)
        driving.click(tab, "Rename the skill")
    expect(tab.get_by_role("button", name="Undo: Rename the skill Units to Conversions")).to_be_visible()
    driving.click(tab, "Delete a skill")
    driving.choose(tab, "Skill to delete", "Conversions")
    expect(tab.get_by_text("These lose the tag")).to_contain_text("in the bank")
    driving.click(tab, "Delete the skill Conversions")
    expect(tab.get_by_role("columnheader", name="Conversions")).to_be_hidden()
    driving.click(tab, "Undo: Delete the skill")
    expect(tab.get_by_role("columnheader", name="Conversions")).to_be_visible()


def test_ids_with_a_letter_go_from_upload_to_the_heatmap_with_no_correction(server, tab):
    marks = CHANGES.with_name("marks_cases") / "letter_ids_marks.csv"
    driving.visit(tab, server.url + "upload")
    driving.upload(tab, marks.name, marks.read_bytes())
    expect(tab.get_by_text("Table of marks: 4 students, 5 questions.")).to_be_visible()
    driving.upload(tab, "skills.csv", b"Question,Skills\nQ1,Proof\nQ3,Proof\nQ2,Maps")
    expect(tab.get_by_label("Q3 needs Proof")).to_be_checked()
    tab.get_by_role("button", name="See the ratings").click()
    expect(tab.get_by_role("rowheader")).to_have_count(4)
    # Cy Doe has 5, 1, 5, 3 and 2, each out of 5.
    row = tab.get_by_role("row").filter(has=tab.get_by_role("rowheader", name="Cy Doe"))
    expect(row.get_by_role("gridcell")).to_have_text(["64%", "▲2/2", "▼0/1"])


def test_a_reload_is_asked_about_only_while_files_wait(server, tab):
    asked = []
    tab.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    driving.visit(tab, f"{server.url}upload")
    driving.upload(tab, "quiz.csv", "Name,Q1,Q2\nAnn Ash,1,0\nBo Birch,0,1")
    driving.go_to(tab, "Overview")
    driving.visit(tab, f"{server.url}upload")
    assert not asked
    driving.upload(tab, "reading.md", "# Faults\n\nA fault is a break in rock. Faults slip in sudden jerks.")
    driving.go_to(tab, "Handouts")
    groups = tab.get_by_test_id("stTopNavSection").filter(visible=True)
    expect(groups.get_by_text("Give feedback")).to_have_css("font-weight", "600")
    expect(groups.get_by_text("See results")).to_have_css("font-weight", "400")
    tab.reload()
    assert asked == ["beforeunload"]
