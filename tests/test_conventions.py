import importlib
import inspect
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from eduanalytics import InputError, readers
from eduanalytics.answers import SegmentedClass, group_similar, segment_answers
from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.skills import analyse_questions, assess, build_lattice, find_blind_spots
from eduanalytics.study import study_pack
from eduanalytics.summaries import Document, Paragraph, prepare, summarize
from eduanalytics.topics import Bank, fit_topics, suggest_tags

FOLDER = SAMPLES_FOLDER / "earth_science"
TEXTS = pd.Series(
    [
        "Area of a circle",
        "Radius of a circle",
        "Area from the radius",
        None,
        "Toss a fair coin",
        "Toss a coin twice",
        "A fair toss, twice",
    ],
    list("gfedcba"),
)
TAGS = pd.Series(["Geometry", "Geometry", None, None, "Chance", "Chance", None], TEXTS.index)
READING = Document("a.txt", "Faults", (Paragraph("A fault is a crack along which rock has slipped."),))
TABLE = pd.DataFrame({"Maps": [1, 0]}, ["Q1", "Q2"])

TAKING_TEXTS = [
    lambda texts: fit_topics(texts, k=2),
    lambda texts: fit_topics(TEXTS, k=2).transform(texts),
    lambda texts: suggest_tags(texts, list(TAGS)),
    lambda texts: study_pack("Faults", exam_texts=texts),
    segment_answers,
    group_similar,
]
NO_TEXTS = [
    "One text",
    {"ann": "It sinks."},
    TEXTS.to_frame("text"),
    Bank(("1",), ("Add.",), ((),)),
    [1, 2],
    [["It sinks."]],
    [b"It sinks."],
    Path("texts.csv"),
]


@pytest.mark.parametrize("call", TAKING_TEXTS)
@pytest.mark.parametrize("wrong", NO_TEXTS)
def test_what_is_no_list_of_texts_is_refused(call, wrong):
    with pytest.raises(TypeError, match=r"not .*text"):
        call(wrong)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: summarize(["reading.html"]), "item that is str, not Document. Use read_document"),
        (lambda: summarize(READING), "is Document, not a list"),
        (lambda: summarize([READING], words=0.05), "not a whole number"),
        (lambda: study_pack("Faults", documents=[Path("reading.html")]), "Use read_document"),
        (lambda: study_pack("Faults", problems="problems.csv"), "problems is str"),
        (lambda: analyse_questions(TABLE), "is DataFrame, not Marks. Use Marks.from_frame"),
        (lambda: assess(readers.read_marks(FOLDER / "final.csv"), TABLE), "Use build_lattice"),
        (lambda: build_lattice("skills.csv"), "is str, not DataFrame"),
        (lambda: build_lattice(pd.DataFrame({"Maps": ["yes", "no"]})), "True and False"),
        (lambda: find_blind_spots(TABLE.reset_index()), "True and False"),
        (lambda: suggest_tags(TEXTS, TAGS.to_dict()), "tags is dict"),
        (lambda: suggest_tags(TEXTS, TAGS.reset_index(drop=True)), "not labelled as the texts"),
        (lambda: readers.read_marks(TABLE), "open binary file, not DataFrame"),
        (lambda: readers.read_problems(TEXTS), "open binary file, not Series"),
        (lambda: SegmentedClass(["It sinks."]), "answers is list"),
    ],
)
def test_a_wrong_type_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_series_keeps_its_index_and_an_empty_cell_is_an_empty_text():
    model = fit_topics(TEXTS, k=np.int64(2))
    for result in (model.proportions, model.transform(TEXTS), model.tokens(TEXTS), segment_answers(TEXTS)):
        assert result.index.equals(TEXTS.index)
    assert model.proportions.loc["d"].isna().all()
    assert segment_answers(TEXTS)[["d", "g"]].tolist() == [[], [(0, 16)]]
    assert [3] in group_similar(TEXTS.astype("category"))
    offered = [problem.id for problem in study_pack("Fair coins", problems=TEXTS).problems]
    assert offered in (["c"], ["c", "b", "a"]), "by words alone, or by meaning too"
    assert SegmentedClass(TEXTS).excerpts["g"][0].text == "Area of a circle"


def test_tags_are_joined_on_their_labels():
    expected = suggest_tags(TEXTS, list(TAGS))
    assert expected["skill"][["e", "a"]].tolist() == ["Geometry", "Chance"]
    pd.testing.assert_frame_equal(suggest_tags(TEXTS, TAGS.dropna().sort_index()), expected)


def test_a_generator_is_read_once_and_a_whole_float_is_a_number():
    assert summarize((reading for reading in [READING]), words=10.0).words == 10


@pytest.mark.parametrize("system", ["skills", "topics", "summaries", "answers", "study"])
def test_every_public_function_is_checked(system):
    package = importlib.import_module(f"eduanalytics.{system}")
    functions = filter(inspect.isfunction, (getattr(package, name) for name in package.__all__))
    # These take one text, and run for every problem of a bank.
    assert {f.__name__ for f in functions if not hasattr(f, "__wrapped__")} <= {
        "pieces",
        "plain_text",
        "recoded",
    }


def test_results_print_briefly_and_readers_are_listed():
    marks, bank = readers.read_marks(FOLDER / "final.csv"), readers.read_problems(FOLDER / "problems.csv")
    profile = assess(marks, build_lattice(readers.read_skills(FOLDER / "final_skills.csv")))
    documents = [readers.read_document(path) for path in (FOLDER / "readings").iterdir()]
    answers = readers.read_answers(FOLDER / "answers.csv")
    for result in (marks, profile, bank, documents[0], prepare(documents), answers, answers.questions[0]):
        assert len(repr(result)) < 600
    assert "earned=<DataFrame 121 x 30>" in repr(marks)
    assert {"read_marks", "read_document"} <= set(dir(readers))
