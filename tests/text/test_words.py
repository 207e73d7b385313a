import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eduanalytics.text.language import detect_language
from eduanalytics.text.stop_words import NEGATIONS, STOP_WORDS
from eduanalytics.text.words import content_words, root, word_spans, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Earth's crust, 'thin'", ["earth's", "crust", "thin"]),
        ("1,200.5 km.Then 3, 4", ["1,200.5", "km", "then", "3", "4"]),
        ("Gro\u0308ße", ["größe"]),
        ("snake_case", ["snake", "case"]),
        ("", []),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


@settings(derandomize=True, max_examples=400)
@given(st.text("aÄß9 .,'’-\n\u0308") | st.text("aB9_ .,'"))
def test_spans_point_at_the_same_words(text):
    spans = word_spans(text)
    assert [span.text for span in spans] == words(text)
    assert all(words(text[span.start : span.end]) == [span.text] for span in spans)


@pytest.mark.parametrize("language", ["en", "de"])
def test_negations_are_not_stop_words(language):
    assert not NEGATIONS[language] & STOP_WORDS[language]


def test_words_that_other_stop_lists_drop_are_kept():
    assert content_words("The system has more interest") == ["system", "more", "interest"]


def test_the_language_is_that_of_most_texts_wherever_they_stand():
    texts = ["This is the preface."] * 600 + ["Das ist ein Satz und er ist nicht lang."] * 3000
    assert detect_language(texts) == "de"
    assert detect_language(texts[:700]) == "en"
    assert detect_language([]) == detect_language(["42"]) == "en"


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("en", "sink sinks sinking"),
        ("en", "subduct subducted subduction"),
        ("en", "boundary boundaries"),
        ("en", "earth earth's"),
        ("de", "prisma prismen"),
        ("de", "entsteht entstehen entstand"),
        ("de", "haus häuser häusern"),
    ],
)
def test_the_forms_of_a_word_share_one_root(language, forms):
    assert len({root(word, language) for word in forms.split()}) == 1
