import pytest

from eduanalytics.readers.documents import read_document, read_pasted
from eduanalytics.readers.files import File

SUBRIP = """1
00:00:00,450 --> 00:00:03,380
Faults slip when
<i>stress</i> > friction

2
00:00:03,380 --> 00:00:06,890
[Music]

3
00:00:06,890 --> 00:00:10,340
for
20
seconds & more.
"""
SCROLLING = """WEBVTT
Kind: captions

NOTE Not said

00:00.450 --> 00:03.380 align:start
\x20
<v Ann Lee>Faults<00:00:01.000><c> slip when</c>

second cue
00:03.380 --> 00:06.890
Faults slip when
stress &gt; friction

00:06.890 --> 00:10.340
stress &gt; friction
for 20 seconds &amp; more.
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("name", "text"), [("a.srt", SUBRIP), ("a.vtt", SCROLLING), ("a.txt", SUBRIP)])
def test_captions_give_only_what_is_said(name, text, line_end):
    [paragraph] = read_document(File(name, text.replace("\n", line_end).encode())).paragraphs
    assert paragraph.text == "Faults slip when stress > friction for 20 seconds & more."


def test_long_captions_are_parted_between_sentences():
    cues = (f"00:00.000 --> 00:01.000\nFault {n} slips\nin jerks, like {n}." for n in range(100))
    paragraphs = read_pasted("\n\n".join(cues)).paragraphs
    assert len(paragraphs) > 5
    assert all(each.text.startswith("Fault") and each.text.endswith(".") for each in paragraphs)


def test_a_transcripts_line_that_breaks_off_is_no_heading():
    said = "so here we have the weights of the three stocks that make up the whole of the portfolio\n"
    reading = read_pasted(f"{said}60 in apple and\n40 in the other two and {said}")
    assert "60 in apple and" in " ".join(paragraph.text for paragraph in reading.paragraphs)
