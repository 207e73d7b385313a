import pytest

from eduanalytics.text.markup import html_to_text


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
