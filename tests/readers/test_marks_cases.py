"""Small invented files in the shapes that other people's systems write, each with its right values."""

import json
import random
from pathlib import Path

import pytest

from eduanalytics import InputError
from eduanalytics.readers import read_answers, read_marks
from eduanalytics.readers.choices import Choices
from eduanalytics.readers.marks.inspection import inspect_marks
from tests.readers.sheets import by_name
from tests.readers.test_exports import mangled

CASES = Path(__file__).with_name("marks_cases")
RIGHT = json.loads((CASES / "right.json").read_text("utf-8"))
# The files that do not say enough, with the right reply to each doubt in turn. The others must raise none.
REPLIES = {
    "kahoot_report.xlsx": {"column Score (points)": "Left out"},
    "topic_heading_dropped.csv": {"column num": "Question"},
    "webwork_scr.csv": {"row PROB VALUE": "Maxima", "shares": "shares"},
    "western_as_cyrillic.csv": {"encoding": "cp1252"},
}


def of_kind(reader):
    return [name for name, right in RIGHT.items() if right["reader"] == reader and not right.get("refuse")]


@pytest.mark.parametrize("name", of_kind("marks"))
def test_marks(name):
    right, marks = RIGHT[name], read_marks(CASES / name, replies=REPLIES.get(name))
    facts = {
        "students": len(marks.earned),
        "questions": marks.earned.shape[1],
        "question_labels": list(marks.earned),
        "possible": marks.possible.tolist(),
        "maximum": marks.possible.filter(right.get("maximum", ())).to_dict(),
    }
    assert {key: facts[key] for key in facts if key in right} == {
        key: right[key] for key in facts if key in right
    }
    for (_, found), expected in zip(by_name(marks), right.get("earned", {}).values(), strict=False):
        assert found == pytest.approx(expected)
    text = " | ".join([*marks.earned, *marks.students["name"]])
    assert all(part in text for part in right.get("contains", ()))
    assert not any(part in text for part in right.get("lacks", ()))
    assert marks.doubts == ()


@pytest.mark.parametrize("name", of_kind("answers"))
def test_responses(name):
    found = read_answers(CASES / name)
    table = {who: [question.answers[who] for question in found.questions] for who in found.students.index}
    assert table == RIGHT[name]["answers"]


def test_item_statistics_are_refused():
    with pytest.raises(InputError, match="statistics for each question"):
        read_marks(CASES / "canvas_item_analysis.csv")


@pytest.mark.parametrize("name", ["quizizz.xlsx", "webwork_scr.csv"])
def test_what_cannot_be_read_as_it_stands_is_asked_about(name):
    assert read_marks(CASES / name).doubts


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "name", [name for name in of_kind("marks") if name.endswith(".csv") and "cyrillic" not in name]
)
def test_any_mangled_copy_with_any_replies_gives_marks_or_a_refusal(name):
    rng = random.Random(name)
    for _ in range(5):
        file = mangled(rng, CASES / name)
        found = inspect_marks(file)
        if found.marks and found.marks.doubts:
            replies = {doubt.key: rng.choice(list(doubt.options)) for doubt in found.marks.doubts}
            found = inspect_marks(file, Choices(replies=replies))
        assert found.refusal.remedy if found.refusal else (found.marks.possible >= 0).all()
