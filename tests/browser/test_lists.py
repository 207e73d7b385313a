import re

from playwright.sync_api import expect

from eduanalytics.text.folding import fold
from tests import driving


def test_a_list_is_sorted_and_opened_by_keyboard_and_the_student_stays_open(server, tab):
    driving.visit(tab, server.url + "students?list=Furthest+behind")
    names = tab.get_by_role("rowheader")
    expect(names.first).to_be_visible()
    everyone = sorted(names.all_inner_texts(), key=str.casefold)
    driving.click(tab, re.compile("^Student$"))
    expect(names.first).to_have_text(everyone[0])
    tab.keyboard.press("Enter")
    expect(names.first).to_have_text(everyone[-1])
    names.first.get_by_role("button").focus()
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    student, opened = tab.get_by_role("combobox", name="Student"), re.compile(re.escape(everyone[-2]))
    expect(student).to_have_value(opened)
    standing = tab.get_by_text("overall · class").inner_text()
    tab.get_by_text("Projector mode", exact=True).click()
    driving.settle(tab)
    expect(student).not_to_have_value(opened)
    assert tab.get_by_text("overall · class").inner_text() == standing
    tab.get_by_text("Projector mode", exact=True).click()
    expect(student).to_have_value(opened)


def test_who_moves_is_sorted_within_its_dialog(server, tab):
    driving.visit(tab, server.url + "students")
    tab.get_by_role("slider", name="Good: at least").press("PageDown")
    driving.click(tab, "Who moves")
    dialog = tab.get_by_role("dialog")
    dialog.get_by_role("button", name="Student", exact=True).click()
    expect(dialog.get_by_role("columnheader").first).to_have_attribute("aria-sort", "ascending")
    names = dialog.get_by_role("rowheader").all_inner_texts()
    assert len(names) > 1 and names == sorted(names, key=fold)
