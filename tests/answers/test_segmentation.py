from itertools import pairwise

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eduanalytics import InputError
from eduanalytics.answers import METHODS, find_keywords, group_similar, segment_answers
from eduanalytics.answers.segmenting.cohesion import segment_by_cohesion
from scripts import fit_segment_weights

AWKWARD = [
    *("", " \r\n ", "-", "=1+1", "![x](http://example.com/x.png)", "🌋. 🌊.", "...", "The. A. It."),
    *(
        "One.\r\n\r\nTwo.\r\n",
        "```\nif a != b:\n\n    x = 3.14\n```",
        "word " * 4000,
        "a" * 20_000,
        "a. " * 6000,
    ),
]


def pieces(text, method="sentences", classmates=(), **options):
    return [text[start:end] for start, end in segment_answers([text, *classmates], method, **options)[0]]


def assert_lossless(texts, method):
    for text, segments in zip(texts, segment_answers(texts, method), strict=True):
        edges = [0, *(edge for segment in segments for edge in segment), len(text)]
        stretches = [text[start:end] for start, end in pairwise(edges)]
        assert edges == sorted(edges)
        assert not "".join(stretches[::2]).strip()
        assert all(stretch and stretch == stretch.strip() for stretch in stretches[1::2])
        assert not any(text[edge - 1 : edge + 1].isalnum() for edge in edges if 0 < edge < len(text))


@pytest.mark.parametrize("method", METHODS)
def test_awkward_answers_lose_nothing_alone_or_together(method):
    for texts in ([], AWKWARD, *([text] for text in AWKWARD)):
        assert_lossless(texts, method)


FRAGMENTS = [*"aB7.!?`(;:-• \n\r\xa0🌋é", "magma ", "Plates sink. ", " because ", "1. ", "z.B. ", "```"]


@settings(max_examples=60)
@given(st.lists(st.lists(st.sampled_from(FRAGMENTS), max_size=40).map("".join), max_size=4))
def test_any_class_is_segmented_and_grouped_without_loss(texts):
    for method in METHODS:
        assert_lossless(texts, method)
    assert sorted(position for members in group_similar(texts) for position in members) == list(
        range(len(texts))
    )


@pytest.mark.parametrize(
    "expected",
    [
        ["Use a != b, e.g. when 3.14 is reached.", "then stop."],
        ["See https://example.com/page.The for more.", "It helps."],
        ["Es sinkt z.B. die Platte.", "Dann schmilzt sie."],
        ["Reasons:", "• it is cold", "• it is dense"],
        ["```\nx = 1\n\ny = 2\n```"],
    ],
)
def test_sentences_and_items(expected):
    assert pieces(" ".join(expected)) == expected


def test_only_a_sentence_of_over_twenty_words_is_cut_into_clauses():
    start, end = (
        "The slab sinks into the mantle",
        "because it is colder and denser than the rock that lies all around it",
    )
    assert len(f"{start} {end}".split()) == 20
    assert pieces(f"{start} {end}") == [f"{start} {end}"]
    assert pieces(f"{start} slowly {end}") == [f"{start} slowly", end]


def test_keywords_are_the_ten_commonest_lemmas():
    nouns = [
        "plate",
        "ridge",
        "slab",
        "wave",
        "rock",
        "fault",
        "basin",
        "island",
        "ocean",
        "crystal",
        "lake",
    ]
    texts = [
        f"The {noun}s and a {noun}, not 12." for rank, noun in enumerate(nouns) for _ in range(11 - rank)
    ]
    assert find_keywords(texts) == nouns[:10]
    assert find_keywords(["Die Gebirge und des Gebirges Gipfel sind nicht alt."])[0] == "gebirge"


def test_clauses_merge_until_a_new_keyword_appears():
    text = "I think so. The magma rises. Magma is rising. That is all. Glaciers melt."
    assert pieces(text, "keywords", keywords=["magma", "rise", "glacier"]) == [text[:-15], "Glaciers melt."]
    assert pieces(text, "keywords", keywords=["magma"]) == [text]


def test_cohesion_parts_topics_that_the_class_keeps_apart():
    magma = "Hot magma rises at the ridge. It cools and the magma becomes basalt."
    ice = "Glaciers carve deep valleys. They leave moraines where the glaciers melt."
    classmates = [
        "Magma rises and cools. Basalt forms at a ridge.",
        "Glaciers melt. Moraines lie in valleys.",
    ] * 5
    assert pieces(f"{magma} {ice}", "cohesion", classmates) == [magma, ice]


def test_a_blank_line_separates_and_a_wrapped_line_does_not():
    wrapped = "The slab is much colder than the\r\nmantle around it, so it sinks."
    assert pieces(f"{wrapped}\r\n\r\nIt is cold.", "cohesion") == [wrapped, "It is cold."]


def test_a_short_answers_headings_and_paragraphs_separate():
    lines = ["Frames are joined.", "Advantage: less delay", "Disadvantage:\nmore delay"]
    assert pieces("\n".join(lines), "cohesion") == lines
    assert pieces("Frames are joined. They are sent.\nThey are frames.", "cohesion")[-1] == "They are frames."


def test_a_sentence_that_classmates_also_write_stands_alone():
    stock = "The slab is cold and brittle."
    assert stock in pieces(f"A slab sinks. {stock} A slab breaks.", "cohesion", [stock, stock])


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (["a"] * 20_001, {}, "limit is 20,000"),
        (["a", "a" * 20_001], {}, "Answer 2 .* limit is 20,000"),
        ([float("nan")], {}, "not text"),
        (["a"], {"method": "magic"}, "cohesion"),
        (["a"], {"language": "fr"}, "en and de"),
    ],
)
def test_refusals_name_the_cause(texts, options, message):
    with pytest.raises(InputError, match=message):
        segment_answers(texts, **options)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_weights_fitted_on_english_find_german_boundaries(shared_data):
    classes = fit_segment_weights.read_classes(shared_data / "boundaries")
    english = [fit_segment_weights.examples(group) for group in classes if group.language == "en"]
    weights = fit_segment_weights.fit(pd.concat(english))
    for group in (group for group in classes if group.language == "de"):
        counts = fit_segment_weights.tally(group, segment_by_cohesion(group.texts, "de", weights))
        assert 2 * counts["hits"] / (counts["cuts"] + counts["wanted"]) > 0.75
