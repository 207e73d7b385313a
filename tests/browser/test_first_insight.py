"""From a first visit to a heatmap, with an export, its paper and the outcomes. A drop counts as a click."""

import pytest
from playwright.sync_api import expect

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.readers import read_skills
from tests import driving
from tests.hub import hub

SAMPLE = SAMPLES_FOLDER / "earth_science"
EXPORT, PAPER, OUTCOMES = (
    SAMPLE / name for name in ("review_test.csv", "review_test_paper.docx", "outcomes.txt")
)


class Instructor:
    def __init__(self, tab):
        self.tab, self.main, self.clicks = tab, tab.get_by_test_id("stMain"), 0

    def click(self, name):
        self.clicks += 1
        driving.click(self.tab, name)

    def drop(self, *files):
        self.clicks += 1
        self.tab.locator("input[type=file]").first.set_input_files(files)
        driving.settle(self.tab)

    def share_tagged_rightly(self):
        truth = read_skills(SAMPLE / "review_test_skills.csv")
        ticks = self.main.locator("input[type=checkbox]:checked").evaluate_all(
            "all => all.map(t => t.ariaLabel)"
        )
        return sum(truth.at[tuple(tick.split(" needs "))] for tick in ticks) / len(truth)

    def see_the_heatmap(self):
        self.click("See the ratings")
        expect(self.main.get_by_role("rowheader").first).to_be_visible()
        expect(self.main.get_by_role("group", name="The lattice")).to_contain_text("Seismic waves")


@pytest.mark.usefixtures("sentence_model")
def test_with_the_three_files_dropped_together(server, tab):
    she = Instructor(tab)
    driving.visit(tab, server.url)
    she.click("Use my own marks")
    she.drop(PAPER, EXPORT, OUTCOMES)
    expect(she.main).to_contain_text("Skills are suggested for 20 questions")
    she.click("sure ones")
    she.click("Accept")
    assert she.share_tagged_rightly() >= 0.85
    she.see_the_heatmap()
    assert she.clicks == 5


def test_with_no_model_and_a_download_that_fails(tab, home, no_model):
    she = Instructor(tab)
    with hub() as (environment, requests), driving.Server(home, environment=environment) as server:
        driving.visit(tab, server.url)
        she.click("Use my own marks")
        she.drop(EXPORT)
        she.drop(PAPER)
        she.drop(OUTCOMES)
        expect(she.main).to_contain_text("Matched by words alone")
        assert not requests
        she.click("Download it")
        expect(she.main).to_contain_text("huggingface.co cannot be reached")
        assert requests
        she.click("Accept all suggestions")
        assert she.share_tagged_rightly() >= 0.6
        she.see_the_heatmap()
        assert she.clicks == 7
