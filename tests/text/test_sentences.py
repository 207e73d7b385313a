import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eduanalytics.text.sentences import sentence_spans


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Mt. St. Helens erupted.", "Ash fell, e.g. Spokane had 13 mm."]),
        ("en", ["See Fig. 3 and Wilson et al. (2016).", "The answer is no.", "Pi is 3.14 or so."]),
        ("en", ["Test a != B at https://a.example/x?Y=1.Z first.", "Then stop!"]),
        ("en", ["Run `echo Done. Next` once.", "```\nx = 1. Y\n\nZ = 2\n```"]),
        ("en", ["The magnitude was 7.", "The waves are P and S.", "They differ, says J. Tuzo Wilson."]),
        ("en", ["1. The crust cools.", "2. It sinks."]),
        ("en", ["A. The crust cools."]),
        ("en", ["There are n! orders, which the println! macro shows."]),
        ("en", ["it sinks!", "then it melts."]),
        ("en", ["It lasts 250 ms.", "Ms. Lee timed it over 3 m.", "Nobody else did."]),
        ("en", ["We predict y from x.", "However, Brown v. Board was in the U.S.", "It began in Topeka."]),
        ("en", ["(See Chapter 18.)", "Graphs (a.k.a. Bayesian networks) help the U.S. Navy."]),
        ("en", ["It is in Sec. II.", "See Secs. IV and V, App. B, Refs. 3 and 4 and Fig. S1."]),
        ("en", ["Press Tab.", "A menu opens in 5 sec.", "X marks it."]),
        (
            "de",
            ["Wir wählen Attribut A.", "Je kleiner es ist, desto eher wird es 0.", "Durch Glättung nicht."],
        ),
        ("en", ["Why?", "because it cools .", "Then it sinks… and melts."]),
        ("de", ["Sie sagte „Es bebt.“", "Dann kam der 3. Stoß, d. h. Stufe 7.", "Danach war Ruhe."]),
        ("de", ["Es gibt z.B. Die Alpen bzw. Das Jura.", "Am 3. Mai bebte es, vgl. Abb. 2.", "Das ist gut."]),
        ("de", ["Die Stadt hat 3 Mio. Einwohner.", "Das kostet 2 Mrd.", "Das ist viel."]),
        ("de", ["1. Die Kruste sinkt, z. B. Japan zeigt das.", "2. Der Mantel steigt."]),
    ],
)
def test_sentences_end_where_a_reader_ends_them(language, sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text, language)] == sentences


def test_a_blank_line_separates_and_a_wrapped_line_does_not():
    text = "Plates 🌋\r\n\r\nThe crust\r\nsinks."
    assert [text[start:end] for start, end in sentence_spans(text)] == ["Plates 🌋", "The crust\r\nsinks."]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*"aB7.!?`( \n\r\xa0🌋", "Mt. ", "The ", " 7. ", "```"])).map("".join))
def test_only_white_space_is_left_out(text):
    pieces = [text[start:end] for start, end in sentence_spans(text)]
    assert all(piece and piece == piece.strip() for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Solve x + 4 = 12. Round your answer.", 2),
        ("It has 3. Waves differ.", 2),
        ("Do 1. Open it 2. Shut it", 1),
    ],
)
def test_an_english_sentence_may_end_in_a_number_outside_a_list(text, count):
    assert len(sentence_spans(text, "en")) == count
