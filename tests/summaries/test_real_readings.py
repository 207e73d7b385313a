"""Other people's readings, where they are beside the checkout."""

import re

import numpy as np
import pytest

from eduanalytics import InputError
from eduanalytics.readers import read_document
from eduanalytics.summaries import select, summarize
from eduanalytics.summaries.evaluation.rouge import rouge_n
from eduanalytics.summaries.selection.model import shipped_model
from scripts import fit_summary_weights


@pytest.mark.parametrize(
    ("name", "title", "kept", "furniture"),
    [
        (
            "wikipedia-tsne.html",
            "t-distributed",
            "machine learning algorithm",
            "Jump to|Privacy policy|Retrieved",
        ),
        (
            "carpentries-shell-lesson.html",
            "Navigating Files",
            "called the file system",
            "Skip to|Instructor View",
        ),
        ("eddie-module9-handout.docx", "Module 9", "high-frequency", "PAGEREF"),
        (
            "wilson-lessons-learned-2016.pdf",
            "Software Carpentry",
            "orders of magnitude in algo",
            r"Page \d+ of 24|blog1",
        ),
    ],
)
def test_real_files_lose_their_furniture(shared_data, name, title, kept, furniture):
    document = read_document(shared_data / "documents" / name)
    text = " ".join(paragraph.text for paragraph in document.paragraphs)
    assert document.title.startswith(title)
    assert kept in text
    assert not re.search(rf"{furniture}|\[\d+\]|[\ufffe\ufdd0\ufdd1]|[a-z]- (?!and|or)[a-z]", text)
    assert summarize([document]).sentences


def test_the_poster_has_too_little_text(shared_data):
    with pytest.raises(InputError, match=r"too little text to summarise \(20 words\)"):
        read_document(shared_data / "documents/carpentries-teaching-practices.pdf")


@pytest.fixture(scope="module")
def chapters(shared_data):
    return fit_summary_weights.read_chapters(shared_data / "summaries")


def test_the_shipped_weights_are_what_the_script_fits(chapters):
    fitted, shipped = fit_summary_weights.fit(chapters), shipped_model()
    assert fitted.sentence == pytest.approx(shipped.sentence, abs=0.02)
    assert fitted.pair == pytest.approx(shipped.pair, abs=0.02)


def test_coverage_is_well_ahead_of_lexrank(chapters):
    ours = [rouge_n(select(c.collection, c.budget).text, c.reference, 2).f for c in chapters]
    assert np.mean(ours) > 1.18 * np.mean([chapter.lexrank for chapter in chapters])
