"""LaTeX, Markdown and plain text."""

import pytest

from eduanalytics.readers.documents import read_content
from eduanalytics.text.blocks import Role
from tests.readers.documents.making import file, outline, read, shown, texts


def test_beamer_slides():
    source = r"""\documentclass{beamer}\title[T]{Tides}\begin{document}\frame{\titlepage}
        \begin{frame}[fragile]{Cause}\begin{itemize}[<+->]
        \item<2-> The \alert{Moon} pulls \pause the oceans.\end{itemize}\end{frame}\end{document}"""
    document = read("a.tex", source)
    assert (document.title, outline(document)) == (
        "Tides",
        [(("Cause",), "The Moon pulls the oceans.", ["Moon"])],
    )


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"Gr\"o\ss e is 5\,\% -- or ``so''. % unseen", "Größe is 5 % – or “so”."),
        (r"\newcommand{\half}[1]{\frac{#1}{2}}It is $\half{a+b}$.", "It is (a+b)/2."),
        (r"So \begin{align} a &= 1 \\ b &= 2. \end{align}", "So a = 1; b = 2."),
        (r"It is \sout{four} \textcolor{red}{five} \SI{3}{\micro\metre}.", "It is five 3 micro metre."),
        (r"Type \verb|50% & {| now.", "Type 50% & { now."),
        (r"It uses \mytool here, as in \ref{a}.", "It uses [symbol] here, as in [reference]."),
        (r"\mytool is quick.", "[symbol] is quick."),
        (r"It holds on $[0,1)$ for \emph{all} of them.", "It holds on [0,1) for all of them."),
        (r"It grows as $x$ [roughly] does \dots [so] on.", "It grows as x [roughly] does … [so] on."),
    ],
)
def test_latex_keeps_the_meaning(source, text):
    assert texts(read("a.tex", source)) == [text]


def test_a_latex_command_that_calls_itself_ends():
    assert texts(read("a.tex", r"\def\a{\a\a} Rock bends. \a")) == ["Rock bends."]


def test_an_exam_paper_keeps_its_labels_and_sets_its_answers_apart():
    source = r"""\begin{questions}\question[2] Is $x^2$ even?
        \begin{choices}\choice No \CorrectChoice Yes\end{choices}\begin{solution}Square it.\end{solution}
        \question \begin{parts}\part[1] Why?\end{parts}\end{questions}"""
    assert [
        (b.label, b.text, b.depth, b.correct, b.role) for b in read_content(file("a.tex", source)).blocks
    ] == [
        ("1.", "Is $x^2$ even?", 1, False, Role.TEXT),
        ("A.", "No", 2, False, Role.TEXT),
        ("B.", "Yes", 2, True, Role.TEXT),
        ("", "Square it.", 1, False, Role.SOLUTION),
        ("2.", "", 1, False, Role.TEXT),
        ("(a)", "Why?", 2, False, Role.TEXT),
    ]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("So $y = a*x + b*z$ holds.", "So y = a*x + b*z holds."),
        ("So $ y = a*x + b*z $ holds.", "So y = a*x + b*z holds."),
        (r"Take $h = [1 \; 2]$ and \(x_1 < y_1\).", "Take h = [1 2] and x_1 < y_1."),
        ("Pens cost $2 and ink $3.", "Pens cost $2 and ink $3."),
        ("It is ~~four~~ five.", "It is five."),
        (
            'It forms.{% include aside.html id="a" %} It [grows]({{ site.url }}/a).\n{: .note}',
            "It forms. It grows.",
        ),
        ("Type `{% raw %}` first.", "Type {% raw %} first."),
        ("```{note}\n:class: x\nRock bends {cite}`reid`.\n```", "Rock bends."),
        ("Rock bends [@reid, p. 3] and breaks [@a; @b].", "Rock bends and breaks."),
        ("The model of [@reid] is taken from {cite}`ito_2`.", "The model of [reid] is taken from [ito_2]."),
        ("Rock bends.`\\newline`{=tex} It breaks.", "Rock bends. It breaks."),
        ("Press ![a key](k.png) twice.", "Press [image] twice."),
    ],
)
def test_markdown_keeps_the_meaning(source, text):
    assert texts(read("a.md", source)) == [text]


def test_the_front_matter_gives_the_title():
    assert (
        read("index.md", '---\nlayout: post\ntitle: "Deltas: a guide"\n---\nSand drops.').title
        == "Deltas: a guide"
    )


CODE = "# count them\nfor x in xs:\n    if x:\n        n += 1"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.txt", CODE),
        ("a.md", f"```python\n{CODE}\n```"),
        ("a.html", f"<pre>{CODE}</pre>"),
        ("a.tex", f"\\begin{{lstlisting}}[language=Python]\n{CODE}\n\\end{{lstlisting}}"),
    ],
    ids=lambda text: text[:6],
)
def test_code_keeps_its_indentation(name, source):
    assert shown(name, source) == CODE
