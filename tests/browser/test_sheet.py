from playwright.sync_api import expect

from eduanalytics.course import Course
from eduanalytics.course.records import exams
from tests import driving

CLASS = "".join(f"Student {n},{n % 5},{n % 3},<b>{n}</b>\n" for n in range(2, 901))


def give_role(tab, label, role):
    tab.get_by_role("button", name=label).click()
    tab.get_by_role("menuitemradio", name=role, exact=True).click()


def test_any_row_is_corrected_by_mouse_or_keyboard_and_other_headings_lose_nothing(server, tab):
    driving.visit(tab, server.url + "upload")
    driving.upload(tab, "quiz.csv", f"Name,Q1 /4,Q2 /2,Comment\n{CLASS}")
    expect(tab.get_by_text("899 students").first).to_be_visible()
    driving.open_view(tab, "Correct the reading")
    expect(tab.get_by_role("cell", name="<b>2</b>", exact=True)).to_be_visible()

    tab.get_by_placeholder("Find a name or a row number").fill("450")
    give_role(tab, "Row 450: Student", "Left out")
    expect(tab.get_by_text("898 students").first).to_be_visible()

    tab.get_by_placeholder("Find a name or a row number").fill("student 61")
    expect(tab.get_by_role("button", name="Row 610: Student")).to_be_visible()
    tab.get_by_role("button", name="Row 61: Student").focus()
    # Twice, without waiting for the server.
    for key in ["ArrowDown", "Enter", "End", "Enter"] * 2:
        tab.keyboard.press(key)
    expect(tab.get_by_text("896 students").first).to_be_visible()
    expect(tab.get_by_role("button", name="Row 611: Left out")).to_be_focused()

    tab.get_by_placeholder("Find a name or a row number").fill("")
    give_role(tab, "Row 2: Student", "Headings")
    expect(tab.get_by_role("combobox", name="Headings are in")).to_have_value("Row 2")
    give_role(tab, "Row 1: Left out", "Headings")
    expect(tab.get_by_role("combobox", name="Headings are in")).to_have_value("Row 1")
    expect(tab.get_by_text("896 students").first).to_be_visible()


def test_a_maximum_that_is_still_being_typed_is_confirmed_too(server, tab):
    driving.visit(tab, server.url + "upload")
    driving.upload(tab, "quiz.csv", "Name,Q1,Q2\nAnn,4,1\nBo,2,2\nCy,0,1")
    tab.get_by_role("spinbutton", name="Q1").fill("9")
    driving.click(tab, "These maxima are right")
    [course] = server.home.rglob("*.course")
    saved = Course.from_bytes(course.read_bytes())
    assert exams.load_exam(saved, *exams.exam_names(saved)).marks.possible.tolist() == [9, 2]
