import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eduanalytics.text.markup import html_to_text

HALF = "<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>One\nline.</p>  <p>Two&nbsp;&amp; <em>three</em>.</p>", "One line.\nTwo & three."),
        ("a<br>b<BR />c", "a\nb\nc"),
        ("<ul><li>a</li><li>b</li></ul>", "• a\n• b"),
        ('<p style="color: red">x &lt; 3</p><script>alert(1)</script><!-- unseen -->', "x < 3"),
        ('Solve <img src="eq.png" alt="x^2 > 4">.', "Solve x^2 > 4 ."),
        ("<p>x < 3 and y > 2</p>", "x < 3 and y > 2"),
        ("<table><tr><td>1</td><td>2</td></tr></table>", "1 | 2"),
        ("<pre>a\nb</pre>", "a\nb"),
        ("<p>Not <s>four</s> <del>six</del> <ins>five</ins>.</p>", "Not five."),
        ('<p>A <span style="text-decoration: line-through">dog</span> cat</p>', "A cat"),
        (
            "2<sup>n</sup><sup>+1</sup>, 2<sup>n</sup>x, log<sub>2</sub>8, 4<sup>th</sup>",
            "2^(n+1), 2^(n)x, log_(2)8, 4th",
        ),
        ("e<sup>x<sup>2</sup></sup>", "e^(x^2)"),
        ("<pre>if x:\n    n += 1\n\n\treturn</pre>", "if x:\n    n += 1\n\n\treturn"),
        ("<p>if x:<br>&nbsp; &nbsp; n += 1</p>", "if x:\n    n += 1"),
        ('<p>if x:</p><p style="padding-left: 40px">n += 1</p>', "if x:\n    n += 1"),
        (
            '<ol start="3"><li><p>Heat</p><ol type="a"><li>Stir</li></ol></li><li>Cool</li></ol>',
            "3. Heat\n  a. Stir\n4. Cool",
        ),
        ("<table><tr><td></td><td>b</td></tr><tr><td>c</td><td></td><td>e</td></tr></table>", "| b\nc | | e"),
        ('<p><img src="a.png" alt="a.png"></p>', "[image]"),
        ('<p><img src="a.png" alt="My sketch"></p>', "[image: My sketch]"),
        ('<p><video src="a.mp4"></video></p>', "[object]"),
        ('5 <span style="font-family: Symbol">m</span>m', "5 μm"),
        (f"<p>3{HALF} or {HALF}</p>", "3 1/2 or 1/2"),
        ("<math><msqrt><mn>9</mn></msqrt></math>", "√(9)"),
        (f'<span class="katex"><span>{HALF}</span><span class="katex-html">21</span></span>', "1/2"),
        (
            f"<mjx-container><svg><g></g></svg><mjx-assistive-mml>{HALF}</mjx-assistive-mml></mjx-container>",
            "1/2",
        ),
        (r'<span class="MathJax">12</span><script type="math/tex">\frac12</script>', "1/2"),
        (rf'<img data-equation-content="\frac12"><span class="hidden-readable">{HALF}</span>', "1/2"),
        ("<p>&lt;b&gt;bold&lt;/b&gt;</p>", "<b>bold</b>"),
    ],
)
def test_what_a_student_saw(markup, text):
    assert html_to_text(markup) == text


@pytest.mark.parametrize(
    "text",
    ["x < 3 and y > 2", "if a<b and c>d", "0<p<1, a<b>c", "List<String>", "R&D\n\n  x&notes", "<a " * 20_000],
    ids=range(6),
)
def test_plain_text_is_untouched(text):
    assert html_to_text(text) == text


PIECES = [
    "a",
    "x y",
    " ",
    "\n",
    "&nbsp;",
    "&lt;",
    "R&D",
    "<b>c</b>",
    "<em> d </em>",
    "</p><p>",
    "<br></p><p>",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_plain_paragraphs_read_as_they_do_inside_other_markup(inner):
    assert html_to_text(f"<p>{inner}</p>") == html_to_text(f"<div><p>{inner}</p></div>")
