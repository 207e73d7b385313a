"""Two uploaded tables, a threshold, a node and a cell, against numbers worked out here."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from eduanalytics.bundled import SAMPLES_FOLDER
from tests.browser.test_skills import click_node, move
from tests.driving import go_to, upload, visit


@pytest.mark.parametrize("name", ["paper", "fractions", "ecpe", "timss2007"])
def test_the_page_shows_what_pandas_counts(request, server, tab, name):
    if name == "paper":
        files = SAMPLES_FOLDER / "paper/exam.csv", SAMPLES_FOLDER / "paper/exam_skills.csv"
    else:
        folder = request.getfixturevalue("shared_data") / "skills" / name
        files = folder / "marks.csv", folder / "skills.csv"
    marks, tags = (pd.read_csv(file, index_col=0) for file in files)
    skill = tags.sum().idxmax()
    own = marks[tags.index[tags[skill] == 1]]
    passed, marked = own.sum(axis=1), own.count(axis=1)
    good, weak = (
        (rule & (marked > 0)).sum() for rule in (100 * passed >= 65 * marked, 100 * passed <= 30 * marked)
    )

    visit(tab, server.url + "upload")
    for file in files:
        upload(tab, file.name, file.read_bytes())
    go_to(tab, "Skills")
    move(tab, "Good: at least", -10)
    click_node(tab, skill)
    average = (marked > 0).sum() - good - weak
    expect(tab.get_by_test_id("stMain")).to_contain_text(
        f"▲ {good:,} good ● {average:,} average ▼ {weak:,} weak"
    )

    student = marked.idxmax()
    search = tab.get_by_role("textbox", name="Find a student")
    search.click()  # A pointer left on the lattice would have the heatmap show the circle under it.
    search.fill(student)
    expect(tab.locator("tbody th.name")).to_have_text([student])
    tab.locator(f'td[title*="\\a {skill}:"]').click()
    expect(tab.get_by_role("dialog")).to_contain_text(
        f"{passed[student]:g} of {marked[student]} questions passed"
    )
