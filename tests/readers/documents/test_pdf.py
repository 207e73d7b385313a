from tests.readers.documents.making import lines, pdf, read, shown, styled, texts


def test_powers_and_indices_keep_their_grouping():
    line = f"A tree has 2{styled('n+1', 'F', 7, 4)} leaves at speed v{styled('max', 'F', 7, -2)} or so."
    assert shown("a.pdf", pdf(lines(72, line))) == "A tree has 2^(n+1) leaves at speed v_max or so."


def test_a_stacked_fraction_stays_a_fraction():
    page = [(72, 700, "The chance is"), (139, 707, "1"), (139, 693, "2"), (149, 700, "for a fair coin.")]
    assert texts(read("a.pdf", pdf(page))) == ["The chance is 1/2 for a fair coin."]


def test_code_keeps_its_indentation():
    code = [
        (72 + 24 * n, 670 - 12 * n, styled(text, "C")) for n, text in enumerate(["for x in xs:", "n += 1"])
    ]
    content = pdf([*lines(72, "The loop below counts the items that the list holds:"), *code])
    assert shown("a.pdf", content).split("\n")[1:] == ["for x in xs:", "    n += 1"]


def test_a_question_at_the_top_of_each_page_is_no_running_head():
    pages = [lines(72, f"Question {n}: Name the layer.") for n in (1, 2, 3)]
    assert len(texts(read("a.pdf", pdf(*pages)))) == 3


def test_a_scan_is_a_picture_and_not_a_blank():
    assert shown("a.pdf", pdf([])) == "[image]"


def test_a_formula_that_is_mostly_powers_is_no_small_print():
    power = styled("(i+1)", "F", 7, 4)
    page = [
        *lines(72, "The targets and the inputs are related by this equation."),
        (200, 670, f"y{power} = a{power} + b{power} + c{power}"),
    ]
    assert texts(read("a.pdf", pdf(page)))[1:] == ["y^(i+1) = a^(i+1) + b^(i+1) + c^(i+1)"]


def test_a_long_title_is_not_passed_over_for_its_author():
    rows = [
        "Why Warm Rock Rises and Cold Plates Sink: An",
        "Account of Slabs, Plumes, Ridges and the",
        "Other Parts of a Restless Mantle",
    ]
    title = [(72, 740 - 20 * n, styled(row, "F", 18)) for n, row in enumerate(rows)]
    body = lines(
        72, *(f"Warm rock rises slowly while plate {n} sinks beneath it." for n in range(12)), top=640
    )
    assert read("a.pdf", pdf([*title, (72, 670, styled("Ada Quill", "F", 13)), *body])).title == " ".join(
        rows
    )
