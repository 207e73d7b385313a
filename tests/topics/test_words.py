import pytest
from hypothesis import given
from hypothesis import strategies as st

from eduanalytics.topics import pieces, plain_text, recoded
from eduanalytics.topics.words.vocabulary import learn_vocabulary

MARKUP = [
    "$",
    "$$",
    "\\",
    "\\(",
    "\\)",
    "{",
    "}",
    "<math>",
    "</math>",
    "<mfrac>",
    "<mi>",
    "<!--",
    "&",
    "1",
    ".",
    "é",
    " ",
    "x",
    "-",
    "^",
    "\0",
    "²",
]


def test_the_papers_freezer_problem():
    text = (
        "<p>A deep freezer has a temperature of -20 ° C when it is turned off.</p><p>&nbsp;</p>"
        "<p>The temperature then rises at 0.7 ° C per minute.</p>"
    )
    assert " ".join(recoded(text)) == (
        "a deep freezer has a temperature of − ‹degrees› c when it is turned off "
        "the temperature then rises at ‹degrees› c per minute"
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "7 42 3.14 3/7 $2.75 100% 90° #4",
            "‹digit› ‹number› ‹decimal› ‹fraction› ‹money› ‹percent› ‹degrees› ‹item›",
        ),
        ("1,200 and 3,5 and .5 and 12 €", "‹number› and ‹decimal› and ‹decimal› and ‹money›"),
        ("$5 and $10", "‹money› and ‹money›"),
        ("$3$ crates at $$\\$4$$", "‹digit› crates at ‹money›"),
        (r"$$\frac{3}{4} \times 30^\circ \leq 5\%$$", "‹fraction› × ‹degrees› ≤ ‹percent›"),
        (r"\(\left(\frac{x}{2}\right)^{2}\) \sqrt{y}", "/ x ‹digit› ‹squared› ‹root› y"),
        ("<math><mfrac><mn>3</mn><mn>4</mn></mfrac><mo>&lt;</mo><mi>x</mi></math>", "‹fraction› < x"),
        ("<m:math><m:msup><m:mi>x</m:mi><m:mn>2</m:mn></m:msup></m:math>", "x ‹squared›"),
        ("x<sup>2</sup> or x² or $x^2$", "x ‹squared› or x ‹squared› or x ‹squared›"),
        ('<img src="a" data-equation-content="\\frac{1}{2}">', "‹fraction›"),
        ("Name the rock in [image]", "name the rock in"),
        (r"One\nTwo \neq", "one two ≠"),
        ("Which floats?\nA. Basalt\nB. Pumice\nC. Vitamin C", "which floats basalt pumice vitamin c"),
        ("Find (a) its mass and (b) f(b) here.", "find its mass and f b here"),
        ("Solve for b. Then find a", "solve for b then find a"),
        ("x < 3 and y > 2", "x < ‹digit› and y > ‹digit›"),
        ("the y-intercept of x-y is well-known", "the y intercept of x − y is well known"),
        ("Größe, e\u0301te\u0301, площадь, क्षेत्रफल, 面积", "größe été площадь क्षेत्रफल 面 积"),
    ],
)
def test_recoding(text, words):
    assert " ".join(recoded(text)) == words


@given(st.lists(st.sampled_from(MARKUP), max_size=30).map("".join) | st.text(max_size=30))
def test_any_text_can_be_read(text):
    assert all(word and " " not in word for word in recoded(text))
    assert all(piece.text for piece in pieces(text))


@pytest.mark.timeout(60)
@pytest.mark.parametrize(
    "unit",
    ["\\(", "$ ", "$a ", "<math>", "<math ", "<img ", "![", "![](", "1,", "1", "a-", "<sup>", "\\frac{"],
)
def test_markup_that_never_closes_is_read_in_linear_time(unit):
    text = unit * 60_000 + " end"
    assert recoded(text)[-1] == "end"
    assert pieces(text)[-1].text.endswith("end")


def test_phrases_and_base_forms_hold_for_new_texts():
    things = ["apple", "pear", "plum", "fig", "lime", "kiwi"]
    texts = [
        f"Square root of the {thing}. Count one {other} or {thing}s" for thing in things for other in things
    ]
    vocabulary, counts = learn_vocabulary(texts)
    assert vocabulary.tokens(["The square roots of figs", "", "root square"]) == [
        ["square root", "fig"],
        [],
        [],
    ]
    assert (vocabulary.counts(texts) != counts).nnz == 0


def test_german_stop_words_and_endings():
    texts = ["Berechne die Fläche von dem Kreis.", "Wie groß sind die Flächen der Kreise?"]
    assert learn_vocabulary(texts)[0].tokens(texts) == [["fläche", "kreis"]] * 2


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"Solve $$x=2$$,\n$$y \neq 3$$", "Solve $$x=2$$,\n$$y \\neq 3$$"),
        (r"the mean\nof ten. \n Then\r\nuntil noon", "the mean\nof ten. \n Then\nuntil noon"),
        (r"Part A:\nFind it.\n\nWhy?", "Part A:\nFind it.\n\nWhy?"),
    ],
)
def test_an_exports_escaped_line_break_is_a_line_break(typed, shown):
    assert plain_text(typed) == shown


@pytest.mark.parametrize(
    "text",
    [
        r'What does print("one\ntwo") show?',
        r"Split on '\n' or on `a\nb`.",
        r"What does \n mean, and is it the same as \n?",
        r"Open C:\new\notes.txt",
        r"$\nu \ne 0, \nabla f \notin S \\n$",
    ],
)
def test_a_backslash_and_an_n_that_mean_something_else_stay(text):
    assert plain_text(text) == text
